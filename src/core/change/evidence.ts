/** Weighs whether counts of answers come from two distributions or from one. */
import { weightOf } from './clumping';
import { leadersOf } from './grouping';
import { splitKey, type AnswerCounts, type PromptHistory } from './history';

const PRIOR = 0.5;
/** Rarer values are pooled, so that answers which all differ are one steady kind. */
const LEAST_COUNT = 3;
const MOST_VALUES = 16;

/** The whole answers, or one of their fields, as rows of counts. */
export interface Facet {
  field: string;
  /** The value of each column. One more column holds all the other answers. */
  values: string[];
  /** Row `n` is the sum of the first `n` parts. */
  sums: Float64Array[];
  /** What one answer counts for. It is below 1 where the answers of a run move together. */
  weight: number;
}

/** The parts from `start` up to `end`. */
export type Side = readonly [start: number, end: number];

/** Stirling's series, after moving the argument up to where that is exact enough. */
function stirling(value: number): number {
  let [x, product] = [value, 1];
  while (x < 7) product *= x++;
  const series = 1 / (12 * x) - 1 / (360 * x ** 3);
  return (x - 0.5) * Math.log(x) - x + 0.9189385332046727 + series - Math.log(product);
}

// Counts are whole unless runs clump, so nearly every argument is one of a few multiples of a half.
const LOG_GAMMA_OF_HALVES = Float64Array.from({ length: 4096 }, (_, halves) =>
  stirling(halves / 2),
);

function logGamma(value: number): number {
  const halves = value * 2;
  return Number.isInteger(halves) && halves < LOG_GAMMA_OF_HALVES.length
    ? LOG_GAMMA_OF_HALVES[halves]!
    : stirling(value);
}

export function logMeanExp(logs: readonly number[]): number {
  const most = Math.max(...logs);
  return most + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - most), 0) / logs.length);
}

/** Lays out what is usual as part 0, and each recent run as a part after it. */
export function facetsOf({ groups, usual, recent, clumping }: PromptHistory): Facet[] {
  const parts: AnswerCounts[] = [usual, ...recent];
  const leaders = leadersOf(groups);
  const weight = weightOf(clumping);
  const totals = new Map<string, number>();
  for (const { counts } of parts)
    for (const key in counts) totals.set(key, (totals.get(key) ?? 0) + counts[key]!);
  const byField = new Map<string, Map<string, { total: number; keys: string[] }>>();
  for (const [key, total] of totals) {
    const [field, own] = splitKey(key);
    const value = (field === '' && leaders.get(own)?.id) || own;
    if (!byField.has(field)) byField.set(field, new Map());
    const known = byField.get(field)!.get(value) ?? { total: 0, keys: [] };
    byField.get(field)!.set(value, { total: known.total + total, keys: [...known.keys, key] });
  }
  const all = parts.reduce((sum, { total }) => sum + total, 0);
  return [...byField].flatMap(([field, found]): Facet[] => {
    const ranked = [...found].sort(([, a], [, b]) => b.total - a.total);
    // A tie at the limit goes out whole, since breaking it would favour the earlier answers.
    const least = Math.max(LEAST_COUNT, (ranked[MOST_VALUES]?.[1].total ?? 0) + 1);
    const common = ranked.filter(([, { total }]) => total >= least);
    if (common.length === 0 || common[0]![1].total === all) return [];
    const hasOthers = common.reduce((sum, [, { total }]) => sum + total, 0) < all;
    const width = common.length + Number(hasOthers);
    const rows = parts.map(({ total, counts }) => {
      const row = new Float64Array(width);
      let others = total;
      common.forEach(([, { keys }], column) => {
        for (const key of keys) row[column]! += counts[key] ?? 0;
        others -= row[column]!;
      });
      if (hasOthers) row[width - 1] = others;
      return row;
    });
    const sums = [new Float64Array(width)];
    for (const row of rows) sums.push(row.map((count, column) => count + sums.at(-1)![column]!));
    return [{ field, values: common.map(([value]) => value), sums, weight }];
  });
}

export function countsIn({ sums }: Facet, [start, end]: Side): Float64Array {
  return sums[end]!.map((count, column) => count - sums[start]![column]!);
}

/** The log of the Dirichlet-multinomial Bayes factor for "the two sides differ". */
export function logFactorOf({ sums, weight }: Facet, one: Side, other: Side): number {
  const width = sums[0]!.length;
  let [log, ones, others] = [0, 0, 0];
  for (let column = 0; column < width; column++) {
    const a = weight * (sums[one[1]]![column]! - sums[one[0]]![column]!);
    const b = weight * (sums[other[1]]![column]! - sums[other[0]]![column]!);
    if (a > 0 && b > 0)
      log += logGamma(a + PRIOR) + logGamma(b + PRIOR) - logGamma(a + b + PRIOR) - logGamma(PRIOR);
    ones += a;
    others += b;
  }
  const prior = width * PRIOR;
  return (
    log +
    logGamma(prior) +
    logGamma(ones + others + prior) -
    logGamma(ones + prior) -
    logGamma(others + prior)
  );
}

/** Facets repeat each other's evidence, so their factors are averaged rather than multiplied. */
export function logEvidence(facets: readonly Facet[], one: Side, other: Side): number {
  return facets.length > 0 ? logMeanExp(facets.map((facet) => logFactorOf(facet, one, other))) : 0;
}
