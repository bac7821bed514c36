import './assessment.css';
import { Pin, PinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Drift } from '../../../core/agreement/drift';
import { restsOnWording } from '../../../core/episodes/shares';
import { expectedInWords } from '../../../core/probes/expected';
import { isMostlyUnusable } from '../../../core/probes/run';
import { formatCount, formatPercent, shorten } from '../../../core/text';
import type { RunRecord } from '../../../io/storage/records/runs';
import type { RunOutcome } from '../../../workspace/probes';
import { Badge, type Tone } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Term } from '../../kit/Term';
import { href } from '../../shell/address';
import { useChange } from '../../data/use-change';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { CheckMeaning } from './CheckMeaning';
import type { ShownScoring } from './use-scoring';

const SIGNIFICANT = 0.05;
const EXPECTED_SHOWN = 60;
const NOTABLE_SHIFT = 0.15;

interface Finding {
  tone: Tone;
  label: string;
  detail: ReactNode;
}

function Question({
  title,
  finding,
  action,
  children,
}: {
  title: string;
  finding: Finding;
  action?: ReactNode;
  children?: ReactNode;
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
      {children}
    </section>
  );
}

const TOO_FEW = 'Too few samples were usable to tell.';

function notAssessed(detail: ReactNode): Finding {
  return { tone: 'neutral', label: 'Not assessed', detail };
}

function notSetUp(detail: string): Finding {
  return { tone: 'neutral', label: 'Not set up', detail };
}

function rightness({ original: run, analysis }: ShownScoring): Finding {
  const checks = analysis?.correct ?? [];
  const expected = run.settings.expected && expectedInWords(run.settings.expected).trim();
  if (!expected) return notSetUp('Give an expected answer to check this.');
  if (checks.length === 0) return notAssessed('There is no usable answer to check.');
  if (isMostlyUnusable(run.samples)) return notAssessed(TOO_FEW);
  const count = (right: boolean | undefined): number =>
    checks.filter((check) => check.right === right).length;
  const [right, wrong, unchecked] = [count(true), count(false), count(undefined)];
  const quoted = `“${shorten(expected, EXPECTED_SHOWN)}”`;
  if (right + wrong === 0) return notAssessed(`No answer could be checked against ${quoted}.`);
  const rest = unchecked > 0 ? ` ${formatCount(unchecked)} could not be checked.` : '';
  const share = unchecked > 0 ? '' : `${formatPercent(right / checks.length, 0)} right: `;
  const detail = `${share}${right} of ${checks.length} match ${quoted}.${rest}`;
  if (wrong * 2 > checks.length)
    return { tone: 'critical', label: wrong < checks.length ? 'Mostly wrong' : 'Wrong', detail };
  if (wrong > 0)
    return { tone: 'warn', label: right > 0 ? 'Partly right' : 'Partly wrong', detail };
  return unchecked > 0
    ? { tone: 'neutral', label: 'Partly assessed', detail }
    : { tone: 'ok', label: 'Right', detail };
}

/** Returns what to call the answers if most of them miss the expected one. */
export function wrongLabel(scoring: ShownScoring): string | undefined {
  const { tone, label } = rightness(scoring);
  return tone === 'critical' ? label : undefined;
}

function sameness(
  record: RunRecord,
  pinned: RunRecord | undefined,
  drift: Drift | undefined,
  isChanged: boolean,
): Finding {
  if (!pinned && isChanged)
    return {
      tone: 'warn',
      label: 'Changed',
      detail: 'The answers have moved from what this series usually gets.',
    };
  if (!pinned) return notSetUp('Pin a run, and later runs are compared with it.');
  if (pinned.id === record.id) {
    return {
      tone: 'accent',
      label: 'Baseline',
      detail: 'Later runs of this series are compared with this one.',
    };
  }
  if (!drift)
    return notAssessed(record.usable > 0 ? TOO_FEW : 'There is no usable answer to compare.');
  const { value, p, departed, unassessed = 0, atMost = value } = drift;
  const detail = (
    <>
      <Term name="Shift">Shift</Term> of {formatPercent(value)} from{' '}
      <a href={href('probe', { run: pinned.id })}>the baseline, run {pinned.episode}</a>
      {pinned.seriesId !== record.seriesId && ' of an earlier series'}.
      {unassessed > 0
        ? ` In ${formatPercent(unassessed, 0)} of the pairs with it, only the wording was compared.`
        : value > 0 &&
          ` The chance of so large a shift by luck (the p-value) is ${formatPercent(p)}.`}
    </>
  );
  if (restsOnWording(drift)) return notAssessed(detail);
  // Wording alone neither proves a change nor rules one out.
  if (unassessed > 0 && value - unassessed <= NOTABLE_SHIFT && value + unassessed > NOTABLE_SHIFT)
    return { tone: 'neutral', label: 'Partly assessed', detail };
  if (p <= SIGNIFICANT && value > unassessed) return { tone: 'critical', label: 'Changed', detail };
  // Few samples cannot reach significance, however different they are.
  if (departed > 0.5 && value > NOTABLE_SHIFT)
    return { tone: 'warn', label: 'May have changed', detail };
  // Unassessed pairs within the two runs can hide a shift between them.
  if (value <= NOTABLE_SHIFT && atMost > NOTABLE_SHIFT)
    return { tone: 'neutral', label: 'Partly assessed', detail };
  return { tone: value > NOTABLE_SHIFT ? 'neutral' : 'ok', label: 'No change found', detail };
}

function Baseline({ record, scoring }: { record: RunRecord; scoring: ShownScoring }): ReactNode {
  const { data, error } = useQuery(record.id, (api, id) => api.baselines.view(id));
  const change = useChange(record.seriesId, record.episode);
  const task = useTask();
  const isPinned = data?.pinned?.id === record.id;
  const toggle = (): void =>
    void task.run((api) =>
      isPinned ? api.baselines.unpin(record.seriesId) : api.baselines.pin([record.id]),
    );
  const problem = error ?? task.error;
  if (!data && !problem) return null;
  // The verdict offers the check itself when the run has unassessed pairs of its own.
  const offersCheck =
    Boolean(data?.drift?.unassessed) && scoring.pairs.method === 'answer' && !record.unassessed;
  return (
    <Question
      title="As before?"
      finding={
        problem
          ? { tone: 'critical', label: 'Error', detail: problem }
          : sameness(record, data?.pinned, data?.drift, change !== undefined)
      }
      action={
        (isPinned || (record.usable >= 2 && record.usable * 2 >= record.samples)) && (
          <Button compact icon={isPinned ? PinOff : Pin} onClick={toggle}>
            {isPinned ? 'Unpin' : 'Pin as baseline'}
          </Button>
        )
      }
    >
      {offersCheck && <CheckMeaning scoring={scoring} />}
    </Question>
  );
}

/** Shows what agreement leaves open: whether the answers are right, and as they were before. */
export function Assessment({
  outcome,
  scoring,
}: {
  outcome: RunOutcome;
  scoring: ShownScoring;
}): ReactNode {
  const { analysis } = scoring;
  return (
    <div className="assessment">
      {analysis && <Question title="Right?" finding={rightness(scoring)} />}
      {outcome.record && <Baseline record={outcome.record} scoring={scoring} />}
    </div>
  );
}
