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
import type { StoredRow } from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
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

/** The answers of `joined` once it is sorted. Blobs that lie before the first move are left alone. */
async function mergeAnswers(
  { store }: Workspace,
  seriesId: string,
  joined: Episodes,
  added: StoredRow[],
): Promise<SeriesWrite['answers']> {
  const records = answerRecords(store, seriesId);
  if (records.length === 0 && added.length === 0) return undefined;
  const numbers = numbersByTime(joined);
  const unmoved = numbers.findIndex((number, index) => number !== index + 1);
  const replaced = records.filter(({ last }) => last > unmoved);
  const rows = [...(await readAnswers(store, replaced)), ...added]
    .map((row) => ({ ...row, episode: numbers[row.episode - 1]! }))
    .sort((a, b) => a.episode - b.episode);
  return { rows, replaced };
}

export function planNew(series: SeriesRecord, read: ReadSeries): SeriesWrite {
  return {
    series,
    episodes: read.episodes,
    answers: { rows: numberedAnswers(read, 0), replaced: [] },
  };
}

/** Stored values never change. What Waver computed for the added ones goes on from those before. */
export async function planAppend(
  workspace: Workspace,
  series: SeriesRecord,
  added: ReadSeries,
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
  if (!overlaps) return { series: labelled, episodes, answers: { rows, replaced: [] } };
  const joined = concatenate([stored, episodes]);
  const answers = await mergeAnswers(workspace, series.id, joined, rows);
  return { series: labelled, episodes: sortByTime(joined), replace: true, answers };
}
