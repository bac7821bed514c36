import { useId, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { EpisodeNoun } from '../../../core/episodes/words';
import { isBoundInPercent } from '../../../core/rules/language/bound';
import { print } from '../../../core/rules/language/print';
import { printSpan } from '../../../core/rules/language/span';
import type { Bound } from '../../../core/rules/language/tree';
import { dialOf, type Basis } from '../../../core/rules/tuning/basis';
import type { HeatCell, HeatMap } from '../../../core/rules/tuning/heat-map';
import { formatCount, plural } from '../../../core/text';
import { useWidth } from '../../charts/use-width';
import { useNoun } from '../../data/episode-noun';
import { formatNumber } from '../../kit/format';
import { formatCounts, formatShareFiring } from './wording';

export interface GridPosition {
  row: number;
  column: number;
}

const ROWS_A_LABEL = 4;
const LABEL_WIDTH = 64;
const MOVES: Record<string, [rows: number, columns: number] | undefined> = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [Infinity, 0],
  PageDown: [-Infinity, 0],
};

const within = (index: number, count: number): number => Math.max(0, Math.min(count - 1, index));
const shade = (share: number): string =>
  `color-mix(in oklab, var(--accent) ${Math.round(share * 100)}%, var(--surface-sunken))`;

function sideOf({ direction, inclusive }: Bound): string {
  if (direction === 'above') return inclusive ? 'At least' : 'Above';
  return inclusive ? 'At most' : 'Below';
}

function describe(
  map: HeatMap,
  side: string,
  labels: string[],
  { row, column }: GridPosition,
  noun: EpisodeNoun,
): string {
  const cell = map.cells[row]![column]!;
  const wait = map.waits.values[row]!;
  const span = map.waits.unit === 'ms' ? printSpan({ ms: wait }) : plural(wait, noun);
  const score = map.incidents > 0 ? `score ${cell.score.toFixed(2)}, ${formatCounts(cell)}; ` : '';
  return `${side} ${labels[column]} for ${span}: ${score}${plural(cell.firings, 'firing')}, ${formatShareFiring(cell.shareFiring, noun)}`;
}

interface Props {
  map: HeatMap;
  basis: Basis;
  columns: string[];
  onPick: (spot: GridPosition) => void;
}

export function HeatGrid({ map, basis, columns, onPick }: Props): ReactNode {
  const noun = useNoun();
  const { cells, thresholds, waits, current } = map;
  const id = useId();
  const [ref, width] = useWidth();
  const [pointed, point] = useState<GridPosition>();
  const aimed = pointed ?? current;
  const active = aimed && {
    row: within(aimed.row, cells.length),
    column: within(aimed.column, thresholds.length),
  };
  const dial = dialOf(basis);
  const side = dial?.multiplies ? 'A multiple of' : sideOf(basis.bound);
  const percent = isBoundInPercent(dial?.alone ?? basis.rule.when, columns);
  const labels = useMemo(
    () => thresholds.map((one) => (percent ? `${formatNumber(one * 100)}%` : formatNumber(one))),
    [thresholds, percent],
  );
  const scored = map.incidents > 0;
  const highest = Math.max(...cells.flat().map((cell) => (scored ? cell.score : cell.firings)));

  // Apart from the cursor, so that moving it does not draw a thousand cells again.
  const rows = useMemo(() => {
    const shareOf = ({ score, firings }: HeatCell): number =>
      (scored ? score / highest : Math.log1p(firings) / Math.log1p(highest)) || 0;
    return map.cells
      .map((line, row) => (
        <div key={row} role="row">
          {line.map((cell, column) => (
            <div
              key={column}
              id={`${id}-${row}-${column}`}
              role="gridcell"
              data-spot={`${row} ${column}`}
              aria-label={describe(map, side, labels, { row, column }, noun)}
              aria-selected={map.current?.row === row && map.current.column === column}
              style={{ background: shade(shareOf(cell)) }}
            />
          ))}
        </div>
      ))
      .reverse();
  }, [map, side, labels, id, scored, highest, noun]);

  const spotOf = (target: EventTarget): GridPosition | undefined => {
    const [row, column] = (target as HTMLElement).dataset.spot?.split(' ').map(Number) ?? [];
    return row === undefined || column === undefined ? undefined : { row, column };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    const { row, column } = active ?? { row: 0, column: 0 };
    if (move) {
      point({
        row: within(row + move[0], cells.length),
        column: within(column + move[1], thresholds.length),
      });
    } else if (event.key === 'Enter' || event.key === ' ') onPick({ row, column });
    else return;
    event.preventDefault();
  };
  const left = (column: number): string => `${(100 * column) / thresholds.length}%`;
  const bottom = (row: number): string => `${(100 * row) / cells.length}%`;
  const rowLabels = waits.values
    .map((wait, row) => ({
      row,
      label: waits.unit === 'ms' ? printSpan({ ms: wait }) : formatCount(wait),
    }))
    .filter(({ row }) => row === 0 || (row + 1) % ROWS_A_LABEL === 0);
  const widestRowLabel = Math.max(...rowLabels.map(({ label }) => label.length)) + 0.5;
  const columnsALabel = Math.ceil((thresholds.length * LABEL_WIDTH) / Math.max(width, 200));

  return (
    <figure className="stack tight">
      <p className="heat-reading figure">
        {active ? describe(map, side, labels, active, noun) : 'Point at a cell to read it.'}
      </p>
      <div className="heat small muted figure">
        <span className="heat-y-title">
          Holds for ({waits.unit === 'ms' ? 'time' : `${noun}s`})
        </span>
        <div className="heat-y" style={{ width: `${widestRowLabel}ch` }} aria-hidden>
          {rowLabels.map(({ row, label }) => (
            <span key={row} style={{ bottom: bottom(row + 0.5) }}>
              {label}
            </span>
          ))}
        </div>
        <div className="heat-plot" ref={ref}>
          <div
            role="grid"
            tabIndex={0}
            aria-label="Threshold against how long it holds"
            aria-activedescendant={active && `${id}-${active.row}-${active.column}`}
            onKeyDown={onKeyDown}
            onFocus={() => point(active ?? { row: 0, column: 0 })}
            onBlur={() => point(undefined)}
            // Not on entering, which a scroll under a resting pointer would do in the midst of keying.
            onPointerMove={({ target }) => point(spotOf(target) ?? pointed)}
            onPointerLeave={() => point(undefined)}
            onClick={({ target }) => {
              const spot = spotOf(target);
              if (!spot) return;
              point(spot);
              onPick(spot);
            }}
          >
            {rows}
          </div>
          {pointed && active && (
            <span
              className="heat-cursor"
              style={{
                left: left(active.column),
                bottom: bottom(active.row),
                width: left(1),
                height: bottom(1),
              }}
            />
          )}
        </div>
        <div className="heat-x" aria-hidden>
          {thresholds.map(
            (threshold, column) =>
              column % columnsALabel === 1 % columnsALabel && (
                <span key={threshold} style={{ left: left(column + 0.5) }}>
                  {labels[column]}
                </span>
              ),
          )}
        </div>
        <span className="heat-x-title">Threshold of {print(basis.bound.subject)}</span>
      </div>
      <figcaption className="row spread small muted figure">
        <span className="row">
          {scored ? 'Score' : 'Firings (log scale)'} 0
          <span className="heat-scale" />
          {scored ? highest.toFixed(2) : formatCount(highest)}
          {current && (
            <>
              <span className="heat-key" /> The draft
            </>
          )}
        </span>
        <span>Click a cell, or use the arrow keys and Enter, to apply it.</span>
      </figcaption>
    </figure>
  );
}
