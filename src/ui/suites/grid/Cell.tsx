import { Check, Wrench, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { sharesInWords } from '../../../core/episodes/shares';
import { WORDING_IN_WORDS } from '../../../core/probes/wordings';
import { plural } from '../../../core/text';
import type { EmptyCell, GridAnswer, ShownCell } from '../../../workspace/suites';
import { href, useAddress } from '../../shell/address';
import { cellParam } from './cell-address';
import { CellBadges } from './CellBadges';

const EMPTY: Record<EmptyCell, string> = {
  deleted: 'Deleted with its series',
  unreadable: 'Cannot be read from storage',
  'not-run': 'Not run',
  stopped: 'Not asked: the column stopped',
};

function Answer({
  answer: { count, right, text, gist, kind, fields },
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
        {gist && <strong>{gist} · </strong>}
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

function Answered({ cell, isStopped }: { cell: ShownCell; isStopped?: boolean }): ReactNode {
  const { address, usable, samples, runaways, move, wording } = cell;
  const { params } = useAddress();
  const name = cellParam(address);
  const failed = samples - usable;
  const notes = [
    move?.movement,
    wording && wording !== 'moves' && usable > 0 && WORDING_IN_WORDS[wording],
    // The cause of a stop is said once, above the grid.
    failed > runaways &&
      [`${failed} of ${samples} failed`, !isStopped && cell.error].filter(Boolean).join('. '),
    failed === 0 && !isStopped && cell.error,
    // A band already tells of conflicts. Where there is none, they must not go unsaid.
    cell.unassessed ? sharesInWords(cell).join(' · ') : undefined,
  ].filter(Boolean);
  return (
    <a
      className="suite-cell"
      href={href('suites', { ...params, cell: name })}
      aria-current={params.cell === name || undefined}
    >
      <CellBadges isLink cell={cell} />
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
