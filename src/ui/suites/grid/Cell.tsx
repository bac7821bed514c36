import {
  ArrowRightLeft,
  Check,
  CircleDashed,
  Scissors,
  Shuffle,
  TrendingDown,
  TrendingUp,
  Unplug,
  Wrench,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { sharesInWords, standingOf } from '../../../core/episodes/shares';
import { WORDING_IN_WORDS } from '../../../core/probes/wordings';
import { plural } from '../../../core/text';
import type { EmptyCell, GridAnswer, ShownCell } from '../../../workspace/suites';
import { useChange } from '../../data/use-change';
import { Badge } from '../../kit/Badge';
import { CheckHint, firmScore, RunBadge } from '../../probe/RunBadge';
import { href, useAddress } from '../../shell/address';
import { cellParam } from './cell-address';

const EMPTY: Record<EmptyCell, string> = {
  deleted: 'Deleted with its series',
  unreadable: 'Cannot be read from storage',
  'not-run': 'Not run',
  stopped: 'Not asked: the column stopped',
};

const MOVES = {
  worse: { tone: 'critical', icon: TrendingDown, children: 'Worse' },
  better: { tone: 'ok', icon: TrendingUp, children: 'Better' },
  changed: { tone: 'warn', icon: ArrowRightLeft, children: 'Changed' },
} as const;

function Answer({
  answer: { count, right, text, kind, fields },
}: {
  answer: GridAnswer;
}): ReactNode {
  const Mark = right ? Check : X;
  return (
    <span className="suite-answer">
      <span className="muted figure">{count}×</span>
      <span className="suite-mark" data-tone={right ? 'ok' : 'critical'}>
        {right !== undefined && <Mark role="img" aria-label={right ? 'right' : 'wrong'} />}
      </span>
      <span className="suite-text">
        {kind === 'calls' && <Wrench role="img" aria-label="Tool call" />}
        {kind === 'text' ? text : text && <code>{text} </code>}
        {fields.map(({ name, value, varies }, index) => (
          <span key={index}>
            <span className="muted">
              {index > 0 && ', '}
              {name}:
            </span>{' '}
            {varies ? <strong>{value}</strong> : value}
          </span>
        ))}
      </span>
    </span>
  );
}

function isSteadilyWrong({ ci, unassessed, conflict, correct = 1 }: ShownCell): boolean {
  return (
    ci !== undefined &&
    correct < 0.5 &&
    standingOf({ ci, unassessed, conflict }).band?.id === 'stable'
  );
}

function Steadiness({ cell }: { cell: ShownCell }): ReactNode {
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
      <CheckHint run={cell} />
    </>
  );
}

function wrongInWords(cell: ShownCell): string {
  if (cell.wrong < cell.usable) return `${cell.wrong} of ${cell.usable} wrong`;
  return isSteadilyWrong(cell) ? 'Steadily wrong' : 'Wrong';
}

function Answered({ cell, isStopped }: { cell: ShownCell; isStopped?: boolean }): ReactNode {
  const { address, correct, wrong, usable, samples, cutOff, runaways, move, wording } = cell;
  const { params } = useAddress();
  const isUnusual = useChange(cell.seriesId, cell.episode) !== undefined;
  const name = cellParam(address);
  const failed = samples - usable;
  const notes = [
    move?.movement,
    wording && wording !== 'moves' && usable > 0 && WORDING_IN_WORDS[wording],
    // The cause of a stop is said once, above the grid.
    failed > runaways &&
      [`${failed} of ${samples} failed`, !isStopped && cell.error].filter(Boolean).join('. '),
    // A band already tells of conflicts. Where there is none, they must not go unsaid.
    cell.unassessed ? sharesInWords(cell).join(' · ') : undefined,
  ].filter(Boolean);
  return (
    <a
      className="suite-cell"
      href={href('suites', { ...params, cell: name })}
      aria-current={params.cell === name || undefined}
    >
      <span className="row">
        {move && <Badge {...MOVES[move.decision]} />}
        <Steadiness cell={cell} />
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
      {cell.answers.map((answer, index) => (
        <Answer key={index} answer={answer} />
      ))}
      {cell.others > 0 && (
        <span className="muted small">and {plural(cell.others, 'other answer')}</span>
      )}
      {notes.map((note, index) => (
        <span key={index} className="muted small suite-text">
          {note}
        </span>
      ))}
    </a>
  );
}

export function Cell({
  cell,
  running,
  isStopped,
}: {
  cell: ShownCell | EmptyCell;
  running?: boolean;
  isStopped?: boolean;
}): ReactNode {
  if (typeof cell === 'object') return <Answered {...{ cell, isStopped }} />;
  return (
    <span className="suite-cell muted">
      {running && cell === 'not-run' ? 'Waiting' : EMPTY[cell]}
    </span>
  );
}
