import './grid.css';
import type { ReactNode } from 'react';
import { pairsOf, type ColumnSide, type Pair } from '../../../core/comparison/column-sides';
import type { Task } from '../../../core/task';
import type { WorkerApi } from '../../../worker/client';
import type { GridRequest, Move, SuiteGrid } from '../../../workspace/suites';
import { useQuery } from '../../data/use-query';
import { Button } from '../../kit/Button';
import { Segmented } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { CutOffNotice } from '../../probe/CutOffNotice';
import { AddressPager, useOffset } from '../../probe/paging';
import { href, setParams, useAddress } from '../../shell/address';
import { useComparison } from '../comparison/use-comparison';
import { VerdictBanner } from '../comparison/VerdictBanner';
import { cellParam } from './cell-address';
import { CellPanel, type OpenCell } from './CellPanel';
import { filterNamed, GridFilters } from './GridFilters';
import { GridTable } from './GridTable';
import { StandingChanges, useChangedModels, type Model } from './StandingChanges';

const PAGE_SIZE = 25;
const READING = { label: 'Reading the answers' };
const NONE_BEYOND_NOISE =
  'No single prompt changed beyond noise. The verdict also weighs all of them together.';
const NOTHING_TO_COMPARE = 'Finding changes takes a second finished column or an earlier run.';
const CAVEATS = {
  first: 'This compares one model with another, and not with its own usual answers.',
  previous: 'This compares only these two runs, so it misses a change that came before them.',
};

async function movesIn(api: WorkerApi, pairs: Pair[], task: Task): Promise<Move[]> {
  const moved = await Promise.all(pairs.map((pair) => api.comparison.moved(pair, task)));
  return moved.flat().map(({ after, decision, movement }) => ({
    address:
      'run' in after ? { id: after.run } : { seriesId: after.series, episode: after.episode },
    decision: decision as Move['decision'],
    movement,
  }));
}

interface Props {
  /** Tells this grid from any other. */
  id: string;
  load: (api: WorkerApi, request: GridRequest) => Promise<SuiteGrid | null>;
  open?: OpenCell;
  sides: ColumnSide[];
  /** All the models of an import. Unlike a suite's columns, their order is nobody's choice. */
  imported?: Model[];
  running?: boolean;
  /** How to raise the token cap. */
  remedy?: string;
  /** Controls that stand beside the choice of comparison, such as the choice of run. */
  children?: ReactNode;
}

/** The verdicts of one run, its grid and the open cell. The address holds what is shown. */
export function Results({
  id,
  load,
  open,
  sides,
  imported,
  running,
  remedy = '',
  children,
}: Props): ReactNode {
  const { params } = useAddress();
  const choices = pairsOf(sides);
  // Where a column has stopped, a verdict on another question must not take the place of its own.
  const canChoose = sides.length > 1 && choices.previous.length > 0;
  const wantsPrevious = params.against === 'previous' && canChoose;
  const against = wantsPrevious || sides.length === 1 ? 'previous' : 'first';
  const pairs = choices[against];
  const compared = useComparison(pairs, async (api, asked, task) => ({
    key: JSON.stringify(asked),
    moves: await movesIn(api, asked, task),
  }));
  const isCurrent = pairs.length > 0 && compared.value?.key === JSON.stringify(pairs);
  const moves = isCurrent ? compared.value?.moves : undefined;

  const filter = filterNamed(params.show);
  const search = params.q ?? '';
  const request = { offset: useOffset(), size: PAGE_SIZE, filter, search, moves };
  const { data, error } = useQuery({ id, request }, async (api, input) => ({
    ...input,
    grid: await load(api, input.request),
  }));
  const grid = data?.id === id ? data.grid : undefined;
  const isCompared = data?.request.moves !== undefined;

  const models = imported ?? grid?.columns;
  const changed = useChangedModels(models ?? []);
  // Green says that all is well, which a verdict on two sides cannot say of a model's history.
  const mayReassure = models !== undefined && changed.length === 0;

  const total = (name: 'samples' | 'cutOff' | 'runaways'): number =>
    grid?.columns.reduce((sum, column) => sum + column[name], 0) ?? 0;
  const shown = grid?.rows
    .flatMap(({ cells }) =>
      cells.flatMap((cell, index) =>
        typeof cell === 'object' ? { cell, column: grid.columns[index]!.label } : [],
      ),
    )
    .find(({ cell }) => cellParam(cell.address) === params.cell);
  const showAll = (): void => setParams({ show: undefined, q: undefined, from: undefined });
  let nothing = 'No prompt matches.';
  if (filter === 'changed' && !search) nothing = NONE_BEYOND_NOISE;
  if (filter === 'changed' && !isCompared)
    nothing = pairs.length > 0 ? 'The comparison has not finished.' : NOTHING_TO_COMPARE;
  return (
    <>
      <StandingChanges changed={changed} />
      {pairs.map(({ a, b }) => (
        <VerdictBanner
          key={`${a} ${b}`}
          before={a}
          after={b}
          mayReassure={mayReassure}
          isUnordered={imported !== undefined && against === 'first'}
          caveat={changed.length > 0 ? CAVEATS[against] : undefined}
          href={href('suites', { tab: 'compare', a, b })}
        />
      ))}
      <div className="row spread suite-runs">
        {children}
        {canChoose && (
          <div className="row">
            <span className="muted small" aria-hidden>
              Compare with
            </span>
            <Segmented
              label="Compare with"
              value={against}
              options={[
                { value: 'first', label: 'First column' },
                { value: 'previous', label: 'Previous run' },
              ]}
              onChange={(next) => setParams({ against: next, from: undefined }, 'replace')}
            />
          </div>
        )}
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
      <TaskProgress task={{ running: grid === undefined && !error, progress: READING }} />
      {grid && (
        <>
          <CutOffNotice
            cutOffs={{
              count: total('cutOff'),
              samples: total('samples'),
              runaways: total('runaways'),
            }}
            remedy={remedy}
          />
          <div className="suite-results">
            <div className="stack tight">
              <GridFilters
                counts={grid.counts}
                isChecked={grid.columns.some(({ correct }) => correct !== undefined)}
                {...{ filter, search, isCompared }}
              />
              {grid.opening && (
                <p className="muted small suite-text">Every prompt begins: {grid.opening}</p>
              )}
              <GridTable {...{ grid, running }} />
              {filter === 'changed' && !isCompared && compared.status}
              {grid.total === 0 && (
                <Notice
                  action={
                    <Button compact onClick={showAll}>
                      Show all
                    </Button>
                  }
                >
                  {nothing}
                </Notice>
              )}
              <AddressPager page={grid} size={PAGE_SIZE} />
            </div>
            {params.cell && (
              <CellPanel key={params.cell} cell={params.cell} open={open} shown={shown} />
            )}
          </div>
        </>
      )}
    </>
  );
}
