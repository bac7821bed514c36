import type { Column } from '../../episodes/columns';
import { sizeOf } from './span';
import type { SeasonalFunction, Tree, WindowFunction } from './tree';

export type SeasonalCall = Tree & { kind: 'window'; name: SeasonalFunction };

/** How many periods each function looks back over, and how many of them must have a value. */
export const PERIODS = { ago: { most: 1, fewest: 1 }, usual: { most: 5, fewest: 2 } } as const;

/** The usual step is the median of the gap that a time falls in and this many on each side. */
export const GAPS_EACH_SIDE = 15;
/** Bisection relies on this being one less than a power of two. */
export const GAPS = 2 * GAPS_EACH_SIDE + 1;

export function isSeasonal(name: WindowFunction | 'abs'): name is SeasonalFunction {
  return name === 'ago' || name === 'usual';
}

export function isSeasonalCall(tree: Tree): tree is SeasonalCall {
  return tree.kind === 'window' && isSeasonal(tree.name);
}

/** Puts a value among the first `count` of `sorted`. */
function insert(sorted: Float64Array, count: number, value: number): void {
  let at = count;
  for (; at > 0 && sorted[at - 1]! > value; at--) sorted[at] = sorted[at - 1]!;
  sorted[at] = value;
}

/** Takes `old` out of `sorted`, which is full, and puts `value` in. */
function replace(sorted: Float64Array, old: number, value: number): void {
  let at = 0;
  for (let half = (GAPS + 1) >> 1; half > 0; half >>= 1)
    at += half * +(sorted[at + half - 1]! < old);
  for (; at + 1 < GAPS && sorted[at + 1]! < value; at++) sorted[at] = sorted[at + 1]!;
  insert(sorted, at, value);
}

/** For each of the distinct `times`, the lower median of the gaps that lead up to it. */
function usualSteps(times: Float64Array): Float64Array {
  const steps = new Float64Array(times.length);
  const sorted = new Float64Array(GAPS);
  for (let at = 1, count = 0; at < times.length; at++) {
    const gap = times[at]! - times[at - 1]!;
    if (count < GAPS) insert(sorted, count++, gap);
    else {
      const oldest = times[at - GAPS]! - times[at - GAPS - 1]!;
      if (oldest !== gap) replace(sorted, oldest, gap);
    }
    steps[at] = sorted[(count - 1) >> 1]!;
  }
  return steps;
}

/** Episodes that share a time stand as one, with the first value among them that is known. */
function byDistinctTime(
  allTimes: Column,
  allValues: Column,
): Record<'times' | 'values', Float64Array> {
  const times = new Float64Array(allTimes.length);
  const values = new Float64Array(allTimes.length);
  let length = 0;
  for (let at = 0; at < allTimes.length; at++) {
    const time = allTimes[at]!;
    if (Number.isNaN(time)) continue;
    if (length === 0 || time > times[length - 1]!) {
      times[length] = time;
      values[length++] = allValues[at]!;
    } else if (Number.isNaN(values[length - 1])) values[length - 1] = allValues[at]!;
  }
  return { times: times.subarray(0, length), values };
}

/**
 * Works out `ago` or `usual` for each episode from position `from` on. For a span of episodes,
 * `allTimes` holds their positions, and only an exact match counts.
 */
export function overSeasons(
  { name, window }: SeasonalCall,
  allTimes: Column,
  allValues: Column,
  from: number,
): Float64Array {
  const { most, fewest } = PERIODS[name];
  const period = sizeOf(window);
  const { times, values } = byDistinctTime(allTimes, allValues);
  const steps = 'ms' in window ? usualSteps(times) : new Float64Array(times.length);
  const results = new Float64Array(allTimes.length - from).fill(NaN);
  // For each period, this is the first of `times` past the time sought. It only ever moves on.
  const afters = new Int32Array(most + 1);
  const found = new Float64Array(most);
  for (let at = from, now = 0; at < allTimes.length; at++) {
    const time = allTimes[at]!;
    if (Number.isNaN(time)) continue;
    while (times[now]! < time) now++;
    let count = 0;
    for (let back = 1, taken = now; back <= most; back++) {
      const sought = times[now]! - back * period;
      let after = afters[back]!;
      while (after < now && times[after]! <= sought) after++;
      afters[back] = after;
      const early = after > 0 ? sought - times[after - 1]! : Infinity;
      const late = after < now ? times[after]! - sought : Infinity;
      const nearest = after - +(early <= late);
      // One episode must not pass for two periods, as it could where the step is about a period.
      if (nearest === taken) continue;
      const step = steps[Math.min(now, after + GAPS_EACH_SIDE)]!;
      if (early > step && late > step) continue;
      taken = nearest;
      if (!Number.isNaN(values[nearest])) insert(found, count++, values[nearest]!);
    }
    if (count >= fewest) results[at - from] = found[(count - 1) >> 1]! / 2 + found[count >> 1]! / 2;
  }
  return results;
}
