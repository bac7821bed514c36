/** One pixel of a chart may hold many episodes. This finds the one that the eye sees there. */
import { upperMedian } from '../median';
import type { Column, Span } from './columns';
import { SpanSummary } from './span-summary';

/** Up to this many episodes under a pointer can be aimed at one by one. */
const CROWDED = 8;
/** A peak that reaches this many times as far as the opposite one is what any click means. */
const CLEAR_LEAD = 2;
/** A sharp peak must also stand out by this share of the span's range. */
const LEAST_REACH = 1 / 4;
/** A span is about this many pixels wide. */
const SLICES = 4;
const VALUES_SAMPLED = 31;

/** The medians of the `width` values before a span and after it. A side may have none. */
function levelsAround(values: Column, { start, end }: Span, width: number): number[] {
  return [start - width, end].flatMap((from) => {
    const sampled = Array.from(
      { length: VALUES_SAMPLED },
      (_, sample) => values[from + Math.floor((sample * width) / VALUES_SAMPLED)] ?? NaN,
    ).filter((value) => !Number.isNaN(value));
    return upperMedian(sampled) ?? [];
  });
}

/**
 * The value that sticks out furthest from its own neighbours, upwards if `sign` is 1. On the slope
 * of a daily cycle, that need not be the span's extreme.
 */
function sharpestIn(values: Column, span: Span, sign: 1 | -1): { at: number; reach: number } {
  const width = Math.ceil((span.end - span.start) / SLICES);
  let best = { at: -1, reach: 0 };
  for (let start = span.start; start < span.end; start += width) {
    const slice = SpanSummary.of(values, start, Math.min(span.end, start + width));
    const at = sign > 0 ? slice.highestAt : slice.lowestAt;
    if (at < 0) continue;
    const levels = levelsAround(values, { start: at, end: at + 1 }, Math.max(SLICES, width));
    const reach = Math.min(...levels.map((level) => sign * (values[at]! - level)));
    if (reach > best.reach) best = { at, reach };
  }
  return best;
}

/** The spike or dip in a span, if any. Where it has both, the pointer's height `y` decides. */
export function peakIn(values: Column, span: Span, y: number | undefined): number | undefined {
  const length = span.end - span.start;
  const { lowest, lowestAt, highest, highestAt, sum, count } = SpanSummary.of(
    values,
    span.start,
    span.end,
  );
  if (count === 0) return undefined;
  if (lowest === highest) return count < length && length > CROWDED ? highestAt : undefined;

  const [spike, dip] = [sharpestIn(values, span, 1), sharpestIn(values, span, -1)];
  const [sharper, other] = spike.reach > dip.reach ? [spike, dip] : [dip, spike];
  if (sharper.reach > Math.max(CLEAR_LEAD * other.reach, (highest - lowest) * LEAST_REACH))
    return sharper.at;
  if (length <= CROWDED) return undefined;

  // A broad rise or fall is not sharp, and shows only against the line on either side of the span.
  const [before = sum / count, after = before] = levelsAround(values, span, length);
  const level = (before + after) / 2;
  const [rise, fall] = [highest - level, level - lowest];
  const isClear = rise > CLEAR_LEAD * fall || fall > CLEAR_LEAD * rise;
  return (isClear || y === undefined ? rise >= fall : y >= level) ? highestAt : lowestAt;
}
