import './assessment.css';
import { Pin, PinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Drift } from '../../../core/agreement/drift';
import { expectedInWords } from '../../../core/probes/expected';
import { usableAnswers } from '../../../core/probes/run';
import { formatPercent, shorten } from '../../../core/text';
import type { RunRecord } from '../../../io/storage/records/runs';
import type { RunOutcome } from '../../../workspace/probes';
import { Badge, type Tone } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Term } from '../../kit/Term';
import { href } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { useAssessed } from './use-assessed';

const SIGNIFICANT = 0.05;
const EXPECTED_SHOWN = 60;
const SHORT_ANSWER_WORDS = 3;

interface Finding {
  tone: Tone;
  label: string;
  detail: ReactNode;
}

function Question({
  title,
  finding,
  action,
}: {
  title: string;
  finding: Finding;
  action?: ReactNode;
}): ReactNode {
  return (
    <section className="card stack tight" aria-label={title}>
      <div className="row spread">
        <div className="row">
          <h3>{title}</h3>
          <Badge tone={finding.tone}>{finding.label}</Badge>
        </div>
        {action}
      </div>
      <p className="muted">{finding.detail}</p>
    </section>
  );
}

function rightness({ run }: RunOutcome, correct: number | undefined): Finding {
  const expected = run.settings.expected && expectedInWords(run.settings.expected);
  if (correct === undefined || !expected) {
    const detail = expected?.trim()
      ? 'There is no usable answer to check.'
      : 'Give an expected answer to check this.';
    return { tone: 'neutral', label: 'Not assessed', detail };
  }
  const total = usableAnswers(run.samples).length;
  const caveat =
    correct < 1 && expected.trim().split(/\s+/).length > SHORT_ANSWER_WORDS
      ? ' A long expected answer is matched by wording; meaning not assessed.'
      : '';
  const detail = `${Math.round(correct * total)} of ${total} match “${shorten(expected, EXPECTED_SHOWN)}”.${caveat}`;
  if (correct === 1) return { tone: 'ok', label: 'Right', detail };
  if (correct >= 0.5) return { tone: 'warn', label: 'Partly right', detail };
  return { tone: 'critical', label: correct > 0 ? 'Mostly wrong' : 'Wrong', detail };
}

function sameness(
  record: RunRecord,
  pinned: RunRecord | undefined,
  drift: Drift | undefined,
): Finding {
  if (!pinned) {
    return {
      tone: 'neutral',
      label: 'Not assessed',
      detail: 'Pin a run, and later runs are compared with it.',
    };
  }
  if (pinned.id === record.id) {
    return {
      tone: 'accent',
      label: 'Baseline',
      detail: 'Later runs of this series are compared with this one.',
    };
  }
  if (!drift)
    return {
      tone: 'neutral',
      label: 'Not assessed',
      detail: 'There is no usable answer to compare.',
    };
  const detail = (
    <>
      <Term name="Shift" /> of {formatPercent(drift.value)} from{' '}
      <a href={href('probe', { run: pinned.id })}>the baseline, episode {pinned.episode}</a>.
      {drift.value > 0 &&
        ` The chance of so large a shift by luck (the p-value) is ${formatPercent(drift.p)}.`}
    </>
  );
  if (drift.p <= SIGNIFICANT) return { tone: 'critical', label: 'Changed', detail };
  // Few samples cannot reach significance, however different they are.
  if (drift.departed > 0.5 && drift.value > 0.15)
    return { tone: 'warn', label: 'May have changed', detail };
  return { tone: drift.value > 0.15 ? 'neutral' : 'ok', label: 'No change found', detail };
}

function Baseline({ record }: { record: RunRecord }): ReactNode {
  const { data, error } = useQuery(record.id, (api, id) => api.baselines.view(id));
  const task = useTask();
  const isPinned = data?.pinned?.id === record.id;
  const toggle = (): void =>
    void task.run((api) =>
      isPinned ? api.baselines.unpin(record.seriesId) : api.baselines.pin([record.id]),
    );
  const problem = error ?? task.error;
  if (!data && !problem) return null;
  return (
    <Question
      title="As before?"
      finding={
        problem
          ? { tone: 'critical', label: 'Error', detail: problem }
          : sameness(record, data?.pinned, data?.drift)
      }
      action={
        record.usable >= 2 && (
          <Button compact icon={isPinned ? PinOff : Pin} onClick={toggle}>
            {isPinned ? 'Unpin' : 'Pin as baseline'}
          </Button>
        )
      }
    />
  );
}

/** Shows what agreement leaves open: whether the answers are right, and as they were before. */
export function Assessment({ outcome }: { outcome: RunOutcome }): ReactNode {
  const data = useAssessed(outcome);
  return (
    <div className="assessment">
      {data && <Question title="Right?" finding={rightness(outcome, data.correct)} />}
      {outcome.record && <Baseline record={outcome.record} />}
    </div>
  );
}
