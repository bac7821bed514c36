/** What becomes of episode numbers when episodes are merged into a series, or taken out again. */
import type { Range } from './axis';

/** For each episode in its old order, its new number from 1. An episode that is gone has 0. */
export type Renumbering = Uint32Array;

/** A renumbering in short: from each old number on, how far the episodes moved. */
export type Shifts = [from: number, by: number][];

export function shiftsOf(numbers: Renumbering): Shifts {
  const shifts: Shifts = [];
  numbers.forEach((number, index) => {
    const by = number - index - 1;
    if (by !== (shifts.at(-1)?.[1] ?? 0)) shifts.push([index + 1, by]);
  });
  return shifts;
}

/** The way back, for a series that grew from `before` episodes to `after` with these shifts. */
export function reversed(shifts: Shifts, before: number, after: number): Renumbering {
  const numbers = new Uint32Array(after);
  for (let old = 1, next = 0, by = 0; old <= before; old++) {
    if (shifts[next]?.[0] === old) by = shifts[next++]![1];
    numbers[old + by - 1] = old;
  }
  return numbers;
}

/**
 * The shortest range that holds what remains of the episodes of a range, if any do. A range that
 * reached past the last episode reaches as far past it.
 */
export function movedRange(numbers: Renumbering, { from, to }: Range): Range | undefined {
  if (from > numbers.length) {
    const by = movedEpisode(numbers, from) - numbers.length - 1;
    return { from: from + by, to: to + by };
  }
  let [first, last] = [Infinity, 0];
  for (const number of numbers.subarray(Math.max(0, from - 1), to)) {
    if (number > 0 && number < first) first = number;
    if (number > last) last = number;
  }
  const overhang = numbers.at(-1) ? Math.max(0, to - numbers.length) : 0;
  return last > 0 ? { from: first, to: last + overhang } : undefined;
}

/** The new number of an episode. One that is gone, or yet to come, follows the one before it. */
export function movedEpisode(numbers: Renumbering, episode: number): number {
  if (episode < 1) return episode;
  let before = Math.min(episode, numbers.length);
  while (before > 0 && numbers[before - 1] === 0) before--;
  return (numbers[before - 1] ?? 0) + Number(before < episode);
}
