/** What must be known, or mended, before two stretches of episodes become one series. */
import { latestValue, type Episodes } from './columns';
import { TIME } from './fields';

/** The times of the first and the last episode that have one. */
export interface Period {
  first: number;
  last: number;
}

export function periodOf(episodes: Episodes): Period | undefined {
  const first = episodes.columns.get(TIME)?.find((time) => !Number.isNaN(time));
  return first === undefined ? undefined : { first, last: latestValue(episodes, TIME)! };
}

export function countBlankTimes({ length, columns }: Episodes): number {
  const times = columns.get(TIME);
  if (!times) return length;
  let blanks = 0;
  for (let index = 0; index < length; index++) if (Number.isNaN(times[index])) blanks++;
  return blanks;
}

/**
 * Gives each episode without a time that of the one before it, and those at the start the first
 * time that there is. If none has a time, all get `otherwise`.
 */
export function fillBlankTimes(episodes: Episodes, otherwise?: number): Episodes {
  let carried = periodOf(episodes)?.first ?? otherwise;
  if (carried === undefined || countBlankTimes(episodes) === 0) return episodes;
  const given = episodes.columns.get(TIME) ?? new Float64Array(episodes.length).fill(NaN);
  const times = given.map((time) => (carried = Number.isNaN(time) ? carried! : time));
  return { length: episodes.length, columns: new Map(episodes.columns).set(TIME, times) };
}

/** These depend on the episodes before, so the same measurement may have other values of them. */
const CARRIED = ['ci_ema_out', 'al_out', 'ghost_suspect_streak', 'ghost_confirmed'];

function comparedColumns({ columns }: Episodes): string[] {
  const measured = [...columns.keys()].filter((name) => name !== TIME && !CARRIED.includes(name));
  return measured.length > 0 ? measured : [...columns.keys()];
}

/**
 * Counts the episodes of `added` that have the time and the values of one in `earlier`. Both are in
 * time order. Without times, `added` counts only if it repeats the end of `earlier` as a whole.
 */
export function countDuplicates(earlier: Episodes, added: Episodes): number {
  const names = comparedColumns(added);
  const [theirs, ours] = [earlier, added].map(({ columns }) => names.map((n) => columns.get(n)));
  const isSame = (there: number, here: number): boolean =>
    ours!.every((column, at) => Object.is(column![here], theirs![at]?.[there] ?? NaN));
  const [before, times] = [earlier, added].map(({ columns }) => columns.get(TIME));
  if (!before || !times) {
    const start = earlier.length - added.length;
    for (let index = 0; index < added.length; index++)
      if (start < 0 || !isSame(start + index, index)) return 0;
    return added.length;
  }

  const keyOf = (columns: typeof ours, index: number): string =>
    columns!.map((column) => column?.[index] ?? NaN).join();
  let [there, here, count] = [0, 0, 0];
  while (there < earlier.length && here < added.length) {
    const time = times[here]!;
    if (Number.isNaN(time) || before[there]! > time) here++;
    else if (before[there] !== time) there++;
    else if (isSame(there, here)) [there, here, count] = [there + 1, here + 1, count + 1];
    else {
      // Episodes that share a time may come in any order.
      const left = new Map<string, number>();
      for (; before[there] === time; there++) {
        const key = keyOf(theirs, there);
        left.set(key, (left.get(key) ?? 0) + 1);
      }
      for (; times[here] === time; here++) {
        const key = keyOf(ours, here);
        if (!left.get(key)) continue;
        left.set(key, left.get(key)! - 1);
        count++;
      }
    }
  }
  return count;
}
