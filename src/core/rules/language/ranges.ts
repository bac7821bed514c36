import type { RuleSpan, WindowFunction } from './tree';
import { ZSCORE_CAP } from './evaluation/zscore';

/** The values that something can take, whatever the data. */
export interface ValueRange {
  low: number;
  high: number;
  whole: boolean;
}

export const ANY_NUMBER: ValueRange = { low: -Infinity, high: Infinity, whole: false };
export const ZERO_OR_ONE: ValueRange = { low: 0, high: 1, whole: true };

export function exactly(value: number): ValueRange {
  return { low: value, high: value, whole: Number.isInteger(value) };
}

export function sumRange(a: ValueRange, b: ValueRange): ValueRange {
  return { low: a.low + b.low, high: a.high + b.high, whole: a.whole && b.whole };
}

export function productRange(a: ValueRange, b: ValueRange): ValueRange {
  // Nought times an endless range is nought, not NaN.
  const corners = [a.low, a.high].flatMap((x) => [x * b.low || 0, x * b.high || 0]);
  return { low: Math.min(...corners), high: Math.max(...corners), whole: a.whole && b.whole };
}

export function reciprocalRange({ low, high }: ValueRange): ValueRange {
  if (low < 0 && high >= 0) return ANY_NUMBER;
  return high === 0 ? ANY_NUMBER : { low: 1 / high, high: 1 / (low || 0), whole: false };
}

export function absoluteRange({ low, high, whole }: ValueRange): ValueRange {
  return { low: Math.max(0, low, -high), high: Math.max(-low, high), whole };
}

export function windowRange(name: WindowFunction, range: ValueRange, window: RuleSpan): ValueRange {
  const width = range.high - range.low;
  switch (name) {
    case 'min':
    case 'max':
    case 'ago':
      return range;
    case 'avg':
    case 'usual':
      return { ...range, whole: false };
    case 'count':
    case 'sum': {
      const most = 'episodes' in window ? window.episodes : Infinity;
      return productRange(range, { low: 1, high: most, whole: true });
    }
    case 'stddev':
      return { low: 0, high: width / 2, whole: false };
    case 'delta':
      return { low: -width, high: width, whole: range.whole };
    case 'zscore':
      return { low: -ZSCORE_CAP, high: ZSCORE_CAP, whole: false };
  }
}
