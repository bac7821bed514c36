import type { ReactNode } from 'react';
import { GHOST_CONFIRMED_AT } from '../../core/episodes/from-scores';
import { standingOf, type QualifiedCi } from '../../core/episodes/shares';
import type { RunRecord } from '../../io/storage/records/runs';
import { useChange } from '../data/use-change';
import { StateBadge } from '../kit/Badge';
import { formatScore } from '../kit/format';

/** Gives the CI as a figure, unless its band rests on wording. */
export function firmScore({ ci, ...shares }: Partial<QualifiedCi>): string | undefined {
  return ci !== undefined && standingOf({ ci, ...shares }).isFirm ? formatScore(ci) : undefined;
}

/** Ends a row that links to a run, where the run's page offers a check of its meaning. */
export function CheckHint({ run }: { run: Pick<RunRecord, 'method' | 'unassessed'> }): ReactNode {
  if (!run.unassessed || run.method !== 'answer') return null;
  return <span className="check-hint small">Check meaning</span>;
}

/** A stored run has no CI only at a fault. */
export function RunBadge({
  run: { ci, unassessed, conflict, ghostStreak = 0, seriesId, episode },
}: {
  run: Partial<QualifiedCi> & Partial<Pick<RunRecord, 'ghostStreak' | 'seriesId' | 'episode'>>;
}): ReactNode {
  const change = useChange(seriesId, episode);
  return (
    <StateBadge
      {...{ ci, unassessed, conflict }}
      fault={ci === undefined}
      changed={change !== undefined}
      suspect={ghostStreak > 0}
      ghost={ghostStreak >= GHOST_CONFIRMED_AT}
    />
  );
}
