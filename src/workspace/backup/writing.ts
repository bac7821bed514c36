import type { Task } from '../../core/task';
import { joinBackup, writeEntry, type Contents } from '../../io/storage/backup-file';
import { isChunk } from '../../io/storage/chunks';
import { unpack } from '../../io/storage/packing';
import { COLLECTIONS } from '../../io/storage/records';
import type { Store } from '../../io/storage/store';
import { pacer } from '../pacing';
import type { Workspace } from '../workspace';

const RECORDS_A_FRAME = 1000;

export interface Backup {
  file: Blob;
  createdAt: number;
  /** Records and blobs that could not be read, and so are not in the file. */
  leftOut: number;
}

/** Every blob that a record refers to. Only a chunk has a length. */
export function blobsOf(records: Pick<Store, 'all'>): { id: string; length?: number }[] {
  return [
    ...records.all('series').flatMap(({ chunks }) => chunks),
    ...[...records.all('runs'), ...records.all('recorded')].map(({ id }) => ({ id })),
  ];
}

export function contentsOf(store: Store): Contents {
  const series = store.all('series');
  return {
    series: series.length,
    episodes: series.reduce((sum, { length }) => sum + length, 0),
    runs: store.all('runs').length,
    suites: store.all('suites').length,
    // Starter rules that were never edited are not stored.
    rules: store.all('rules').filter(({ deleted }) => !deleted).length,
    monitors: store.all('monitors').length,
    endpoints: store.all('endpoints').length,
    channels: store.all('channels').length,
  };
}

export function writeBackup({ store, now }: Workspace, task: Task): Promise<Backup> {
  // As a transaction, so that no tab replaces a blob between its record and its turn.
  return store.transact(async () => {
    const pause = pacer(task.signal);
    const entries: Blob[] = [];
    for (const collection of COLLECTIONS) {
      if (collection === 'secrets') continue;
      const all =
        collection === 'channels'
          ? store.all('channels').map((channel) => ({ ...channel, url: undefined }))
          : store.all(collection);
      for (let start = 0; start < all.length; start += RECORDS_A_FRAME) {
        await pause();
        const records = all.slice(start, start + RECORDS_A_FRAME);
        entries.push(writeEntry({ collection, records }));
      }
    }

    let leftOut = store.unreadable.size;
    const blobs = blobsOf(store);
    for (const [index, { id, length }] of blobs.entries()) {
      task.signal.throwIfAborted();
      task.report({ label: 'Backing up', fraction: index / blobs.length });
      const [stored] = await store.readBlobs([id]);
      if (length !== undefined && isChunk(stored, length)) {
        entries.push(writeEntry({ chunk: id, episodes: unpack(stored) }));
        continue;
      }
      const value = length === undefined ? stored : undefined;
      if (value === undefined) leftOut++;
      entries.push(writeEntry({ blob: id, value }));
    }
    task.signal.throwIfAborted();
    const createdAt = now();
    const file = joinBackup({ createdAt, contents: contentsOf(store), leftOut }, entries);
    return { file, createdAt, leftOut };
  });
}
