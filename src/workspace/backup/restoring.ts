import { changeHold } from '../../core/probes/schedule';
import type { Task } from '../../core/task';
import { readEntries, refusal } from '../../io/storage/backup-file';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import { pack } from '../../io/storage/packing';
import { COLLECTIONS, isCollection, SCHEMAS } from '../../io/storage/records';
import type { Collection, Records } from '../../io/storage/records';
import type { Delivery } from '../../io/storage/records/notices';
import type { Stage } from '../../io/storage/staging';
import type { Store } from '../../io/storage/store';
import { blobsOf } from './writing';
import { putSchedule } from '../monitors';
import { bySendingOrder } from '../outbox';
import type { Workspace } from '../workspace';

/** The records of a backup, as they are read. */
class Saved {
  readonly #collections = new Map<Collection, unknown[]>();

  /** Returns whether they are all valid. */
  add(collection: string, values: unknown[]): boolean {
    if (!isCollection(collection) || collection === 'secrets') return false;
    const records = this.all(collection) as unknown[];
    this.#collections.set(collection, records);
    for (const value of values) records.push(SCHEMAS[collection].safeParse(value).data);
    return !records.includes(undefined, -values.length);
  }

  all<C extends Collection>(collection: C): Records[C][] {
    return (this.#collections.get(collection) ?? []) as Records[C][];
  }
}

/** A failed delivery is settled too: entering its channel's URL would send it again. */
function settled(delivery: Delivery): Delivery {
  if (delivery.dueAt === undefined && delivery.state !== 'failed') return delivery;
  const error = `${delivery.error ?? ''} It came from a backup, so it will not be sent.`.trim();
  return { ...delivery, state: 'not-configured', dueAt: undefined, error };
}

/** Puts the backup's records in place of the store's, such that nothing is sent or run unasked. */
function replaceRecords({ store, now }: Workspace, draft: Draft, saved: Saved): void {
  for (const collection of COLLECTIONS) {
    for (const { id } of store.all(collection)) draft.remove(collection, id);
    for (const record of saved.all(collection)) draft.put(collection, record);
  }
  for (const { id } of saved.all('endpoints')) {
    const secrets = store.get('secrets', id);
    if (secrets) draft.put('secrets', secrets);
  }
  for (const channel of saved.all('channels')) {
    const here = store.get('channels', channel.id);
    const kept = here?.kind === channel.kind ? here : undefined;
    const url = channel.kind === 'desktop' ? undefined : (kept?.url ?? '');
    draft.put('channels', { ...channel, url, gone: kept?.gone });
  }
  // Their revisions were another store's. Revision 0 is before all news.
  for (const [place, record] of saved.all('notices').sort(bySendingOrder).entries()) {
    const deliveries = record.deliveries.map(settled);
    draft.put('notices', { ...record, order: [0, place], deliveries });
  }
  for (const monitor of saved.all('monitors')) {
    if (monitor.schedule.hold === 'paused') continue;
    const schedule = { ...monitor.schedule, asked: undefined };
    putSchedule(draft, monitor, changeHold(schedule, 'paused', now(), 'closed'));
  }
}

interface Incoming {
  saved: Saved;
  staged: Set<string>;
  /** Blobs that could not be staged. One that the backup lacks is undefined. */
  waiting: Map<string, unknown>;
}

async function readBackup(store: Store, file: File, stage: Stage, task: Task): Promise<Incoming> {
  const saved = new Saved();
  // Staging under a stored blob's id would overwrite it before the commit. So chunks get new ids,
  // and other such blobs, whose ids records refer to, wait in memory.
  const inUse = new Set(await store.blobIds());
  const newIds = new Map<string, string>();
  const waiting = new Map<string, unknown>();
  const lengths = new Map<string, number | undefined>();
  const staged = new Set<string>();

  for await (const { entry, fraction } of readEntries(file)) {
    task.signal.throwIfAborted();
    task.report({ label: 'Restoring', fraction });
    if ('collection' in entry) {
      if (!saved.add(entry.collection, entry.records)) throw refusal(file, 'damaged');
    } else if ('chunk' in entry) {
      const id = newId();
      newIds.set(entry.chunk, id);
      lengths.set(entry.chunk, entry.episodes.length);
      staged.add(id);
      await stage(id, pack(entry.episodes));
    } else {
      lengths.set(entry.blob, undefined);
      if (inUse.has(entry.blob) || entry.value === undefined) {
        waiting.set(entry.blob, entry.value);
        continue;
      }
      staged.add(entry.blob);
      await stage(entry.blob, entry.value);
    }
  }
  for (const { id, length } of blobsOf(saved)) {
    const isWhole = lengths.has(id) && (lengths.get(id) ?? length) === length;
    if (!isWhole) throw refusal(file, 'damaged');
  }
  for (const chunk of saved.all('series').flatMap(({ chunks }) => chunks))
    chunk.id = newIds.get(chunk.id) ?? chunk.id;
  return { saved, staged, waiting };
}

/** All or nothing: blobs are staged, and one commit swaps the old workspace for the backup's. */
export function restoreBackup(workspace: Workspace, file: File, task: Task): Promise<void> {
  const { store, tabs } = workspace;
  const swap = (draft: Draft, { saved, staged, waiting }: Incoming): void => {
    task.signal.throwIfAborted();
    for (const { id } of blobsOf(store))
      if (!staged.has(id) && !waiting.has(id)) draft.removeBlob(id);
    // Where the backup lacks a blob, the copy in this browser stays.
    for (const [id, value] of waiting) if (value !== undefined) draft.putBlob(id, value);
    // A waiting blob may still carry the mark of a restore that was cut short.
    for (const id of [...staged, ...waiting.keys()]) draft.keepStaged(id);
    replaceRecords(workspace, draft, saved);
  };
  return tabs.exclusively('restore', () =>
    store.staging((stage) => readBackup(store, file, stage, task), swap),
  );
}
