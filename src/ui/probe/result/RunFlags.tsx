import { Ghost } from 'lucide-react';
import type { ReactNode } from 'react';
import { GHOST_CONFIRMED_AT } from '../../../core/episodes/from-scores';
import { WORDS } from '../../../core/episodes/words';
import { departedIn, isGhostly } from '../../../core/probes/assessment';
import type { RunOutcome } from '../../../workspace/probes';
import { Notice } from '../../kit/Notice';
import { Term } from '../../kit/Term';
import type { ShownScoring } from './use-scoring';

/** Warns of what a good verdict can hide: a ghost, or a change in the model that was served. */
export function RunFlags({
  outcome: { run, record },
  scoring,
}: {
  outcome: RunOutcome;
  scoring: ShownScoring;
}): ReactNode {
  // The streak is the episode's. It is told only while the scores on screen bear it out.
  const shown = { samples: run.samples, pairs: scoring.pairs };
  const streak = isGhostly(shown, record?.correct, departedIn(run.drift))
    ? (record?.ghostStreak ?? 0)
    : 0;
  const isConfirmed = streak >= GHOST_CONFIRMED_AT;
  return (
    <>
      {streak > 0 && (
        <Notice tone={isConfirmed ? 'critical' : 'warn'} icon={Ghost}>
          <strong>
            <Term name="Ghost">{isConfirmed ? WORDS.ghost : WORDS.suspect}</Term>.
          </strong>{' '}
          The answers agree, but most miss the expected answer or the baseline
          {streak > 1 && `, for ${streak} runs in a row`}.
          {!isConfirmed && ` ${GHOST_CONFIRMED_AT} such runs in a row confirm it.`}
        </Notice>
      )}
      {record?.servedChange && <Notice tone="warn">{record.servedChange}</Notice>}
    </>
  );
}
