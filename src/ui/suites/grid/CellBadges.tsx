import {
  ArrowRightLeft,
  CircleDashed,
  Scissors,
  Shuffle,
  TrendingDown,
  TrendingUp,
  Unplug,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { standingOf } from '../../../core/episodes/shares';
import type { ShownCell } from '../../../workspace/suites';
import { Badge } from '../../kit/Badge';
import { CheckHint, firmScore, RunBadge } from '../../probe/RunBadge';

const MOVES = {
  worse: { tone: 'critical', icon: TrendingDown, children: 'Worse' },
  better: { tone: 'ok', icon: TrendingUp, children: 'Better' },
  changed: { tone: 'warn', icon: ArrowRightLeft, children: 'Changed' },
} as const;

export function isSteadilyWrong({
  ci,
  unassessed,
  conflict,
  correct = 1,
}: Pick<ShownCell, 'ci' | 'unassessed' | 'conflict' | 'correct'>): boolean {
  return (
    ci !== undefined &&
    correct < 0.5 &&
    standingOf({ ci, unassessed, conflict }).band?.id === 'stable'
  );
}

interface Props {
  cell: ShownCell;
  /** Whether the badges stand in a link to the cell's result. */
  isLink?: boolean;
}

function Steadiness({ cell, isLink }: Props): ReactNode {
  const { ci, unassessed, conflict, ghostStreak, usable, samples } = cell;
  if (samples === 1 && usable === 1) return <Badge icon={CircleDashed}>One answer</Badge>;
  if (ci === undefined && usable < samples) {
    return (
      <Badge tone="critical" icon={Unplug}>
        {usable === 0 ? 'No answer' : 'Too few answers'}
      </Badge>
    );
  }
  // A green badge would vouch for answers that agree on the wrong thing.
  if (isSteadilyWrong(cell)) return null;
  const score = ci === 0 ? undefined : firmScore(cell);
  return (
    <>
      <RunBadge run={{ ci, unassessed, conflict, ghostStreak }} />
      {score && <span className="muted small figure">{score}</span>}
      {isLink && <CheckHint run={cell} />}
    </>
  );
}

function wrongInWords(cell: ShownCell): string {
  if (cell.wrong < cell.usable) return `${cell.wrong} of ${cell.usable} wrong`;
  return isSteadilyWrong(cell) ? 'Steadily wrong' : 'Wrong';
}

/** What is known of a cell, in a few words each. */
export function CellBadges({ cell, isLink }: Props): ReactNode {
  const { correct, wrong, samples, cutOff, runaways, move, wording, isUnusual } = cell;
  return (
    <span className="row">
      {move && <Badge {...MOVES[move.decision]} />}
      <Steadiness {...{ cell, isLink }} />
      {wrong > 0 && (
        <Badge tone={(correct ?? 0) < 0.5 ? 'critical' : 'warn'} icon={X}>
          {wrongInWords(cell)}
        </Badge>
      )}
      {wording === 'moves' && (
        <Badge tone="warn" icon={Shuffle}>
          Wording moves the answer
        </Badge>
      )}
      {isUnusual && !move && (
        <Badge tone="warn" icon={ArrowRightLeft}>
          Not its usual answers
        </Badge>
      )}
      {runaways > 0 && (
        <Badge tone="warn" icon={Scissors}>
          {runaways} of {samples} too long
        </Badge>
      )}
      {cutOff > 0 && (
        <Badge tone="warn" icon={Scissors}>
          {cutOff} of {samples} cut off
        </Badge>
      )}
    </span>
  );
}
