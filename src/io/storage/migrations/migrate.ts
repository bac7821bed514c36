import { batchesUnder, CLEAR, isDeletion, within, type Backend } from '../backend';
import { HISTORY_COLLECTIONS, indexKeysOf } from '../indexes';
import { INDEX, RECORD, recordKey, splitRecordKey, type Meta } from '../layout';
import { memoryBackend } from '../memory-backend';
import { StorageFullError } from '../quota';
import { parseRecord } from '../records';
import { WriteQueue } from '../staging';
import { toFormat3 } from './format-3';

/**
 * The step that leads to each format. A step may be cut short and run again, and the earlier release
 * may open the store in between, so it only adds. Format 2 needs none: it only allowed narrower columns.
 */
const STEPS: [format: number, step: (backend: Backend, report: OnMigration) => Promise<void>][] = [
  [3, toFormat3],
];

/** Hears the share of the work that is done, from 0 to 1. */
export type OnMigration = (fraction: number) => void;

async function rebuildIndexes(backend: Backend, report: OnMigration): Promise<void> {
  const total = await backend.count(RECORD);
  const queue = new WriteQueue(backend);
  let done = 0;
  await queue.drainAfter(async () => {
    for (const collection of HISTORY_COLLECTIONS) {
      for await (const batch of batchesUnder(backend, recordKey(collection))) {
        const keys = batch.flatMap(([key, value]) =>
          indexKeysOf(collection, splitRecordKey(key).id, parseRecord(collection, value)),
        );
        await queue.add(new Map(keys.map((key) => [key, true])));
        report((done += batch.length) / total);
      }
    }
  });
}

/**
 * Brings the records in a workspace's folder from `format` to the present one, and indexes them.
 * A change to an index therefore needs a new format number but no step.
 */
export async function migrate(
  backend: Backend,
  format: number,
  report: OnMigration = () => {},
): Promise<void> {
  const clearIndexes = (): Promise<void> => backend.write(new Map([[INDEX, CLEAR]]));
  await clearIndexes();
  const steps = STEPS.flatMap(([leadsTo, step]) => (format < leadsTo ? step : []));
  const reportPart =
    (part: number): OnMigration =>
    (fraction) =>
      report((part + fraction) / (steps.length + 1));
  report(0);
  for (const [part, step] of steps.entries()) await step(backend, reportPart(part));
  await rebuildIndexes(backend, reportPart(steps.length)).catch(async (error: unknown) => {
    await clearIndexes();
    throw error;
  });
}

/**
 * A full disk has no room for a migration, yet its owner must see the data to delete any of it.
 * The backend that this returns reads a migrated copy of the records, and takes deletions only.
 */
export async function migrateInMemory(root: Backend, { format, folder }: Meta): Promise<Backend> {
  const memory = memoryBackend();
  for await (const batch of batchesUnder(root, folder + RECORD)) await memory.write(new Map(batch));
  await migrate(within(memory, folder), format);
  const holderOf = (key = ''): Backend =>
    key.startsWith(folder + RECORD) || key.startsWith(folder + INDEX) ? memory : root;
  return {
    read: (keys) => holderOf(keys[0]).read(keys),
    keys: (prefix, scan) => holderOf(prefix).keys(prefix, scan),
    entries: (prefix, scan) => holderOf(prefix).entries(prefix, scan),
    count: (prefix, scan) => holderOf(prefix).count(prefix, scan),
    async write(writes) {
      if (![...writes.values()].every(isDeletion)) throw new StorageFullError();
      await root.write(writes);
      await memory.write(writes);
    },
  };
}
