/**
 * A long backup must not hold the write lock, or monitors would stop. It takes what a commit can
 * change under the lock, which is little, and then reads the settled history at leisure.
 */
import type { Contents } from '../../io/storage/backup-file';
import { tailOf } from '../../io/storage/chunks';
import { isHistory, type HistoryCollection } from '../../io/storage/indexes';
import { COLLECTIONS, type Collection, type Records } from '../../io/storage/records';
import { learntBlobId } from '../../io/storage/records/changes';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';

const SUITE_RUNS_TAKEN = 100;

/** These belong to one browser, and would let a restore send, run, delete or undo unasked. */
export const NEVER_BACKED_UP: readonly Collection[] = [
  'secrets',
  'permits',
  'retention',
  'appends',
];

/** Only a chunk of episodes has a length. */
export interface BlobRef {
  id: string;
  length?: number;
}

export interface Snapshot {
  time: number;
  contents: Contents;
  /** Every resident record and, of history, the current ones. */
  records: Map<Collection, { id: string }[]>;
  /** The blobs of resident records. A run's blob is read along with the run. */
  blobs: BlobRef[];
  /** The blobs that the next run replaces, by id: last chunks, and what each series has learnt. */
  tails: Map<string, unknown>;
  suiteRunIds: Set<string>;
}

/** The blobs that a record refers to. A new kind of blob must be listed here, or backups miss it. */
export function blobsOf(collection: Collection, record: { id: string }): BlobRef[] {
  if (collection === 'series') return (record as Records['series']).chunks;
  if (collection === 'learnt') return [{ id: learntBlobId(record.id) }];
  return collection === 'runs' || collection === 'recorded' ? [{ id: record.id }] : [];
}

export async function countContents(store: Store): Promise<Contents> {
  const series = store.all('series');
  return {
    series: series.length,
    episodes: series.reduce((sum, { length }) => sum + length, 0),
    runs: await store.countRuns(),
    suites: store.all('suites').length,
    // A starter rule that was never edited has no time of saving.
    rules: store.all('rules').filter(({ deleted, savedAt }) => !deleted && savedAt !== undefined)
      .length,
    monitors: store.all('monitors').length,
    endpoints: store.all('endpoints').length,
    channels: store.all('channels').length,
  };
}

function changeableRecords(store: Store, collection: Collection): { id: string }[] {
  if (isHistory(collection)) return store.history.current(collection);
  if (collection !== 'channels') return store.all(collection);
  return store.all(collection).map((channel) => ({ ...channel, url: undefined }));
}

export function takeSnapshot({ store, now }: Workspace): Promise<Snapshot> {
  return store.transact(async () => {
    const collections = COLLECTIONS.filter((name) => !NEVER_BACKED_UP.includes(name));
    const records = new Map(collections.map((name) => [name, changeableRecords(store, name)]));
    const suiteRunIds = await store.history.ids('suiteRuns', 'time', {});
    // Any suite run that is still gaining cells is among the latest.
    const latest = suiteRunIds.slice(-SUITE_RUNS_TAKEN);
    records.set('suiteRuns', await store.history.getMany('suiteRuns', latest));
    const tailIds = store
      .all('series')
      .filter(({ datasetId }) => store.get('datasets', datasetId)?.origin === 'probe')
      .flatMap((series) => tailOf(series).map(({ id }) => id))
      .concat(store.all('learnt').map(({ id }) => learntBlobId(id)));
    const tails = await store.readBlobs(tailIds);
    return {
      time: now(),
      contents: await countContents(store),
      records,
      suiteRunIds: new Set(suiteRunIds),
      blobs: [...records].flatMap(([name, all]) => all.flatMap((one) => blobsOf(name, one))),
      tails: new Map(tailIds.map((id, index) => [id, tails[index]])),
    };
  });
}

/** The episode with which a record came into being, for the collections that have one. */
function placeOf(
  collection: HistoryCollection,
  record: { id: string },
): { seriesId: string; episode: number } | undefined {
  if (collection === 'runs') return record as Records['runs'];
  if (collection === 'notices') {
    const { seriesId, notice } = record as Records['notices'];
    return { seriesId, episode: notice.episode };
  }
  if (collection !== 'firings' && collection !== 'spells') return undefined;
  const { seriesId, from } = record as Records['firings'];
  return { seriesId, episode: from };
}

/** The records of a collection that existed at the snapshot, other than those that it holds. */
export async function* historyAt<C extends HistoryCollection>(
  store: Store,
  { records, suiteRunIds }: Snapshot,
  collection: C,
): AsyncGenerator<Records[C][]> {
  const taken = new Set(records.get(collection)!.map(({ id }) => id));
  const series = records.get('series') as Records['series'][];
  const lengths = new Map(series.map(({ id, length }) => [id, length]));
  const isNewer = (record: Records[C]): boolean => {
    if (collection === 'suiteRuns') return !suiteRunIds.has(record.id);
    const { seriesId = '', episode = 0 } = placeOf(collection, record) ?? {};
    // A record whose series cannot be read is not new, and is worth keeping.
    return episode > (lengths.get(seriesId) ?? 0) && store.get('series', seriesId) !== undefined;
  };
  for await (const batch of store.history.byId(collection)) {
    // Another tab may have added what this batch holds, so catch up before judging it.
    await store.transact(() => {});
    yield batch.filter((record) => !taken.has(record.id) && !isNewer(record));
  }
}
