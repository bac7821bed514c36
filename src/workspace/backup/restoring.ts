import { changeHold } from '../../core/probes/schedule';
import type { Task } from '../../core/task';
import type { Backend } from '../../io/storage/backend';
import { BACKUP_RECORD_FORMAT, readEntries, refusal } from '../../io/storage/backup-file';
import { Draft } from '../../io/storage/draft';
import { recordKey } from '../../io/storage/layout';
import { migrate } from '../../io/storage/migrations/migrate';
import { pack } from '../../io/storage/packing';
import { isCollection, parseRecord, type Collection, type Records } from '../../io/storage/records';
import type { ChannelRecord, Delivery } from '../../io/storage/records/notices';
import { WriteQueue } from '../../io/storage/staging';
import type { Store } from '../../io/storage/store';
import { putSchedule } from '../monitors';
import type { Workspace } from '../workspace';
import { blobsOf, NEVER_BACKED_UP } from './snapshot';

const WRITES_A_TRANSACTION = 2000;
const BYTES_A_TRANSACTION = 4 * 2 ** 20;
/** The share of the progress bar that reading the file takes. Indexing it takes the rest. */
const READING_SHARE = 0.6;

/** A delivery that had not got through stays failed in the history, and is never tried again. */
function abandoned(delivery: Delivery): Delivery {
  const { state, dueAt, restored } = delivery;
  if (restored || (dueAt === undefined && state !== 'failed')) return delivery;
  const error = `${delivery.error ?? ''} It came from a backup, so it will not be sent.`.trim();
  const isUntried = state === 'pending';
  return {
    ...delivery,
    state: isUntried ? 'failed' : state,
    dueAt: undefined,
    restored: true,
    error,
  };
}

/** Drafts one of the backup's records, such that nothing is sent or run unasked. */
function putRestored(
  { store, now }: Workspace,
  draft: Draft,
  collection: Collection,
  record: { id: string },
): void {
  draft.writes.set(recordKey(collection, record.id), record);
  if (collection === 'notices') {
    const notice = record as Records['notices'];
    // The backup's revisions belong to another store. Revision 0 sorts its notices before any new one.
    const order: [number, number] = [0, notice.storedAt];
    draft.put('notices', { ...notice, order, deliveries: notice.deliveries.map(abandoned) });
  } else if (collection === 'monitors') {
    const monitor = record as Records['monitors'];
    // Requests that were sent since the backup still count against the cap.
    const { spent } = (store.get('monitors', monitor.id) ?? monitor).schedule;
    const schedule = { ...monitor.schedule, spent, asked: undefined };
    const isPaused = schedule.hold === 'paused';
    const step = isPaused
      ? { schedule, missed: [] }
      : changeHold(schedule, 'paused', now(), 'closed');
    putSchedule(draft, monitor, step);
  }
}

/** The records for which this browser may hold a key or a URL that the backup lacks. */
interface NeedSecrets {
  endpointIds: string[];
  channels: ChannelRecord[];
}

/** Writes the backup's records and blobs as it reads them, so that its size costs little memory. */
async function copyBackup(
  workspace: Workspace,
  file: File,
  queue: WriteQueue,
  task: Task,
): Promise<NeedSecrets> {
  const found: NeedSecrets = { endpointIds: [], channels: [] };
  /** The blobs that records refer to and that have not come yet, each with its length if a chunk. */
  const awaited = new Map<string, number | undefined>();
  let [draft, draftedFrom] = [new Draft(), 0];

  for await (const { entry, fraction } of readEntries(file)) {
    if ('collection' in entry) {
      const { collection } = entry;
      if (!isCollection(collection) || NEVER_BACKED_UP.includes(collection))
        throw refusal(file, 'damaged');
      for (const value of entry.records) {
        const record = parseRecord(collection, value);
        if (!record) throw refusal(file, 'damaged');
        putRestored(workspace, draft, collection, record);
        for (const { id, length } of blobsOf(collection, record)) awaited.set(id, length);
        if (collection === 'endpoints') found.endpointIds.push(record.id);
        if (collection === 'channels') found.channels.push(record as ChannelRecord);
      }
    } else if ('chunk' in entry) {
      if (awaited.get(entry.chunk) === entry.episodes.length) awaited.delete(entry.chunk);
      draft.putBlob(entry.chunk, pack(entry.episodes));
    } else {
      awaited.delete(entry.blob);
      // Where the backup lacks a blob, the copy in this browser stays.
      draft.putBlob(entry.blob, entry.value ?? (await workspace.store.readBlobs([entry.blob]))[0]);
    }
    const bytes = (fraction - draftedFrom) * file.size;
    if (draft.writes.size < WRITES_A_TRANSACTION && bytes < BYTES_A_TRANSACTION && fraction < 1)
      continue;
    task.signal.throwIfAborted();
    task.report({ label: 'Restoring', fraction: fraction * READING_SHARE });
    await queue.add(draft.writes);
    [draft, draftedFrom] = [new Draft(), fraction];
  }
  if (awaited.size > 0) throw refusal(file, 'damaged');
  return found;
}

function carrySecretsOver(
  store: Store,
  draft: Draft,
  { endpointIds, channels }: NeedSecrets,
): void {
  for (const id of endpointIds) {
    const secrets = store.get('secrets', id);
    if (secrets) draft.put('secrets', secrets);
  }
  for (const { id, name, kind, createdAt } of channels) {
    const here = store.get('channels', id);
    const known = here?.kind === kind ? here : { url: kind === 'desktop' ? undefined : '' };
    draft.put('channels', { ...known, id, name, kind, createdAt });
  }
}

export function restoreBackup(workspace: Workspace, file: File, task: Task): Promise<void> {
  const { store } = workspace;
  const fill = async (folder: Backend): Promise<NeedSecrets> => {
    const queue = new WriteQueue(folder);
    const found = await queue.drainAfter(() => copyBackup(workspace, file, queue, task));
    await migrate(folder, BACKUP_RECORD_FORMAT, (fraction) => {
      task.signal.throwIfAborted();
      task.report({ label: 'Restoring', fraction: READING_SHARE + fraction * (1 - READING_SHARE) });
    });
    return found;
  };
  return store.replaceAll(fill, (draft, found) => {
    task.signal.throwIfAborted();
    carrySecretsOver(store, draft, found);
  });
}
