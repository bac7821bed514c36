import { isLocal } from '../../core/agreement/methods';
import { scorePairs } from '../../core/agreement/pairs';
import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { characterCount } from '../../core/formats/shapes/recorded-rows';
import { samplesOf } from '../../core/formats/scoring/recorded-samples';
import { usableAnswers, type Run } from '../../core/probes/run';
import { DEFAULT_SETTINGS } from '../../core/probes/settings';
import { askedIn, MOST_POOLED } from '../../core/recorded-runs';
import { readChunks } from '../../io/storage/chunks';
import { newId } from '../../io/storage/ids';
import { unpack } from '../../io/storage/packing';
import {
  recordedBlobSchema,
  type RecordedRecord,
  type StoredRow,
} from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

const BLOB_CHARACTERS = 2 ** 19;

/** A row that is larger than a blob should be gets one to itself. */
export function* splitIntoBlobs(
  seriesId: string,
  rows: readonly StoredRow[],
): Generator<{ record: RecordedRecord; blob: StoredRow[] }> {
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    let size = characterCount(rows[start]!);
    while (end < rows.length && (size += characterCount(rows[end]!)) <= BLOB_CHARACTERS) end++;
    const [first, last] = [rows[start]!.episode, rows[end - 1]!.episode];
    yield { record: { id: newId(), seriesId, first, last }, blob: rows.slice(start, end) };
  }
}

export function answerRecords(store: Store, seriesId: string): RecordedRecord[] {
  return store
    .all('recorded')
    .filter((record) => record.seriesId === seriesId)
    .sort((a, b) => a.first - b.first);
}

export async function readAnswers(
  store: Store,
  records: readonly RecordedRecord[],
): Promise<StoredRow[]> {
  const parts: StoredRow[][] = [];
  // The blobs are read one at a time, so that other calls get their turn.
  for (const { id } of records) {
    const [blob] = await store.readBlobs([id]);
    const rows = recordedBlobSchema.safeParse(blob).data;
    if (!rows) {
      throw new Error(
        'Some imported answers cannot be read from storage. They were left as they are.',
      );
    }
    parts.push(rows);
  }
  return parts.flat();
}

/** The rows of a series, or of those `episodes` (in rising order), with one blob in memory at a time. */
export async function* eachRecorded(
  store: Store,
  seriesId: string,
  episodes?: readonly number[],
): AsyncGenerator<StoredRow> {
  let next = 0;
  for (const record of answerRecords(store, seriesId)) {
    const wanted = new Set<number>();
    while (episodes && episodes[next]! <= record.last) wanted.add(episodes[next++]!);
    if (episodes && wanted.size === 0) continue;
    for (const row of await readAnswers(store, [record]))
      if (!episodes || wanted.has(row.episode)) yield row;
  }
}

/** The imported answers of some episodes, by episode, reading only the blobs that hold them. */
export async function recordedAt(
  store: Store,
  seriesId: string,
  episodes: readonly number[],
): Promise<Map<number, StoredRow>> {
  const records = answerRecords(store, seriesId).filter(({ first, last }) =>
    episodes.some((episode) => first <= episode && episode <= last),
  );
  return new Map((await readAnswers(store, records)).map((row) => [row.episode, row]));
}

async function timeOf(
  store: Store,
  series: SeriesRecord,
  episode: number,
): Promise<number | undefined> {
  let index = episode - 1;
  for (const ref of series.chunks) {
    if (index < ref.length)
      return valueAt(unpack((await readChunks(store, series, [ref]))[0]!), TIME, index);
    index -= ref.length;
  }
  return undefined;
}

/** Scores the answers of rows that ask the same as those of one run. The last row says what was asked. */
export function scoreRows(rows: readonly StoredRow[]): Pick<Run, 'settings' | 'samples' | 'pairs'> {
  const last = rows.at(-1)!;
  const { prompt, fields, method } = last;
  const samples = rows.slice(-MOST_POOLED).flatMap(samplesOf).slice(-MOST_POOLED);
  const settings = {
    ...DEFAULT_SETTINGS,
    ...last.origin?.settings,
    ...askedIn(last),
    method,
    samples: samples.length,
  };
  // Stored scores, and the turns of the wordings, hold only for the answers of a single row.
  if (rows.length > 1) delete settings.rewordings;
  const pairs =
    (rows.length === 1 ? last.pairs : undefined) ??
    scorePairs(isLocal(method) ? method : 'answer', usableAnswers(samples), prompt, fields);
  return { settings, samples, pairs };
}

/**
 * The rows of some episodes in the shape of one run, for the result screen. Unless they are Waver's
 * own results, their latencies, temperature and token cap were not recorded and must not be shown.
 * Without a time of its own the run has that of its import.
 */
export async function recordedRun(
  store: Store,
  seriesId: string,
  ...episodes: number[]
): Promise<Run | undefined> {
  const series = store.get('series', seriesId);
  const rows: StoredRow[] = [];
  for await (const row of eachRecorded(store, seriesId, episodes)) rows.push(row);
  const episode = rows.at(-1)?.episode;
  if (!series || episode === undefined) return undefined;
  const dataset = store.get('datasets', series.datasetId);
  return {
    id: `${seriesId}/${episode}${rows.length > 1 ? `+${rows.length - 1}` : ''}`,
    time: (await timeOf(store, series, episode)) ?? dataset?.createdAt ?? 0,
    endpoint: {
      id: series.datasetId,
      name: dataset?.name ?? series.name,
      preset: 'custom',
      baseUrl: '',
      model: series.name,
      extraBody: {},
    },
    ...scoreRows(rows),
  };
}
