import type { ReactNode } from 'react';
import { countSamples, isMostlyUnusable, UNUSABLE } from '../../../core/probes/run';
import { sampleWarnings, type Sample } from '../../../core/probes/sample';
import { Notice } from '../../kit/Notice';

/** Shows everything that makes the verdict worth less than it looks. */
export function RunNotices({ samples }: { samples: Sample[] }): ReactNode {
  const counts = countSamples(samples);
  const unscored = [
    { cause: 'too long', members: samples.filter(({ runaway }) => runaway) },
    ...UNUSABLE.map((cause) => ({
      cause,
      members: samples.filter(({ status, runaway }) => status === cause && !runaway),
    })),
  ].filter(({ members }) => members.length > 0);
  const warnings = new Set([
    ...sampleWarnings(samples).map(({ message }) => message),
    ...samples.flatMap(({ used }) => used.changes),
  ]);
  return (
    <div className="stack tight run-notices">
      {unscored.map(({ cause, members }) => (
        <Notice
          key={cause}
          tone={counts.usable < 2 || isMostlyUnusable(samples) ? 'critical' : 'warn'}
        >
          <strong>
            {members.length} of {samples.length} {cause}, and not scored.
          </strong>
          {[...new Set(members.map(({ error }) => error))].filter(Boolean).map((error) => (
            <p key={error}>{error}</p>
          ))}
        </Notice>
      ))}
      {counts.cutOff > 0 && (
        <Notice tone="warn">
          <strong>
            {counts.cutOff} of {samples.length} cut off.
          </strong>{' '}
          Only the text up to the cut is compared. Unless a note below names another cause, raise
          the token cap to compare whole answers.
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
