import type { Stretch } from '../../engine/replay';
import { difference } from '../constants';
import type { RuleSpan, SeasonalFunction, WindowFunction } from '../tree';
import { blankUnfilled, layOut, type WindowLayout } from './windows-layout';
import { zScoreOf } from './zscore';

// In each block, a backward pass sums up every tail of the block before, indexed by its length.
// A forward pass then joins the growing head to the tail that its window needs.

/** What rounding took from `a + b` (Knuth's two-sum). */
function roundingOf(a: number, b: number): number {
  const sum = a + b;
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

function sums(values: Float64Array, layout: WindowLayout, averaged: boolean): Float64Array {
  const { starts, cuts, longestTail } = layout;
  const results = new Float64Array(values.length);
  const tailSum = new Float64Array(longestTail + 1);
  const tailLost = new Float64Array(longestTail + 1);
  const tailCount = new Int32Array(longestTail + 1);
  for (let block = 1; block < cuts.length; block++) {
    const cut = cuts[block - 1]!;
    for (let tail = 1, sum = 0, lost = 0, count = 0; tail <= cut - starts[cut]!; tail++) {
      const value = values[cut - tail]!;
      if (!Number.isNaN(value)) {
        lost += roundingOf(sum, value);
        sum += value;
        count++;
      }
      tailSum[tail] = sum;
      tailLost[tail] = lost;
      tailCount[tail] = count;
    }
    for (let at = cut, end = cuts[block]!, sum = 0, lost = 0, count = 0; at < end; at++) {
      const value = values[at]!;
      if (!Number.isNaN(value)) {
        lost += roundingOf(sum, value);
        sum += value;
        count++;
      }
      const tail = cut - starts[at]!;
      const known = count + tailCount[tail]!;
      const total = sum + tailSum[tail]! + (lost + tailLost[tail]!);
      results[at] = known === 0 ? NaN : averaged ? total / known : total;
    }
  }
  return results;
}

/** The highest values, or with a `sign` of -1 the lowest. */
function extremes(values: Float64Array, layout: WindowLayout, sign: 1 | -1): Float64Array {
  const { starts, cuts, longestTail } = layout;
  const results = new Float64Array(values.length);
  const tailBest = new Float64Array(longestTail + 1).fill(-Infinity);
  for (let block = 1; block < cuts.length; block++) {
    const cut = cuts[block - 1]!;
    for (let tail = 1, best = -Infinity; tail <= cut - starts[cut]!; tail++) {
      const value = sign * values[cut - tail]!;
      if (value > best) best = value;
      tailBest[tail] = best;
    }
    for (let at = cut, end = cuts[block]!, best = -Infinity; at < end; at++) {
      const value = sign * values[at]!;
      if (value > best) best = value;
      const overall = Math.max(best, tailBest[cut - starts[at]!]!);
      results[at] = overall === -Infinity ? NaN : sign * overall;
    }
  }
  return results;
}

/** Welford's update within a part and Chan's to join two, so equal values give exactly 0. */
function deviations(
  values: Float64Array,
  layout: WindowLayout,
  means?: Float64Array,
): Float64Array {
  const { starts, cuts, longestTail } = layout;
  const results = new Float64Array(values.length);
  const tailMean = new Float64Array(longestTail + 1);
  const tailSquares = new Float64Array(longestTail + 1);
  const tailCount = new Int32Array(longestTail + 1);
  for (let block = 1; block < cuts.length; block++) {
    const cut = cuts[block - 1]!;
    for (let tail = 1, mean = 0, squares = 0, count = 0; tail <= cut - starts[cut]!; tail++) {
      const value = values[cut - tail]!;
      if (!Number.isNaN(value)) {
        const step = value - mean;
        mean += step * (1 / ++count);
        squares += step * (value - mean);
      }
      tailMean[tail] = mean;
      tailSquares[tail] = squares;
      tailCount[tail] = count;
    }
    for (let at = cut, end = cuts[block]!, mean = 0, squares = 0, count = 0; at < end; at++) {
      const value = values[at]!;
      if (!Number.isNaN(value)) {
        const step = value - mean;
        mean += step * (1 / ++count);
        squares += step * (value - mean);
      }
      const tail = cut - starts[at]!;
      const known = count + tailCount[tail]!;
      const apart = tailMean[tail]! - mean;
      const shift = apart * (tailCount[tail]! / known);
      const variance = (squares + tailSquares[tail]! + shift * count * apart) / known;
      results[at] = variance < Infinity ? Math.sqrt(variance) : NaN;
      // A single value is no history, flat or otherwise, so it gives `zscore` no mean.
      if (means) means[at] = known > 1 ? mean + shift : NaN;
    }
  }
  return results;
}

function deltas(values: Float64Array, { starts }: WindowLayout): Float64Array {
  const results = new Float64Array(values.length);
  for (let at = 0, first = 0, last = -1; at < values.length; at++) {
    if (!Number.isNaN(values[at])) last = at;
    while (first < last && (first < starts[at]! || Number.isNaN(values[first]))) first++;
    const delta = last < starts[at]! ? NaN : difference(values[last]!, values[first]!);
    results[at] = Number.isFinite(delta) ? delta : NaN;
  }
  return results;
}

/** Each value against the window that ends at the episode before it. */
function zScores(values: Float64Array, stretch: Stretch, window: RuleSpan): Float64Array {
  const means = new Float64Array(values.length);
  const results = deviations(values, layOut(stretch, window), means);
  blankUnfilled(results, stretch, window);
  for (let at = values.length - 1; at > 0; at--)
    results[at] = zScoreOf(values[at]!, means[at - 1]!, results[at - 1]!);
  return results.fill(NaN, 0, 1);
}

const AGGREGATES = {
  avg: (values, layout) => sums(values, layout, true),
  sum: (values, layout) => sums(values, layout, false),
  count: (values, layout) => sums(values, layout, false),
  max: (values, layout) => extremes(values, layout, 1),
  min: (values, layout) => extremes(values, layout, -1),
  stddev: deviations,
  delta: deltas,
} satisfies Record<string, (values: Float64Array, layout: WindowLayout) => Float64Array>;

/** For `count`, the values are 1 where its condition holds and 0 where it does not. */
export function overWindow(
  name: Exclude<WindowFunction, SeasonalFunction>,
  values: Float64Array,
  stretch: Stretch,
  window: RuleSpan,
): Float64Array {
  if (name === 'zscore') return zScores(values, stretch, window);
  const results = AGGREGATES[name](values, layOut(stretch, window));
  blankUnfilled(results, stretch, window);
  return results;
}
