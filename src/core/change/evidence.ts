/** Weighs whether counts of answers come from two distributions or from one. */
import { groupBy } from '../group-by';
import { weightOf } from './clumping';
import { leadersOf } from './grouping';
import {
  countKey,
  splitKey,
  type AnswerCounts,
  type AnswerGroup,
  type PromptHistory,
} from './history';

const PRIOR = 0.5;
/** Rarer values are pooled, so that answers which all differ are one steady kind. */
const LEAST_COUNT = 3;
const MOST_VALUES = 16;
/** A numeric field with more values than this is weighed and charted in ranges, and told by its median. */
export const FEW_VALUES = 5;
const RANGES = 4;
const WHOLE_ANSWER = countKey('', '');
const FRACTION = /.\n-?\d+\.\d+$/;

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

/** The answers that one column of a facet counts. */
interface Column {
  value: string;
  keys: string[];
  total: number;
}

/** Returns the values that recur, by field. A group's answers are counted with its leader's. */
function commonValues(groups: AnswerGroup[], totals: Map<string, number>): [string, Column[]][] {
  const leaders = leadersOf(groups);
  const entries = [...totals].flatMap(([key, total]) => {
    if (total < LEAST_COUNT && !key.startsWith(WHOLE_ANSWER)) return [];
    const [field, own] = splitKey(key);
    return { key, total, field, value: (field === '' && leaders.get(own)?.id) || own };
  });
  return [...groupBy(entries, ({ field }) => field)].map(([field, own]) => {
    const ranked = [...groupBy(own, ({ value }) => value)]
      .map(([value, same]) => columnOf(value, same))
      .sort((a, b) => b.total - a.total);
    // A tie at the limit goes out whole, since breaking it would favour the earlier answers.
    const least = Math.max(LEAST_COUNT, (ranked[MOST_VALUES]?.total ?? 0) + 1);
    return [field, ranked.filter(({ total }) => total >= least)];
  });
}

/**
 * Returns the quarters of each field of fractions, such as a confidence, whose values seldom recur.
 * Whole numbers are left out, since an id that counts up has not changed.
 */
function rangesOfFractions(totals: Map<string, number>): [string, Column[]][] {
  const entries = [...totals].flatMap(([key, total]) => {
    if (!FRACTION.test(key)) return [];
    const [field, value] = splitKey(key);
    return { key, total, field, number: Number(value) };
  });
  return [...groupBy(entries, ({ field }) => field)]
    .filter(([, own]) => own.length > FEW_VALUES)
    .map(([field, own]) => {
      own.sort((a, b) => a.number - b.number);
      const all = columnOf('', own).total;
      let below = 0;
      const quarters = groupBy(own, ({ total }) => Math.ceil(((below += total) * RANGES) / all));
      return [
        field,
        [...quarters.values()].map((one) => columnOf(`up to ${one.at(-1)!.number}`, one)),
      ];
    });
}

function columnOf(value: string, entries: readonly { key: string; total: number }[]): Column {
  const total = entries.reduce((sum, entry) => sum + entry.total, 0);
  return { value, keys: entries.map(({ key }) => key), total };
}

/** Lays out what is usual as part 0, and each recent run as a part after it. */
export function facetsOf({ groups, usual, recent, clumping }: PromptHistory): Facet[] {
  const parts: AnswerCounts[] = [usual, ...recent];
  const weight = weightOf(clumping);
  const totals = new Map<string, number>();
  for (const { counts } of parts)
    for (const key in counts) totals.set(key, (totals.get(key) ?? 0) + counts[key]!);
  const all = parts.reduce((sum, { total }) => sum + total, 0);
  const ranges = new Map(rangesOfFractions(totals));
  // A fraction also sets whole answers apart, and a few that cluster by chance would pass for a change.
  const labels = commonValues(groups, totals).filter(([field]) =>
    field === '' ? ranges.size === 0 : !ranges.has(field),
  );
  const layouts = [...labels, ...ranges];
  return layouts.flatMap(([field, columns]): Facet[] => {
    if (columns.length === 0 || columns[0]!.total === all) return [];
    const hasOthers = columns.reduce((sum, { total }) => sum + total, 0) < all;
    const width = columns.length + Number(hasOthers);
    const columnOfKey = new Map(columns.flatMap(({ keys }, at) => keys.map((key) => [key, at])));
    const sums = [new Float64Array(width)];
    for (const { total, counts } of parts) {
      const sum = sums.at(-1)!.slice();
      let others = total;
      const add = (key: string): void => {
        const [column, count] = [columnOfKey.get(key), counts[key]];
        if (column === undefined || count === undefined) return;
        sum[column]! += count;
        others -= count;
      };
      // A field of fractions has hundreds of keys, of which one run holds a few.
      if (columnOfKey.size > MOST_VALUES) for (const key in counts) add(key);
      else for (const key of columnOfKey.keys()) add(key);
      if (hasOthers) sum[width - 1]! += others;
      sums.push(sum);
    }
    return [{ field, values: columns.map(({ value }) => value), sums, weight }];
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
