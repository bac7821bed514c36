/** Joins the pieces that go to one series. */
import { concatenate, sortByTime, type Episodes } from '../../../core/episodes/columns';
import { TIME, type FieldName } from '../../../core/episodes/fields';
import { continueFrom } from '../../../core/episodes/from-scores';
import { countBlankTimes, fillBlankTimes } from '../../../core/episodes/joining';
import type { StoredRow } from '../../../io/storage/records/recorded';
import type { SeriesRecord } from '../../../io/storage/records/series';
import type { Piece } from './files';

/** The episodes that an import has for one series, in time order. */
export interface Batch {
  episodes: Episodes;
  computed: FieldName[];
  /** Whether Waver computed the EMA of every piece, so that it may go on from earlier episodes. */
  carriesEma: boolean;
  /** How many episodes came without a time and were given one. */
  filledTimes: number;
  /** Makes the rows of answers anew, since following them for changes writes in them. */
  rowsAfter: (episodesBefore: number) => StoredRow[];
}

/** Whether episodes without a time are given one, which keeps the time axis, or left without. */
export type BlankTimes = 'fill' | 'leave';

export interface Filling {
  count: number;
  /** It is absent if filling would not give the series a time axis. */
  choice?: BlankTimes;
}

/** A stored series keeps its axis unless the user says otherwise. A new one goes by most of its episodes. */
export function fillingFor(pieces: Piece[], stored?: SeriesRecord, chosen?: BlankTimes): Filling {
  const count = pieces.reduce((sum, { read }) => sum + countBlankTimes(read.episodes), 0);
  const length = pieces.reduce((sum, { read }) => sum + read.episodes.length, 0);
  if (count === 0 || (stored ? !stored.times : count === length)) return { count };
  return { count, choice: chosen ?? (stored || count <= length / 2 ? 'fill' : 'leave') };
}

export function filledBy({ count, choice }: Filling): number {
  return choice === 'fill' ? count : 0;
}

export function computedIn(pieces: Piece[]): FieldName[] {
  return [...new Set(pieces.flatMap(({ read }) => read.computed))];
}

/** For each episode, the number that it has once they are sorted by time. */
export function numbersByTime({ length, columns }: Episodes): Uint32Array {
  const positions = new Float64Array(length).map((_, index) => index);
  const tagged = new Map([
    [TIME, columns.get(TIME)!],
    ['position', positions],
  ]);
  const numbers = new Uint32Array(length);
  sortByTime({ length, columns: tagged })
    .columns.get('position')!
    .forEach((position, index) => (numbers[position] = index + 1));
  return numbers;
}

interface Joining {
  filling: Filling;
  /** The time that filling gives if no episode has one. */
  otherwise?: number;
  emaWeight?: number;
}

/** `pieces` are in time order. */
export function joinPieces(pieces: Piece[], { filling, otherwise, emaWeight }: Joining): Batch {
  const fills = filling.choice === 'fill';
  const parts = pieces.map(({ read }) => (fills ? fillBlankTimes(read.episodes) : read.episodes));
  const joined = parts.length === 1 ? parts[0]! : concatenate(parts);
  const unsorted = fills ? fillBlankTimes(joined, otherwise) : joined;
  const sorted = sortByTime(unsorted);
  const carriesEma = pieces.every(({ read }) => read.computed.includes('ci_ema_out'));

  const rowsAfter = (episodesBefore: number): StoredRow[] => {
    if (!pieces.some(({ read }) => read.answers)) return [];
    const numbers = sorted === unsorted ? undefined : numbersByTime(unsorted);
    const rows: StoredRow[] = [];
    let start = 0;
    for (const { episodes, answers } of pieces.map(({ read }) => read)) {
      answers?.rows.forEach((row, index) => {
        const episode = episodesBefore + (numbers?.[start + index] ?? start + index + 1);
        rows.push({ ...row, method: answers.method, episode });
      });
      start += episodes.length;
    }
    return numbers ? rows.sort((a, b) => a.episode - b.episode) : rows;
  };
  return {
    episodes:
      carriesEma && parts.length > 1 ? continueFrom({ ghostStreak: 0 }, sorted, emaWeight) : sorted,
    computed: computedIn(pieces),
    carriesEma,
    filledTimes: filledBy(filling),
    rowsAfter,
  };
}
