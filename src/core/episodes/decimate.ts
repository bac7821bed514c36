import {
  binsOf,
  positionOf,
  spanOf,
  STEPS_AN_OUTAGE,
  usualStep,
  type Axis,
  type Range,
} from './axis';
import type { Episodes, Span } from './columns';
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

const BINS_A_MEAN = 4;
const CROWDED_FROM = 4;

/** A column as it is drawn. */
export interface Trace {
  /** The lowest and the highest value of each bin, so that no spike is lost. */
  points: Point[];
  /** The mean of every few bins. None unless the episodes are so crowded that they draw an area. */
  means: Point[];
}

interface Bin extends Span {
  summary: SpanSummary;
  followsOutage: boolean;
}

type Position = (index: number) => number;

function extremesOf(bins: Bin[], position: Position): Point[] {
  const points: Point[] = [];
  for (const { start, summary, followsOutage } of bins) {
    if (followsOutage && points.length > 0) points.push({ x: position(start - 1), y: null });
    const { lowest, lowestAt, highest, highestAt } = summary;
    if (lowestAt < 0) {
      points.push({ x: position(start), y: null });
      continue;
    }
    const low = { x: position(lowestAt), y: lowest };
    const high = { x: position(highestAt), y: highest };
    if (lowestAt === highestAt) points.push(low);
    else if (lowestAt < highestAt) points.push(low, high);
    else points.push(high, low);
  }
  return points;
}

/** Bin by bin, so that the line breaks wherever the area under it does. */
function meansOf(bins: Bin[], position: Position): Point[] {
  const means: Point[] = [];
  let group = { bins: 0, from: 0, sum: 0, count: 0 };
  for (const { start, end, summary, followsOutage } of bins) {
    const { sum, count } = summary;
    if (count === 0 || followsOutage) {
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

export function traceOf(episodes: Episodes, name: string, { axis, range, bins }: Viewport): Trace {
  const column = episodes.columns.get(name);
  if (!column) return { points: [], means: [] };
  const position = positionOf(episodes, axis);
  const outage = STEPS_AN_OUTAGE * usualStep(episodes, axis);
  const summarise = ({ start, end }: Span): Bin => ({
    start,
    end,
    summary: SpanSummary.of(column, start, end),
    followsOutage: start > 0 && position(start) - position(start - 1) > outage,
  });
  const { start, end } = spanOf(episodes, axis, range);
  const inView = binsOf(episodes, axis, range, bins).map(summarise);
  // A neighbour on each side lets the line run to the edges.
  const before = start > 0 ? [summarise({ start: start - 1, end: start })] : [];
  const after = end < episodes.length ? [summarise({ start: end, end: end + 1 })] : [];
  return {
    points: extremesOf([...before, ...inView, ...after], position),
    means: end - start >= bins * CROWDED_FROM ? meansOf(inView, position) : [],
  };
}

export function decimate(episodes: Episodes, name: string, viewport: Viewport): Point[] {
  return traceOf(episodes, name, viewport).points;
}

export interface ChartMark<Kind> {
  x: number;
  kind: Kind;
  /** The number of an episode that is of this kind, among those that the mark stands for. */
  episode: number;
}

/** One mark for each bin in which `kindOf` finds something, given each column's top value there. */
export function marksOf<Kind>(
  episodes: Episodes,
  { axis, range, bins }: Viewport,
  kindOf: (topOf: (name: string) => number) => Kind | undefined,
): ChartMark<Kind>[] {
  const position = positionOf(episodes, axis);
  return binsOf(episodes, axis, range, bins).flatMap((bin) => {
    const tops: number[] = [];
    const kind = kindOf((name) => {
      const column = episodes.columns.get(name);
      if (!column) return 0;
      tops.push(SpanSummary.of(column, bin.start, bin.end).highestAt);
      return column[tops.at(-1)!] ?? 0;
    });
    if (kind === undefined) return [];
    const index =
      tops.find((top) => kindOf((name) => episodes.columns.get(name)?.[top] ?? 0) === kind) ??
      bin.start;
    return [{ x: (position(bin.start) + position(bin.end - 1)) / 2, kind, episode: index + 1 }];
  });
}
