import { spanOf } from '../../core/episodes/axis';
import {
  concatenate,
  latestValue,
  sortByTime,
  valueAt,
  viewOf,
  type Episodes,
} from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { carryAfter, continueFrom } from '../../core/episodes/from-scores';
import type { ReadSeries } from '../../core/formats/types';
import type { Task } from '../../core/task';
import type { StoredRow } from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
import { followAdded, followWhole } from './following';
import { answerRecords, readAnswers } from './recorded';
import type { SeriesWrite } from './writing';
import type { Workspace } from '../workspace';

function numberedAnswers({ answers }: ReadSeries, episodesBefore: number): StoredRow[] {
  if (!answers) return [];
  const { method, rows } = answers;
  return rows.map((row, index) => ({ ...row, method, episode: episodesBefore + index + 1 }));
}

/** For each episode, the number that it has once they are sorted by time. */
function numbersByTime({ length, columns }: Episodes): Uint32Array {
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

/** Sorts `joined` by time, and with it all the answers, from which the series learns anew. */
async function planMerge(
  { store }: Workspace,
  series: SeriesRecord,
  joined: Episodes,
  added: StoredRow[],
  task: Task,
): Promise<SeriesWrite> {
  const write: SeriesWrite = { series, episodes: sortByTime(joined), replace: true };
  const replaced = answerRecords(store, series.id);
  if (replaced.length === 0 && added.length === 0) return write;
  const numbers = numbersByTime(joined);
  const stored = await readAnswers(store, replaced);
  const rows = [...stored, ...added]
    .map((row) => ({ ...row, episode: numbers[row.episode - 1]! }))
    .sort((a, b) => a.episode - b.episode);
  const isAccepted = store.get('learnt', series.id)?.isAccepted;
  const acceptedAfter = isAccepted ? numbers[stored.at(-1)!.episode - 1] : undefined;
  const learnt = await followWhole(write.episodes, rows, task, acceptedAfter);
  return { ...write, ...learnt, answers: { rows, replaced } };
}

/** What a series that was read holds if it is stored as a new one. */
export type Contents = Omit<SeriesWrite, 'series'>;

export async function contentsOf(read: ReadSeries, task: Task): Promise<Contents> {
  const rows = numberedAnswers(read, 0);
  return { ...(await followWhole(read.episodes, rows, task)), answers: { rows, replaced: [] } };
}

/** What Waver computed for the added episodes goes on from those before. */
export async function planAppend(
  workspace: Workspace,
  series: SeriesRecord,
  added: ReadSeries,
  task: Task,
  emaWeight?: number,
): Promise<SeriesWrite> {
  const stored = await workspace.cache.load(series.id);
  const labelled = { ...series, computed: [...new Set([...series.computed, ...added.computed])] };
  const from = valueAt(added.episodes, TIME, 0) ?? Infinity;
  const overlaps = from < (latestValue(stored, TIME) ?? -Infinity);
  const before =
    overlaps && series.times
      ? viewOf(stored, spanOf(stored, 'time', { from: -Infinity, to: from }))
      : stored;
  const episodes = added.computed.includes('ci_ema_out')
    ? continueFrom(carryAfter(before), added.episodes, emaWeight)
    : added.episodes;
  const rows = numberedAnswers(added, stored.length);
  if (overlaps) return planMerge(workspace, labelled, concatenate([stored, episodes]), rows, task);
  const learnt = await followAdded(workspace.store, series, episodes, rows, task);
  return { series: labelled, ...learnt, answers: { rows, replaced: [] } };
}
