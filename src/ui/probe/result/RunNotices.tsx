import type { ReactNode } from 'react';
import { countSamples, UNUSABLE } from '../../../core/probes/run';
import { sampleWarnings, type Sample } from '../../../core/probes/sample';
import { Notice } from '../../kit/Notice';

/** Everything that makes the verdict worth less than it looks. */
export function RunNotices({ samples }: { samples: Sample[] }): ReactNode {
  const counts = countSamples(samples);
  const errorsOf = (kind: Sample['status']) =>
    new Set(samples.filter(({ status }) => status === kind).map(({ error }) => error));
  const warnings = new Set([
    ...sampleWarnings(samples).map(({ message }) => message),
    ...samples.flatMap(({ used }) => used.changes),
  ]);
  return (
    <div className="stack tight run-notices">
      {UNUSABLE.filter((kind) => counts[kind] > 0).map((kind) => (
        <Notice key={kind} tone={counts.usable < 2 ? 'critical' : 'warn'}>
          <strong>
            {counts[kind]} of {samples.length} {kind}, and not scored.
          </strong>
          {[...errorsOf(kind)].filter(Boolean).map((error) => (
            <p key={error}>{error}</p>
          ))}
        </Notice>
      ))}
      {counts.cutOff > 0 && (
        <Notice tone="warn">
          <strong>
            {counts.cutOff} of {samples.length} cut off by the token cap.
          </strong>{' '}
          Only the text up to the cut is compared. Raise the cap to compare whole answers.
        </Notice>
      )}
      {[...warnings].map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
    </div>
  );
}
