import type { Task } from '../../core/task';
import { joinBackup, writeEntries, type BackupEntry } from '../../io/storage/backup-file';
import { isChunk } from '../../io/storage/chunks';
import { HISTORY_COLLECTIONS } from '../../io/storage/indexes';
import { unpack } from '../../io/storage/packing';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';
import { historyAt, takeSnapshot, type BlobRef, type Snapshot } from './snapshot';

const RECORDS_A_FRAME = 1000;
const RUNS_A_READ = 250;
/** Chunks and imported answers are about a megabyte each. */
const LARGE_BLOBS_A_READ = 8;

export interface Backup {
  file: Blob;
  createdAt: number;
  /** The number of records and blobs that could not be read, and so are not in the file. */
  leftOut: number;
}

function inBatches<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

function blobEntry({ id, length }: BlobRef, stored: unknown): BackupEntry {
  if (length === undefined) return { blob: id, value: stored };
  return isChunk(stored, length) ? { chunk: id, episodes: unpack(stored) } : { blob: id };
}

async function writeSnapshot(store: Store, snapshot: Snapshot, task: Task): Promise<Backup> {
  const recordParts: Blob[] = [];
  const blobParts: Blob[] = [];
  const counts = { runs: 0, blobs: 0, lost: 0 };
  const addRecords = (collection: string, all: readonly unknown[]): void => {
    task.signal.throwIfAborted();
    for (const records of inBatches(all, RECORDS_A_FRAME))
      recordParts.push(writeEntries([{ collection, records }]));
  };
  const addBlobs = async (all: readonly BlobRef[], size: number): Promise<void> => {
    for (const refs of inBatches(all, size)) {
      task.signal.throwIfAborted();
      const fraction = counts.blobs / (snapshot.blobs.length + snapshot.contents.runs);
      task.report({ label: 'Backing up', fraction });
      const stored = await store.readBlobs(refs.map(({ id }) => id));
      const entries = refs.map((ref, at) =>
        blobEntry(ref, snapshot.tails.get(ref.id) ?? stored[at]),
      );
      counts.lost += entries.filter((entry) => 'blob' in entry && !entry.value).length;
      counts.blobs += refs.length;
      blobParts.push(writeEntries(entries));
    }
  };

  for (const [collection, records] of snapshot.records) addRecords(collection, records);
  await addBlobs(snapshot.blobs, LARGE_BLOBS_A_READ);
  for (const collection of HISTORY_COLLECTIONS) {
    for await (const records of historyAt(store, snapshot, collection)) {
      addRecords(collection, records);
      if (collection !== 'runs') continue;
      counts.runs += records.length;
      await addBlobs(records, RUNS_A_READ);
    }
  }
  task.signal.throwIfAborted();
  const createdAt = snapshot.time;
  const leftOut = counts.lost + store.unreadable.size;
  const head = { createdAt, contents: { ...snapshot.contents, runs: counts.runs }, leftOut };
  return { file: joinBackup(head, [...recordParts, ...blobParts]), createdAt, leftOut };
}

/** The backup holds the workspace as it stood at the start, while monitors go on adding to it. */
export function writeBackup(workspace: Workspace, task: Task): Promise<Backup> {
  const { store } = workspace;
  return store.bulk(async () => writeSnapshot(store, await takeSnapshot(workspace), task));
}
