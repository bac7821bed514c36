import { TIME } from '../../episodes/fields';
import type { Stretch } from '../engine/replay';
import type { RuleSpan, SeasonalFunction, WindowFunction } from './tree';

/** How many periods each function looks back over, and how many of them must have a value. */
export const PERIODS = { ago: { most: 1, fewest: 1 }, usual: { most: 5, fewest: 2 } } as const;

/** The usual step is the median of the gap that a time falls in and this many on each side. */
export const GAPS_EACH_SIDE = 15;
const GAPS = 2 * GAPS_EACH_SIDE + 1;

export function isSeasonal(name: WindowFunction | 'abs'): name is SeasonalFunction {
  return name === 'ago' || name === 'usual';
}

/** Puts a value among the first `count` of `sorted`. */
function insert(sorted: Float64Array, count: number, value: number): void {
  let at = count;
  for (; at > 0 && sorted[at - 1]! > value; at--) sorted[at] = sorted[at - 1]!;
  sorted[at] = value;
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
      if (oldest !== gap) {
        for (let slot = sorted.indexOf(oldest) + 1; slot < GAPS; slot++)
          sorted[slot - 1] = sorted[slot]!;
        insert(sorted, GAPS - 1, gap);
      }
    }
    steps[at] = sorted[(count - 1) >> 1]!;
  }
  return steps;
}

function medianOf(sorted: Float64Array, count: number): number {
  return sorted[(count - 1) >> 1]! / 2 + sorted[count >> 1]! / 2;
}

function byEpisodes(name: SeasonalFunction, values: Float64Array, period: number): Float64Array {
  const { most, fewest } = PERIODS[name];
  const results = new Float64Array(values.length);
  const found = new Float64Array(most);
  for (let at = 0; at < values.length; at++) {
    let count = 0;
    for (let back = 1; back <= most && back * period <= at; back++) {
      const value = values[at - back * period]!;
      if (!Number.isNaN(value)) insert(found, count++, value);
    }
    results[at] = count < fewest ? NaN : medianOf(found, count);
  }
  return results;
}

function byTime(
  name: SeasonalFunction,
  values: Float64Array,
  allTimes: ArrayLike<number>,
  period: number,
): Float64Array {
  const { most, fewest } = PERIODS[name];
  const results = new Float64Array(values.length).fill(NaN);
  const times = new Float64Array(values.length);
  const known = new Float64Array(values.length);
  let length = 0;
  for (let at = 0; at < values.length; at++) {
    const time = allTimes[at]!;
    if (Number.isNaN(time)) continue;
    if (length === 0 || time > times[length - 1]!) {
      times[length] = time;
      known[length++] = values[at]!;
    } else if (Number.isNaN(known[length - 1])) known[length - 1] = values[at]!;
  }
  const steps = usualSteps(times.subarray(0, length));
  const afters = new Int32Array(most + 1);
  const found = new Float64Array(most);
  for (let at = 0, now = 0; at < values.length; at++) {
    const time = allTimes[at]!;
    if (Number.isNaN(time)) continue;
    if (time > times[now]!) now++;
    let count = 0;
    for (let back = 1, taken = now; back <= most; back++) {
      const target = times[now]! - back * period;
      let after = afters[back]!;
      while (after < now && times[after]! <= target) after++;
      afters[back] = after;
      const early = after > 0 ? target - times[after - 1]! : Infinity;
      const late = after < now ? times[after]! - target : Infinity;
      const nearest = early <= late ? after - 1 : after;
      if (nearest === taken) continue;
      if (Math.min(early, late) > steps[Math.min(now, after + GAPS_EACH_SIDE)]!) continue;
      taken = nearest;
      if (!Number.isNaN(known[nearest])) insert(found, count++, known[nearest]!);
    }
    if (count >= fewest) results[at] = medianOf(found, count);
  }
  return results;
}

/** `ago` or `usual` of `values`, which has one number for each episode of the stretch. */
export function overSeasons(
  name: SeasonalFunction,
  values: Float64Array,
  { episodes }: Stretch,
  period: RuleSpan,
): Float64Array {
  if ('episodes' in period) return byEpisodes(name, values, period.episodes);
  const times = episodes.columns.get(TIME);
  return times ? byTime(name, values, times, period.ms) : new Float64Array(values.length).fill(NaN);
}
