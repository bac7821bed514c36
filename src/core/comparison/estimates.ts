/**
 * The figures of a comparison. Their intervals say how much they would vary if the same prompts were
 * asked again, so they come from the spread within each prompt and not from that between prompts.
 */
import { upperMedian } from '../median';
import { countSamples } from '../probes/run';
import type { Sample } from '../probes/sample';
import { meanOfKnown } from '../probes/suite';
import type { Pool, PooledAnswer } from './pool';
import type { Comparison, Estimate, SideFigures } from './types';

const Z = 1.96;
/** A comparison is settled when a drop of this size could no longer hide. */
export const SETTLED = 0.05;

/** What one prompt adds to a mean. `variance` is that of `value`. */
export interface Share {
  value: number;
  variance: number;
  count: number;
}

export type SharePair = [before: Share, after: Share];

/** Answers that all agree have no spread, yet prove little. The second term allows for that, as Wilson's does. */
function reachOf(variance: number, count: number): number {
  return Math.sqrt(Z * Z * variance + ((Z * Z) / (count + Z * Z)) ** 2);
}

function meanOf(shares: readonly Share[]): Share {
  const sum = (name: keyof Share): number => shares.reduce((all, one) => all + one[name], 0);
  const { length } = shares;
  return {
    value: sum('value') / length,
    variance: sum('variance') / length ** 2,
    count: sum('count'),
  };
}

function estimateOf({ value, variance, count }: Share, least: number = 0): Estimate {
  const reach = reachOf(variance, count);
  return { value, low: Math.max(least, value - reach), high: Math.min(1, value + reach) };
}

/** Returns each side's share of `true`. A lone answer shows no spread, so both sides' together stand in. */
export function sharesOf(sides: readonly (readonly boolean[])[]): SharePair {
  const spreadOf = (marks: readonly boolean[]): number => {
    const hits = marks.filter(Boolean).length;
    return (hits * (marks.length - hits)) / (marks.length * (marks.length - 1));
  };
  return sides.map((marks) => ({
    value: marks.filter(Boolean).length / marks.length,
    variance: spreadOf(marks.length > 1 ? marks : sides.flat()) / marks.length,
    count: marks.length,
  })) as SharePair;
}

/** Returns the mean disagreement of a side's answers, with its jackknife variance, unless it rests on wording. */
export function disagreementOf(
  { distance }: Pool,
  side: readonly PooledAnswer[],
): Share | undefined {
  const answers = side.filter(({ text }) => text !== undefined);
  const count = answers.length;
  const rows = answers.map((one, at) =>
    answers.toSpliced(at, 1).map((other) => distance(one, other)),
  );
  const pairs = rows.flat();
  if (count < 2 || pairs.filter((one) => one === undefined).length * 2 > pairs.length)
    return undefined;
  const means = rows.map((row) => meanOfKnown(row.map((one) => one ?? 0))!);
  const value = meanOfKnown(means)!;
  const spread = means.reduce((sum, mean) => sum + (mean - value) ** 2, 0);
  const variance =
    count > 2
      ? (4 * (count - 1) * spread) / (count * (count - 2) ** 2)
      : (value * (1 - value / 2)) / 2;
  return { value, variance, count };
}

export function figuresOf(
  samples: readonly Sample[],
  accuracies: readonly Share[],
  disagreements: readonly Share[],
): Omit<SideFigures, 'name' | 'unpaired'> {
  const { usable, cutOff } = countSamples(samples);
  // A quick failure would pass for a fast model.
  const latencies = samples.flatMap(({ status, latencyMs }) =>
    status !== 'failed' && latencyMs > 0 ? latencyMs : [],
  );
  return {
    accuracy: accuracies.length > 0 ? estimateOf(meanOf(accuracies)) : undefined,
    disagreement: disagreements.length > 0 ? estimateOf(meanOf(disagreements)) : undefined,
    samples: samples.length,
    failed: samples.length - usable,
    cutOff,
    latencyMs: upperMedian(latencies),
    tokens: meanOfKnown(samples.map(({ tokens }) => tokens?.total)),
  };
}

function differenceOf(pairs: readonly SharePair[]): Share {
  const [before, after] = [0, 1].map((side) =>
    meanOf(pairs.map((pair) => pair[side]!)),
  ) as SharePair;
  return {
    value: after.value - before.value,
    variance: before.variance + after.variance,
    count: Math.min(before.count, after.count),
  };
}

export function changeOf(pairs: readonly SharePair[]): Estimate | undefined {
  return pairs.length > 0 ? estimateOf(differenceOf(pairs), -1) : undefined;
}

/** Says how large a drop the interval leaves open, and how many samples would narrow it to `SETTLED`. */
export function hidingOf(pairs: readonly SharePair[]): Comparison['hiding'] {
  const change = differenceOf(pairs);
  const drop = Math.max(0, -estimateOf(change, -1).low);
  if (drop <= SETTLED) return { drop };
  const taken = change.count / pairs.length;
  let samples = Math.floor(taken) + 1;
  while (reachOf((change.variance * taken) / samples, samples * pairs.length) > SETTLED) samples++;
  return { drop, samples };
}
