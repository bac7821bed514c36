import type { Range } from '../../core/episodes/axis';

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
