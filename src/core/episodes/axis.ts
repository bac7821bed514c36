import { firstIndex } from '../first-index';
import { upperMedian } from '../median';
import { valueAt, wholeSpan, type Episodes, type Span } from './columns';
import { TIME } from './fields';
import { peakIn } from './peak';

/** The time axis needs a series in which every episode has a time, in order. */
export type Axis = 'episode' | 'time';

/** Episode numbers or times, both ends included. */
export interface Range {
  from: number;
  to: number;
}

export function positionOf(episodes: Episodes, axis: Axis): (index: number) => number {
  const times = axis === 'time' ? episodes.columns.get(TIME) : undefined;
  return times ? (index) => times[index]! : (index) => index + 1;
}

/** A silence of more usual steps than this is a gap, not a slow step that a line may bridge. */
export const STEPS_AN_OUTAGE = 10;

const STEPS_SAMPLED = 101;

/** Returns at most `most` of the distances between neighbours, taken evenly along the series. */
export function sampleSteps(episodes: Episodes, axis: Axis, most: number): number[] {
  const position = positionOf(episodes, axis);
  const count = Math.min(most, episodes.length - 1);
  return Array.from({ length: count }, (_, sample) => {
    const index = Math.floor((sample * (episodes.length - 1)) / count);
    return position(index + 1) - position(index);
  });
}

/** Returns the median distance between neighbours that lie apart, or Infinity if none do. */
export function usualStep(episodes: Episodes, axis: Axis): number {
  const steps = sampleSteps(episodes, axis, STEPS_SAMPLED);
  return upperMedian(steps.filter((step) => step > 0)) ?? Infinity;
}

export function spanOf(episodes: Episodes, axis: Axis, range: Range | undefined): Span {
  if (!range) return wholeSpan(episodes);
  const position = positionOf(episodes, axis);
  const start = firstIndex(episodes.length, (index) => position(index) >= range.from);
  const end = firstIndex(episodes.length, (index) => position(index) > range.to);
  return { start, end: Math.max(start, end) };
}

/** The episodes in each of `count` equal parts of `range`. Parts without any are left out. */
export function binsOf(episodes: Episodes, axis: Axis, range: Range, count: number): Span[] {
  const position = positionOf(episodes, axis);
  const visible = spanOf(episodes, axis, range);
  const bins: Span[] = [];
  for (let bin = 1, start = visible.start; start < visible.end; bin++) {
    const edge = range.from + ((range.to - range.from) * bin) / count;
    const end =
      bin >= count ? visible.end : firstIndex(visible.end, (index) => position(index) >= edge);
    if (end > start) bins.push({ start, end });
    start = Math.max(start, end);
  }
  return bins;
}

/** Where a pointer is on a chart. */
export interface Spot {
  x: number;
  /** How far either side of `x` the pointer may mean. */
  radius: number;
  /** The name of the line or lane under the pointer, if there is one. */
  line?: string;
  /** The pointer's height, in that line's units. */
  y?: number;
}

/**
 * The episode that a pointer means: the spike or dip of `column` under it, since one pixel may hold
 * many episodes, and otherwise the nearest.
 */
export function episodeNear(
  episodes: Episodes,
  axis: Axis,
  { x, radius, y }: Spot,
  column: string,
): number {
  const values = episodes.columns.get(column);
  const span = spanOf(episodes, axis, { from: x - radius, to: x + radius });
  const peak = values && peakIn(values, span, y);
  if (peak !== undefined) return peak;
  const position = positionOf(episodes, axis);
  const after = firstIndex(episodes.length - 1, (index) => position(index) >= x);
  return after > 0 && x - position(after - 1) < position(after) - x ? after - 1 : after;
}

/**
 * The episode whose value in `column` stands for the place `x`, if any does. None does before the
 * first episode, after the last, beside a missing value, or over half a usual step from every episode.
 */
export function episodeCovering(
  episodes: Episodes,
  axis: Axis,
  spot: Spot,
  column: string,
): number | undefined {
  const position = positionOf(episodes, axis);
  const hasValue = (index: number): boolean => valueAt(episodes, column, index) !== undefined;
  const index = episodeNear(episodes, axis, spot, column);
  if (!hasValue(index)) return undefined;
  const offset = spot.x - position(index);
  if (Math.abs(offset) <= spot.radius) return index;
  const step = usualStep(episodes, axis);
  const other = index + Math.sign(offset);
  const isJoined =
    hasValue(other) && Math.abs(position(other) - position(index)) <= STEPS_AN_OUTAGE * step;
  return isJoined && Math.abs(offset) <= step / 2 ? index : undefined;
}
