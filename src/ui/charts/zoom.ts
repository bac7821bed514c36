import type { Range } from '../../core/episodes/axis';
import { MINUTE_MS, SECOND_MS } from '../../core/time';

// A date much further from 1970 than this has no four-digit year.
const FURTHEST = 2.5e14;

/** Reads a range from two parameters of the address, if they make one. */
export function rangeInAddress(start?: string, end?: string): Range | undefined {
  const [from, to] = [start, end].map((text) =>
    Math.max(-FURTHEST, Math.min(FURTHEST, Math.round(Number(text || NaN)))),
  ) as [number, number];
  return from <= to ? { from, to } : undefined;
}

export function covers(range: Range, other: Range): boolean {
  return range.from <= other.from && range.to >= other.to;
}

export function overlaps(range: Range, other: Range): boolean {
  return range.from <= other.to && range.to >= other.from;
}

/** Cuts off what lies outside `extent`. Unlike `fit`, it never moves an end that lies inside. */
export function clip({ from, to }: Range, extent: Range): Range {
  return { from: Math.max(from, extent.from), to: Math.min(to, extent.to) };
}

/** Widens a single point so that it can be drawn, by too little to take in a neighbour. */
export function withWidth(range: Range): Range {
  return range.to > range.from ? range : { from: range.from - 0.5, to: range.to + 0.5 };
}

/** Rounds a range of times that is too long for a pointer to have meant its milliseconds. */
export function toWholeSeconds({ from, to }: Range): Range {
  if (to - from < 10 * MINUTE_MS) return { from, to };
  return {
    from: Math.floor(from / SECOND_MS) * SECOND_MS,
    to: Math.ceil(to / SECOND_MS) * SECOND_MS,
  };
}

/** Slides `wanted` into `extent`, on whole numbers. Undefined means all of it. */
export function fit(wanted: Range, extent: Range): Range | undefined {
  const length = Math.max(1, Math.round(wanted.to - wanted.from));
  if (length >= extent.to - extent.from) return undefined;
  const from = Math.min(
    Math.max(Math.round(wanted.from), Math.floor(extent.from)),
    Math.ceil(extent.to) - length,
  );
  return { from, to: from + length };
}

/** A factor below 1 zooms in. `around` stays where it is on screen. */
export function zoomed(
  { from, to }: Range,
  factor: number,
  around: number = (from + to) / 2,
): Range {
  return { from: around - (around - from) * factor, to: around + (to - around) * factor };
}

/** By a share of its own length. */
export function panned({ from, to }: Range, share: number): Range {
  return { from: from + (to - from) * share, to: to + (to - from) * share };
}
