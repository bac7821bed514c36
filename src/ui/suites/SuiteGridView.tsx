import { Scissors, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { sharesInWords, standingOf } from '../../core/episodes/shares';
import { formatCount, formatPercent, plural } from '../../core/text';
import type { CutOffs } from '../../workspace/probes';
import type { GridCell, GridColumn } from '../../workspace/suites';
import { Badge, StateBadge } from '../kit/Badge';
import { Notice } from '../kit/Notice';
import { Table } from '../kit/Table';
import { Term } from '../kit/Term';
import { href } from '../shell/address';
import { useChange } from '../data/use-change';
import { useQuery } from '../data/use-query';
import { CutOffNotice } from '../probe/CutOffNotice';
import { AddressPager, useOffset } from '../probe/paging';
import { CheckHint, firmScore, RunBadge } from '../probe/RunBadge';

const PAGE_SIZE = 25;

interface CellProps {
  cell: GridCell;
  running: boolean;
  cutOffs?: CutOffs;
}

function Cell({ cell, running, cutOffs }: CellProps): ReactNode {
  if (cell === 'deleted') return <span className="muted">Deleted with its series</span>;
  if (cell === 'not-run') return <span className="muted">{running ? 'Waiting' : 'Not run'}</span>;
  const { id, correct, usable, samples, answerStarts } = cell;
  const score = firmScore(cell);
  // A band already tells of conflicts. Where there is none, they must not go unsaid.
  const doubts = cell.unassessed ? sharesInWords(cell) : [];
  const cutOff = cutOffs?.byRun[id];
  const runaways = cutOffs?.runawaysByRun[id];
  const facts = [
    usable < samples && `${usable} of ${samples} usable`,
    correct !== undefined && `${formatPercent(correct, 0)} right`,
    answerStarts[0],
  ];
  return (
    <a className="suite-cell" href={href('probe', { run: id })}>
      <span className="row">
        <RunBadge run={cell} />
        {score && <span className="figure">{score}</span>}
        <CheckHint run={cell} />
        {correct !== undefined && correct < 0.5 && (
          <Badge tone="critical" icon={X}>
            Wrong
          </Badge>
        )}
        {runaways && (
          <Badge tone="warn" icon={Scissors}>
            {runaways} of {samples} too long
          </Badge>
        )}
        {cutOff && (
          <Badge tone="warn" icon={Scissors}>
            {cutOff} of {samples} cut off
          </Badge>
        )}
      </span>
      <span className="muted small truncate">{facts.filter(Boolean).join(' · ')}</span>
      {doubts.length > 0 && <span className="muted small">{doubts.join(' · ')}</span>}
    </a>
  );
}

function Mean({ column }: { column: GridColumn }): ReactNode {
  const { ci, unassessed, conflict, correct, faults, withoutBand, missing, seriesId, label } =
    column;
  const changed = useChange(seriesId, column.episode) !== undefined;
  const score = firmScore(column);
  const isGrey = ci !== undefined && !standingOf({ ci, unassessed, conflict }).band;
  const facts = [
    correct !== undefined && `${formatPercent(correct)} right`,
    ...(isGrey ? sharesInWords({ conflict }) : []),
    withoutBand > 0 && `${plural(withoutBand, 'prompt')} not assessed`,
    faults > 0 && plural(faults, 'fault'),
    missing > 0 && `${formatCount(missing)} missing`,
  ];
  return (
    <div className="suite-cell">
      <span className="row">
        {/* A band would vouch for the prompts that have no score. */}
        {(ci === undefined || isGrey || changed || faults + missing === 0) && (
          <StateBadge
            {...{ ci, unassessed, conflict, changed }}
            fault={ci === undefined && faults > 0}
          />
        )}
        {score && <strong className="figure">{score}</strong>}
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
      <span className="muted small">{facts.filter(Boolean).join(' · ')}</span>
    </div>
  );
}

export function SuiteGridView({ id, running }: { id: string; running: boolean }): ReactNode {
  const offset = useOffset();
  const {
    data: grid,
    error,
    pending,
  } = useQuery({ offset, size: PAGE_SIZE }, (api, page) => api.suites.grid(id, page));
  const { data: cutOffs } = useQuery(id, (api) => api.probes.cutOffs(id));
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!grid) return null;
  return (
    <>
      {!grid.complete && !running && !pending && (
        <Notice>
          This run has not finished, so it added no episode to the suite’s series. The answers that
          came are kept.
        </Notice>
      )}
      <CutOffNotice
        cutOffs={cutOffs}
        remedy="Edit the suite, raise its token cap and run it again."
      />
      <div className="card divided suite-grid">
        <Table label="Prompts by models">
          <thead>
            <tr>
              <th scope="col">Prompt, least stable first</th>
              {grid.columns.map(({ label }, model) => (
                <th key={model} scope="col" className="wrap">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr className="suite-mean">
              <th scope="row">
                Mean <Term name="CI">Collapse Index</Term>
              </th>
              {grid.columns.map((column, model) => (
                <td key={model}>
                  <Mean column={column} />
                </td>
              ))}
            </tr>
            {grid.rows.map(({ index, prompt, cells }) => (
              <tr key={index}>
                <th scope="row" className="wrap">
                  {prompt}
                </th>
                {cells.map((cell, model) => (
                  <td key={model}>
                    <Cell {...{ cell, running, cutOffs }} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
      <AddressPager page={grid} size={PAGE_SIZE} />
    </>
  );
}
