import { Check, CircleDashed, X } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { ToolCall } from '../../../core/agreement/tool-calls';
import type { Sample, SampleProgress } from '../../../core/probes/sample';
import { formatCount, plural, sliceWhole } from '../../../core/text';
import type { Analysis } from '../../../workspace/probes';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Disclosure } from '../../kit/Disclosure';
import { LongText } from '../../kit/LongText';
import { groupName, usableNumbers, wordingName } from './names';

const UNUSABLE = { empty: 'Empty', refused: 'Refused', failed: 'Failed' };
const LONG = { characters: 900, lines: 10 };
// A folded answer shows five lines, which this many characters fill on the widest screen.
const FOLDED_LENGTH = 2000;

function Ending({ sample, timed }: { sample: Sample; timed: boolean }): ReactNode {
  const { status, cutOff, runaway, latencyMs, tokens } = sample;
  const costs = [
    timed && status !== 'failed' && `${formatCount(latencyMs)} ms`,
    tokens && plural(tokens.completion, 'token'),
  ];
  return (
    <>
      {status !== 'usable' && (
        <Badge tone="critical">{runaway ? 'Too long' : UNUSABLE[status]}</Badge>
      )}
      {cutOff && <Badge tone="warn">Cut off</Badge>}
      {costs.filter(Boolean).join(' · ')}
    </>
  );
}

function AnswerText({
  text,
  label,
  streaming,
}: {
  text: string;
  label: string;
  streaming: boolean;
}): ReactNode {
  const [whole, setWhole] = useState(false);
  const isLong =
    !streaming && (text.length > LONG.characters || text.split('\n').length > LONG.lines);
  return (
    <>
      {isLong && !whole ? (
        <p className="verbatim answer-start" dir="auto">
          {sliceWhole(text, 0, FOLDED_LENGTH)}
        </p>
      ) : (
        <LongText text={text} label={label} />
      )}
      {isLong && (
        <div>
          <Button compact aria-expanded={whole} onClick={() => setWhole(!whole)}>
            {whole ? 'Show less' : 'Show all'}
          </Button>
        </div>
      )}
    </>
  );
}

function Call({
  call,
  label,
  streaming,
}: {
  call: ToolCall;
  label: string;
  streaming: boolean;
}): ReactNode {
  return (
    <div className="tool-call">
      <p>
        <span className="muted small">Tool call </span>
        <strong>
          <code>{call.name}</code>
        </strong>
      </p>
      {call.arguments.trim() && <AnswerText text={call.arguments} {...{ label, streaming }} />}
    </div>
  );
}

const CHECKS = {
  right: { tone: 'ok', icon: Check, children: 'Right' },
  wrong: { tone: 'critical', icon: X, children: 'Wrong' },
  unchecked: { icon: CircleDashed, children: 'Not checked' },
} as const;

interface AnswerProps {
  group: string | undefined;
  /** How the answer stands to the expected one, if there is one. */
  check: keyof typeof CHECKS | undefined;
  why: string | undefined;
  /** The name of the wording that was asked, if there are several. */
  wording: string | undefined;
  timed: boolean;
  number: number;
  sample: SampleProgress | undefined;
  running: boolean;
}

const Answer = memo(function Answer({
  number,
  sample,
  running,
  group,
  check,
  why,
  wording,
  timed,
}: AnswerProps): ReactNode {
  const ended = sample?.status === 'streaming' ? undefined : sample;
  const streaming = running && !ended;
  const hasBegun = Boolean(sample?.text || sample?.reasoning || sample?.toolCalls?.length);
  const unfinished = running
    ? hasBegun
      ? 'Answering…'
      : 'Waiting…'
    : hasBegun
      ? 'Stopped'
      : 'No reply';
  return (
    <li>
      <span className="muted small figure">{number}</span>
      <div className="stack tight">
        {wording && <p className="muted small">{wording}</p>}
        {sample?.reasoning && (
          <Disclosure summary="Reasoning (not scored)">
            <div className="muted reasoning">
              <LongText text={sample.reasoning} label={`Reasoning of answer ${number}`} />
            </div>
          </Disclosure>
        )}
        {sample?.text.trim() && (
          <AnswerText text={sample.text} label={`Text of answer ${number}`} streaming={streaming} />
        )}
        {sample?.toolCalls?.map((call, index) => (
          <Call
            key={index}
            {...{ call, streaming }}
            label={`Arguments of call ${index + 1} of answer ${number}`}
          />
        ))}
        {running && sample?.status === 'streaming' && sample.note && (
          <p className="muted">{sample.note}</p>
        )}
        {why && check !== 'right' && <p className="muted small">{why}</p>}
        {ended?.error && !ended.runaway && (
          <p className="muted truncate" title={ended.error}>
            {ended.error}
          </p>
        )}
      </div>
      <div className="row muted small figure">
        {ended ? <Ending sample={ended} timed={timed} /> : unfinished}
        {check && <Badge {...CHECKS[check]} />}
        {group && <Badge>Group {group}</Badge>}
      </div>
    </li>
  );
});

interface Props {
  samples: readonly (SampleProgress | undefined)[];
  running: boolean;
  /** Whether the answers have a latency. Imported and pasted ones do not. */
  timed: boolean;
  analysis?: Analysis;
  /** The number of rewordings, which take turns with the prompt. */
  rewordings?: number;
}

export function Answers({ samples, running, timed, analysis, rewordings }: Props): ReactNode {
  const numbers = usableNumbers(samples);
  const findings = (number: number): Pick<AnswerProps, 'group' | 'check' | 'why'> => {
    const answer = numbers.indexOf(number);
    const groups = analysis?.groups ?? [];
    const group = groups.findIndex(({ members, inDoubt }) => !inDoubt && members.includes(answer));
    const found = analysis?.correct?.[answer];
    return {
      group: group < 0 ? undefined : groupName(group),
      check: found && (found.right === undefined ? 'unchecked' : found.right ? 'right' : 'wrong'),
      why: found?.why,
    };
  };
  return (
    <section className="stack tight">
      <h2>Answers</h2>
      <ol className="plain-list card divided answers" aria-label="Answers">
        {samples.map((sample, index) => (
          <Answer
            key={index}
            number={index + 1}
            wording={rewordings ? wordingName(index % (rewordings + 1)) : undefined}
            {...{ sample, running, timed }}
            {...findings(index + 1)}
          />
        ))}
      </ol>
    </section>
  );
}
