import type { ReactNode } from 'react';
import { OFF_SCALE_FROM } from '../../core/rules/language/evaluation/zscore';
import { columnLabel } from '../../core/episodes/shares';
import { plainWord } from '../../core/episodes/words';
import { columnOf, fieldOf, nodesOf } from '../../core/rules/language/names';
import { parse } from '../../core/rules/language/parsing/parse';
import type { Drawing, Panel } from '../../core/rules/panels';
import { formatPercent, plural } from '../../core/text';
import type { DrawnLines } from '../../workspace/rules';
import type { SeriesInfo } from '../../workspace/series';
import { LineKey } from './LineKey';
import { verticalTicks } from './LinePanel';
import type { ChartLine, Stroke } from './Lines';
import { formatNumber } from '../kit/format';

const OWN_STROKE: Stroke = { colour: 'var(--line-1)' };
const LEVEL_STROKES: Stroke[] = [
  { colour: 'color-mix(in srgb, var(--line-2) 55%, transparent)', dash: '4 3', width: 1 },
  { colour: 'var(--line-4)', dash: '1.5 2.5', width: 1.5 },
  { colour: 'var(--line-3)', dash: '8 2 2 2', width: 1.5 },
];

const MOST_PANELS = 8;

/** The drawings that a chart has room for, and a sentence on the rest if there are more. */
export function fitPanels(panels: Panel[]): { drawings: Drawing[]; omission?: string } {
  const rest = panels.length - MOST_PANELS;
  return {
    drawings: panels.slice(0, MOST_PANELS).map(({ drawing }) => drawing),
    omission: rest > 0 ? `The chart leaves out ${plural(rest, 'more line')}.` : undefined,
  };
}

/** A drawing's line and then its levels, each with the stroke that stands for it. */
export function strokesOf({ expression, levels }: Drawing): (Stroke & { id: string })[] {
  return [
    { id: expression, ...OWN_STROKE },
    ...levels.map((id, index) => ({ id, ...LEVEL_STROKES[index % LEVEL_STROKES.length]! })),
  ];
}

const LEAST_REACH = 10;

/** Whether a value stands for a jump from a flat history, which has no true size. */
function isJump(expression: string, value: number | null): boolean {
  return Math.abs(value ?? 0) >= OFF_SCALE_FROM && expression.includes('zscore(');
}

/** Draws jumps to the edge of a scale that fits the other values, which they would flatten. */
function withJumpsCut(line: ChartLine): ChartLine {
  const { id, points } = line;
  if (!points.some(({ y }) => isJump(id, y))) return line;
  const sizes = points.map(({ y }) => (isJump(id, y) ? 0 : Math.abs(y ?? 0)));
  const reach = 1.25 * Math.max(LEAST_REACH, ...sizes);
  const cutTo = (low: number, high: number): ChartLine => ({
    ...line,
    points: points.map(({ x, y }) => ({ x, y: y && Math.max(low, Math.min(high, y)) })),
  });
  const ticks = verticalTicks('', [cutTo(-reach, reach)]);
  return cutTo(ticks[0]!, ticks.at(-1)!);
}

/** The levels come first, so that the line itself is drawn over them. */
export function linesOf({ drawing, points, levels }: DrawnLines): ChartLine[] {
  const all = [points, ...levels];
  return strokesOf(drawing)
    .map((stroke, index) => withJumpsCut({ ...stroke, points: all[index]! }))
    .reverse();
}

export function formatDrawn({ expression, quantity }: Drawing, value: number): string {
  if (Number.isNaN(value)) return 'unknown';
  if (isJump(expression, value)) return 'off the scale';
  return quantity === 'share' ? formatPercent(value).replace('.0%', '%') : formatNumber(value);
}

/** Returns the unit of a line that is one metric, or a level or difference of it. */
function unitOf(expression: string, { columns, units }: Measured): string | undefined {
  const parsed = parse(expression);
  if (!parsed.ok) return undefined;
  const found = nodesOf(parsed.tree).flatMap((node) => {
    if (node.kind === 'name' && node.series === undefined)
      return new Map(units).get(columnOf(node.name, columns) ?? '');
    const keepsUnit =
      node.kind === 'abs' ||
      (node.kind === 'window' && node.name !== 'zscore' && node.name !== 'count') ||
      (node.kind === 'arithmetic' && '+-'.includes(node.operator));
    return keepsUnit ? [] : undefined;
  });
  return new Set(found).size === 1 ? found[0] : undefined;
}

type Measured = Pick<SeriesInfo, 'columns' | 'units'>;

/** The plain word for a line that is one of Waver's own names. */
function wordFor(expression: string, { columns }: Measured): ReactNode {
  const label = fieldOf(expression)?.label ?? columnLabel(expression, columns);
  return label !== expression && <span>{plainWord(label)}</span>;
}

export function DrawingKey({
  drawn: { drawing, points },
  series,
}: {
  drawn: DrawnLines;
  series: Measured;
}): ReactNode {
  const unit = unitOf(drawing.expression, series);
  return (
    <>
      {strokesOf(drawing).map((stroke) => (
        <LineKey key={stroke.id} stroke={stroke}>
          {wordFor(stroke.id, series)}
          <code className="truncate" title={stroke.id}>
            {stroke.id}
          </code>
        </LineKey>
      ))}
      {unit && <span className="muted">in {unit}</span>}
      {points.some(({ y }) => isJump(drawing.expression, y)) && (
        <span className="muted">Jumps from a flat history run off the scale.</span>
      )}
    </>
  );
}
