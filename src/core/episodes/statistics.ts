import { bandOf, BANDS, stepAtMost } from './bands';
import type { Column, Episodes } from './columns';
import type { FieldName } from './fields';
import { readShares, standingOf } from './shares';

/** These figures leave out the values that are missing. */
export interface Moments {
  count: number;
  mean: number;
  lowest: number;
  highest: number;
}

export interface Distribution extends Moments {
  /** The population's. */
  deviation: number;
  median: number;
  percentile95: number;
}

export function momentsOf(column: Column | undefined): Moments | undefined {
  let [count, sum, lowest, highest] = [0, 0, Infinity, -Infinity];
  for (let index = 0; column && index < column.length; index++) {
    const value = column[index]!;
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  return count === 0 ? undefined : { count, mean: sum / count, lowest, highest };
}

/** The value that sorting would put at `rank`, in linear time. Reorders `values`. */
function select(values: Float64Array, rank: number): number {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const pivot = values[rank]!;
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left]! < pivot) left++;
      while (values[right]! > pivot) right--;
      if (left > right) break;
      const swapped = values[left]!;
      values[left++] = values[right]!;
      values[right--] = swapped;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank]!;
}

/** Interpolates between the two nearest ranks, as NumPy and spreadsheets do. Reorders `values`. */
function quantile(values: Float64Array, share: number): number {
  const rank = share * (values.length - 1);
  const whole = Math.floor(rank);
  const below = select(values, whole);
  const above = momentsOf(values.subarray(whole + 1))?.lowest ?? below;
  return below + (above - below) * (rank - whole);
}

export function distributionOf(column: Column | undefined): Distribution | undefined {
  const moments = momentsOf(column);
  if (!column || !moments) return undefined;
  const { count, mean } = moments;
  const values = new Float64Array(count);
  let squares = 0;
  for (let index = 0, next = 0; index < column.length; index++) {
    const value = column[index]!;
    if (Number.isNaN(value)) continue;
    values[next++] = value;
    squares += (value - mean) * (value - mean);
  }
  return {
    ...moments,
    deviation: Math.sqrt(squares / count),
    median: quantile(values, 0.5),
    percentile95: quantile(values, 0.95),
  };
}

/** Missing values are above no bound. */
export function countAbove(column: Column, bound: number): number {
  let count = 0;
  for (let index = 0; index < column.length; index++) count += Number(column[index]! > bound);
  return count;
}

/** How many scores lie in each band, in the order of `BANDS`. */
export function bandCounts(scores: Column): number[] {
  const above = [-1, ...BANDS.map(({ upTo }) => stepAtMost(upTo))].map((bound) =>
    countAbove(scores, bound),
  );
  return BANDS.map((_, band) => above[band]! - above[band + 1]!);
}

/** Counts the scores in each band that is borne out, and the `unassessed` ones that have none. */
export function standingCounts(
  scores: Column,
  { columns }: Episodes,
): { bands: number[]; unassessed: number } {
  const counts = { bands: bandCounts(scores), unassessed: 0 };
  columns.get('unassessed')?.forEach((share, index) => {
    const ci = scores[index]!;
    if (!(share > 0 && ci >= 0)) return;
    const { band } = standingOf({ ci, ...readShares((name) => columns.get(name)?.[index]) });
    counts.bands[BANDS.indexOf(bandOf(ci))]!--;
    if (band) counts.bands[BANDS.indexOf(band)]!++;
    else counts.unassessed++;
  });
  return counts;
}

/** Undefined if no episode has the flag either way: not assessed is not the same as none. */
export function flagCount(episodes: Episodes, flag: FieldName): number | undefined {
  const column = episodes.columns.get(flag);
  return column?.some((value) => value >= 0) ? countAbove(column, 0) : undefined;
}
