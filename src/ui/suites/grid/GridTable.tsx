import { Unplug } from 'lucide-react';
import type { CSSProperties, KeyboardEvent, ReactNode } from 'react';
import { sharesInWords, standingOf } from '../../../core/episodes/shares';
import { formatCount, formatPercent, plural } from '../../../core/text';
import type { GridColumn, SuiteGrid } from '../../../workspace/suites';
import { useChange } from '../../data/use-change';
import { Badge, StateBadge } from '../../kit/Badge';
import { Table } from '../../kit/Table';
import { Term } from '../../kit/Term';
import { firmScore } from '../../probe/RunBadge';
import { href } from '../../shell/address';
import { Cell } from './Cell';
import { isSteadilyWrong } from './CellBadges';

const STEPS: Record<string, [rows: number, columns: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** An arrow key moves the focus to the next cell in its direction that has answers. */
function moveFocus(event: KeyboardEvent<HTMLTableSectionElement>): void {
  const step = STEPS[event.key];
  const from = (event.target as Element).closest('a.suite-cell')?.closest('td');
  if (!step || !from || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const { rows } = event.currentTarget;
  const row = from.closest('tr')!.sectionRowIndex;
  for (let distance = 1; ; distance++) {
    const next = rows[row + step[0] * distance]?.cells[from.cellIndex + step[1] * distance];
    const link = next?.querySelector<HTMLElement>('a.suite-cell');
    if (link || !next) return link?.focus();
  }
}

function Mean({ column }: { column: GridColumn }): ReactNode {
  const {
    ci,
    unassessed,
    conflict,
    correct,
    checked,
    faults,
    failed,
    withoutBand,
    missing,
    seriesId,
    label,
  } = column;
  const changed = useChange(seriesId, column.episode) !== undefined;
  const score = firmScore(column);
  const isGrey = ci !== undefined && !standingOf({ ci, unassessed, conflict }).band;
  // A band would vouch for prompts that have no score, and a green one for wrong answers.
  const mayVouch = faults + missing === 0 && !isSteadilyWrong(column);
  const facts = [
    ...(isGrey ? sharesInWords({ conflict }) : []),
    withoutBand > 0 && `${plural(withoutBand, 'prompt')} not assessed`,
    failed > 0 && `${plural(failed, 'prompt')} failed`,
    missing > 0 && `${formatCount(missing)} missing`,
  ];
  return (
    <div className="suite-cell">
      <span className="row">
        {correct !== undefined && (
          <span>
            <strong>{formatPercent(correct)} right</strong>
            {checked && (
              <span className="small">{` on ${formatCount(checked.prompts)} of ${plural(checked.of, 'prompt')}`}</span>
            )}
          </span>
        )}
        {column.isStopped && (
          <Badge tone="critical" icon={Unplug}>
            Stopped
          </Badge>
        )}
        {!column.isStopped && (ci === undefined || isGrey || changed || mayVouch) && (
          <StateBadge
            {...{ ci, unassessed, conflict, changed }}
            fault={ci === undefined && faults > 0}
          />
        )}
        {score && (
          <span className="small">
            {score} <Term name="CI">disagreement</Term>
          </span>
        )}
      </span>
      <span className="muted small">
        {facts.filter(Boolean).join(' · ')}{' '}
        {seriesId && (
          <a
            className="small"
            href={href('episodes', { series: seriesId })}
            aria-label={`Series of ${label}`}
          >
            Series
          </a>
        )}
      </span>
    </div>
  );
}

export function GridTable({ grid, running }: { grid: SuiteGrid; running?: boolean }): ReactNode {
  return (
    <div
      className="card divided suite-grid"
      style={{ '--columns': grid.columns.length } as CSSProperties}
    >
      <Table label="Prompts by models">
        <thead>
          <tr>
            <th scope="col">Prompt, worst first</th>
            {grid.columns.map(({ label }, column) => (
              <th key={column} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={moveFocus}>
          <tr className="suite-mean">
            <th scope="row">All prompts</th>
            {grid.columns.map((column, index) => (
              <td key={index}>
                <Mean column={column} />
              </td>
            ))}
          </tr>
          {grid.rows.map(({ index, prompt, expected, rewordings, cells }) => (
            <tr key={index}>
              <th scope="row">
                <p>
                  {grid.opening && '… '}
                  {prompt}
                </p>
                {expected && (
                  <p className="small">
                    <span className="muted">Expected</span> {expected}
                  </p>
                )}
                {rewordings > 0 && <p className="muted small">{plural(rewordings, 'rewording')}</p>}
              </th>
              {cells.map((cell, column) => (
                <td key={column}>
                  <Cell {...{ cell, running }} isStopped={grid.columns[column]!.isStopped} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
