import { memo, type ReactNode } from 'react';
import type { Sample, SampleProgress } from '../../../core/probes/sample';
import { formatCount, plural } from '../../../core/text';
import { Badge } from '../../kit/Badge';
import { Disclosure } from '../../kit/Disclosure';

const UNUSABLE = { empty: 'Empty', refused: 'Refused', failed: 'Failed' };

function Ending({ sample: { status, cutOff, latencyMs, tokens } }: { sample: Sample }): ReactNode {
  const costs = [
    status !== 'failed' && `${formatCount(latencyMs)} ms`,
    tokens && plural(tokens.completion, 'token'),
  ];
  return (
    <>
      {status !== 'usable' && <Badge tone="critical">{UNUSABLE[status]}</Badge>}
      {cutOff && <Badge tone="warn">Cut off</Badge>}
      {costs.filter(Boolean).join(' · ')}
    </>
  );
}

interface AnswerProps {
  number: number;
  sample: SampleProgress | undefined;
  running: boolean;
}

const Answer = memo(function Answer({ number, sample, running }: AnswerProps): ReactNode {
  const ended = sample?.status === 'streaming' ? undefined : sample;
  const unfinished = sample
    ? running
      ? 'Answering…'
      : 'Stopped'
    : running
      ? 'Waiting…'
      : 'No reply';
  return (
    <li>
      <span className="muted small figure">{number}</span>
      <div className="stack tight">
        {sample?.reasoning && (
          <Disclosure summary="Reasoning (not scored)">
            <p className="verbatim muted reasoning" dir="auto">
              {sample.reasoning}
            </p>
          </Disclosure>
        )}
        {sample?.text.trim() && (
          <p className="verbatim" dir="auto">
            {sample.text}
          </p>
        )}
        {ended?.error && (
          <p className="muted truncate" title={ended.error}>
            {ended.error}
          </p>
        )}
      </div>
      <div className="row muted small figure">{ended ? <Ending sample={ended} /> : unfinished}</div>
    </li>
  );
});

interface Props {
  samples: readonly (SampleProgress | undefined)[];
  running: boolean;
}

export function Answers({ samples, running }: Props): ReactNode {
  return (
    <section className="stack tight">
      <h2>Answers</h2>
      <ol className="plain-list card divided answers" aria-label="Answers">
        {samples.map((sample, index) => (
          <Answer key={index} number={index + 1} sample={sample} running={running} />
        ))}
      </ol>
    </section>
  );
}
