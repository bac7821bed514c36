import { binsOf, positionOf, spanOf, usualStep, type Axis, type Range } from './axis';
import type { Episodes } from './columns';
import { SpanSummary } from './span-summary';

export interface Point {
  x: number;
  /** Null breaks the line. */
  y: number | null;
}

export interface Viewport {
  axis: Axis;
  range: Range;
  /** How many parts the range is drawn in: about one a pixel. */
  bins: number;
}

// A silence this long is a gap, not a slow step that a line may bridge.
const STEPS_AN_OUTAGE = 10;

/** Keeps the lowest and the highest value of each bin, so that no spike is lost. */
export function decimate(
  episodes: Episodes,
  name: string,
  { axis, range, bins }: Viewport,
): Point[] {
  const column = episodes.columns.get(name);
  if (!column) return [];
  const position = positionOf(episodes, axis);
  const visible = spanOf(episodes, axis, range);
  const parts = binsOf(episodes, axis, range, bins);
  // A neighbour on each side lets the line run to the edges.
  if (visible.start > 0) parts.unshift({ start: visible.start - 1, end: visible.start });
  if (visible.end < episodes.length) parts.push({ start: visible.end, end: visible.end + 1 });

  const points: Point[] = [];
  const outage = STEPS_AN_OUTAGE * usualStep(episodes, axis);
  for (const { start, end } of parts) {
    if (points.length > 0 && position(start) - position(start - 1) > outage) {
      points.push({ x: position(start - 1), y: null });
    }
    const { lowestAt, highestAt } = SpanSummary.of(column, start, end);
    if (lowestAt < 0) {
      points.push({ x: position(start), y: null });
      continue;
    }
    const first = Math.min(lowestAt, highestAt);
    const second = Math.max(lowestAt, highestAt);
    points.push({ x: position(first), y: column[first]! });
    if (second > first) points.push({ x: position(second), y: column[second]! });
  }
  return points;
}

const BINS_A_MEAN = 4;
const CROWDED_FROM = 4;

/** The mean of every few bins. None unless the episodes are so crowded that they draw an area. */
export function meanLine(
  episodes: Episodes,
  name: string,
  { axis, range, bins }: Viewport,
): Point[] {
  const column = episodes.columns.get(name);
  const visible = spanOf(episodes, axis, range);
  if (!column || visible.end - visible.start < bins * CROWDED_FROM) return [];
  const position = positionOf(episodes, axis);
  const outage = STEPS_AN_OUTAGE * usualStep(episodes, axis);
  const means: Point[] = [];
  let group = { bins: 0, from: 0, sum: 0, count: 0 };
  // Bin by bin, so that the line breaks wherever the area under it does.
  for (const { start, end } of binsOf(episodes, axis, range, bins)) {
    const { sum, count } = SpanSummary.of(column, start, end);
    if (count === 0 || (start > 0 && position(start) - position(start - 1) > outage)) {
      means.push({ x: position(start), y: null });
      group.bins = 0;
    }
    if (count === 0) continue;
    if (group.bins % BINS_A_MEAN === 0)
      group = { bins: 0, from: position(start), sum: 0, count: 0 };
    else means.pop();
    group.bins++;
    group.sum += sum;
    group.count += count;
    means.push({ x: (group.from + position(end - 1)) / 2, y: group.sum / group.count });
  }
  return means;
}

export interface Mark<Kind> {
  x: number;
  kind: Kind;
}

/** One mark for each bin in which `kindOf` finds something, given each column's top value there. */
export function marksOf<Kind>(
  episodes: Episodes,
  { axis, range, bins }: Viewport,
  kindOf: (topOf: (name: string) => number) => Kind | undefined,
): Mark<Kind>[] {
  const position = positionOf(episodes, axis);
  return binsOf(episodes, axis, range, bins).flatMap((bin) => {
    const kind = kindOf((name) => {
      const column = episodes.columns.get(name);
      return column?.[SpanSummary.of(column, bin.start, bin.end).highestAt] ?? 0;
    });
    return kind === undefined
      ? []
      : [{ x: (position(bin.start) + position(bin.end - 1)) / 2, kind }];
  });
}
