import { Ghost } from 'lucide-react';
import type { ReactNode } from 'react';
import { GHOST_CONFIRMED_AT } from '../../../core/episodes/from-scores';
import type { RunOutcome } from '../../../workspace/probes';
import { Notice } from '../../kit/Notice';
import { Term } from '../../kit/Term';
import { useAssessed } from './use-assessed';

/** Warns of what a good verdict can hide: a ghost, or a change in the model that was served. */
export function RunFlags({ outcome }: { outcome: RunOutcome }): ReactNode {
  const data = useAssessed(outcome);
  const streak = outcome.record?.ghostStreak ?? 0;
  const isConfirmed = streak >= GHOST_CONFIRMED_AT;
  return (
    <>
      {streak > 0 && (
        <Notice tone={isConfirmed ? 'critical' : 'warn'} icon={Ghost}>
          <strong>
            <Term name="Ghost" /> {isConfirmed ? 'confirmed' : 'suspected'}.
          </strong>{' '}
          The answers agree, but most miss the expected answer or the baseline: {streak} in a row
          {!isConfirmed && `, confirmed at ${GHOST_CONFIRMED_AT}`}.
        </Notice>
      )}
      {data?.servedChange && <Notice tone="warn">{data.servedChange}</Notice>}
    </>
  );
}
