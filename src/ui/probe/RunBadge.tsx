import type { ReactNode } from 'react';
import { GHOST_CONFIRMED_AT } from '../../core/episodes/from-scores';
import type { RunRecord } from '../../io/storage/records/runs';
import { StateBadge } from '../kit/Badge';

/** A stored run has no CI only at a fault. */
export function RunBadge({
  run: { ci, ghostStreak = 0 },
}: {
  run: Pick<RunRecord, 'ci' | 'ghostStreak'>;
}): ReactNode {
  return (
    <StateBadge
      ci={ci}
      fault={ci === undefined}
      suspect={ghostStreak > 0}
      ghost={ghostStreak >= GHOST_CONFIRMED_AT}
    />
  );
}
