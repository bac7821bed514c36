/** Works out what is written to a series that episodes are added to. */
import { spanOf } from '../../../core/episodes/axis';
import {
  concatenate,
  latestValue,
  sortByTime,
  valueAt,
  viewOf,
  type Episodes,
} from '../../../core/episodes/columns';
import { TIME } from '../../../core/episodes/fields';
import { carryAfter, continueFrom } from '../../../core/episodes/from-scores';
import { countBlankTimes, fillBlankTimes, periodOf } from '../../../core/episodes/joining';
import type { Task } from '../../../core/task';
import type { StoredRow } from '../../../io/storage/records/recorded';
import type { SeriesRecord } from '../../../io/storage/records/series';
import { followAdded, followWhole } from '../following';
import { joinPieces, numbersByTime, type Batch } from './batch';
import type { Route } from './routes';
import { inUnits } from './units';
import { answerRecords, readAnswers } from '../recorded';
import type { SeriesWrite } from '../writing';
import type { Workspace } from '../../workspace';

/**
 * Episodes of which none has a time take the last stored one. On a watched series they take the
 * present, since snoozes and cooldowns would never end if its time stood still.
 */
export function batchOf({ now }: Workspace, route: Route, emaWeight?: number): Batch {
  const { filling, stored, units } = route;
  const pieces = route.pieces.map((piece) => inUnits(piece, units));
  const last = stored?.times?.last;
  const otherwise = stored?.watchedFrom === undefined ? last : Math.max(now(), last ?? -Infinity);
  return joinPieces(pieces, { filling, otherwise, emaWeight });
}

/** Loads a series' end: from before the time `from` or, without one, its last `count` episodes. */
export async function loadFrom(
  { cache }: Workspace,
  series: SeriesRecord,
  from: number | undefined,
  count: number,
): Promise<Episodes> {
  const end = await cache.loadEnd(series.id, ({ episodes }) =>
    from === undefined ? episodes.length >= count : !(valueAt(episodes, TIME, 0)! >= from),
  );
  return end.episodes;
}

/** Whether `added` begin before the end of the stored episodes, and so must be merged with them. */
export function startsEarlier(added: Episodes, storedEnd: Episodes): boolean {
  return (periodOf(added)?.first ?? Infinity) < (latestValue(storedEnd, TIME) ?? -Infinity);
}

/** Sorts `joined` by time, and with it all the answers, from which the series learns anew. */
async function planMerge(
  { store }: Workspace,
  series: SeriesRecord,
  joined: Episodes,
  added: StoredRow[],
  task: Task,
): Promise<SeriesWrite> {
  const numbers = numbersByTime(joined);
  const write: SeriesWrite = {
    series,
    episodes: sortByTime(joined),
    replace: true,
    numbers: numbers.subarray(0, series.length),
  };
  const replaced = answerRecords(store, series.id);
  if (replaced.length === 0 && added.length === 0) return write;
  const stored = await readAnswers(store, replaced);
  const rows = [...stored, ...added]
    .map((row) => ({ ...row, episode: numbers[row.episode - 1]! }))
    .sort((a, b) => a.episode - b.episode);
  const isAccepted = store.get('learnt', series.id)?.isAccepted;
  const acceptedAfter = isAccepted ? numbers[stored.at(-1)!.episode - 1] : undefined;
  const learnt = await followWhole(write.episodes, rows, task, acceptedAfter);
  return { ...write, ...learnt, answers: { rows, replaced } };
}

/**
 * The stored chunks that a merge leaves whole, so that it writes, and keeps for an undo, only those
 * among which the new episodes fall. The last is always written anew: its id marks a series' version.
 */
function untouchedChunks(
  { chunks }: SeriesRecord,
  stored: Episodes,
  added: Episodes,
): SeriesWrite['untouched'] {
  const countBefore = (index: number): number => {
    const time = valueAt(stored, TIME, index)!;
    return spanOf(added, 'time', { from: time, to: time }).start;
  };
  let end = 0;
  return chunks.slice(0, -1).flatMap((ref) => {
    const start = end;
    end += ref.length;
    const shift = countBefore(start);
    return shift === countBefore(end - 1) ? [{ start: start + shift, ref }] : [];
  });
}

/** What a batch holds if it is stored as a new series. */
export type Contents = Omit<SeriesWrite, 'series'>;

export async function contentsOf(batch: Batch, task: Task): Promise<Contents> {
  const rows = batch.rowsAfter(0);
  return { ...(await followWhole(batch.episodes, rows, task)), answers: { rows, replaced: [] } };
}

export function withFilledTimes(series: SeriesRecord, count: number): SeriesRecord {
  return count > 0 ? { ...series, filledTimes: (series.filledTimes ?? 0) + count } : series;
}

/** What Waver computed for the added episodes goes on from those before. */
export async function planAppend(
  workspace: Workspace,
  series: SeriesRecord,
  added: Batch,
  task: Task,
  emaWeight?: number,
): Promise<SeriesWrite> {
  const computed = [...new Set([...series.computed, ...added.computed])];
  const labelled = withFilledTimes({ ...series, computed }, added.filledTimes);
  const overlaps = startsEarlier(added.episodes, await loadFrom(workspace, series, undefined, 1));
  const rows = added.rowsAfter(series.length);
  const continued = (before: Episodes): Episodes =>
    added.carriesEma ? continueFrom(carryAfter(before), added.episodes, emaWeight) : added.episodes;

  if (!overlaps) {
    const carried = ['ci_ema_out', 'ghost_suspect_streak'].filter(
      (name) => added.carriesEma && series.columns.includes(name),
    );
    const end = await workspace.cache.loadEnd(series.id, ({ episodes }) =>
      carried.every((name) => latestValue(episodes, name) !== undefined),
    );
    const learnt = await followAdded(workspace.store, series, continued(end.episodes), rows, task);
    return { series: labelled, ...learnt, answers: { rows, replaced: [] } };
  }
  const stored = await workspace.cache.load(series.id);
  const range = { from: -Infinity, to: periodOf(added.episodes)!.first };
  const episodes = continued(series.times ? viewOf(stored, spanOf(stored, 'time', range)) : stored);
  const write = await planMerge(workspace, labelled, concatenate([stored, episodes]), rows, task);
  const keepsValues = !write.followed && series.times && countBlankTimes(episodes) === 0;
  return keepsValues ? { ...write, untouched: untouchedChunks(series, stored, episodes) } : write;
}

/** Gives a series that has some times its time axis, by filling in the rest and sorting. */
export async function planTimeAxis(
  workspace: Workspace,
  series: SeriesRecord,
  task: Task,
): Promise<SeriesWrite> {
  const stored = await workspace.cache.load(series.id);
  if (!periodOf(stored)) throw new Error(`No episode of "${series.name}" has a time.`);
  const episodes = fillBlankTimes(stored);
  const filled = withFilledTimes(series, countBlankTimes(stored));
  if (sortByTime(episodes) === episodes) return { series: filled, episodes, replace: true };
  if (series.watchedFrom !== undefined) {
    throw new Error(
      `"${series.name}" is watched, and its episodes would have to be put in time order. Stop watching it first.`,
    );
  }
  return planMerge(workspace, filled, episodes, [], task);
}
