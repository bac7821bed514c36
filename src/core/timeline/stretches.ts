import { spanOf, type Axis, type Range } from '../episodes/axis';
import type { Span } from '../episodes/columns';
import type { Viewport } from '../episodes/decimate';
import { TIME } from '../episodes/fields';

/** The stretches are in order and do not overlap. One that still lasts ends at Infinity. */
export interface Stretches {
  from: Float64Array;
  to: Float64Array;
}

/** The same stretches on each axis. */
export type Track = Record<Axis, Stretches>;

/** `to` is the first episode after it, and absent while it lasts. */
export interface Placed {
  from: number;
  to?: number;
  fromTime: number;
  toTime?: number;
}

export function trackOf(placed: readonly Placed[]): Track {
  const column = (name: keyof Placed): Float64Array =>
    new Float64Array(placed.map((one) => one[name] ?? Infinity));
  return {
    episode: { from: column('from'), to: column('to') },
    time: { from: column('fromTime'), to: column('toTime') },
  };
}

/** The stretches that touch `range`. */
export function touching({ from, to }: Stretches, range: Range): Span {
  // Both columns ascend, as times do, so the search of the time axis serves.
  const within = (ends: Float64Array): Span =>
    spanOf({ length: ends.length, columns: new Map([[TIME, ends]]) }, 'time', range);
  return { start: within(to).start, end: within(from).end };
}

/** The stretches in view, cut to the series' `extent`, and joined wherever less than a pixel lies between them. */
export function rangesInView(
  stretches: Stretches,
  { range, bins }: Viewport,
  extent: Range,
  keep?: (index: number) => boolean,
): Range[] {
  const pixel = (range.to - range.from) / bins;
  const [floor, limit] = [Math.max(range.from, extent.from), Math.min(range.to, extent.to)];
  const marks: Range[] = [];
  const { start, end } = touching(stretches, range);
  let open: Range | undefined;
  for (let index = start; index < end; index++) {
    if (keep && !keep(index)) continue;
    const from = Math.max(stretches.from[index]!, floor);
    const to = Math.min(stretches.to[index]!, limit);
    const endsAtEdge = stretches.from[index]! < from && stretches.to[index] === from;
    if (to < from || endsAtEdge) continue;
    if (open && from - open.to < pixel) open.to = to;
    else marks.push((open = { from, to }));
  }
  return marks;
}

/** What lies in none of some stretches, which are in order of their starts and may overlap. */
export function outside(stretches: readonly Placed[]): Placed[] {
  const rest: Placed[] = [];
  let free = { from: -Infinity, fromTime: -Infinity };
  for (const { from, fromTime, to, toTime = NaN } of stretches) {
    if (from > free.from) rest.push({ ...free, to: from, toTime: fromTime });
    if (to === undefined) return rest;
    if (to > free.from) free = { from: to, fromTime: toTime };
  }
  return [...rest, free];
}
