import { createStore, getMany, promisifyRequest } from 'idb-keyval';

/** As the value of a write, this deletes every key that starts with the write's key. */
export const CLEAR = Symbol('clear');

/** The new value of each key. `undefined` deletes the key. */
export type Writes = ReadonlyMap<string, unknown>;

/** Narrows a read to some of the keys under a prefix. */
export interface Scan {
  /** The first key that may be read, without the prefix. */
  from?: string;
  /** The first key that is left out, without the prefix. */
  to?: string;
  /** Reads the highest keys first. */
  backwards?: boolean;
  skip?: number;
  limit?: number;
}

/** An ordered store of keys and values. */
export interface Backend {
  read: (keys: string[]) => Promise<unknown[]>;
  keys: (prefix: string, scan?: Scan) => Promise<string[]>;
  entries: (prefix: string, scan?: Pick<Scan, 'from' | 'to' | 'limit'>) => Promise<KeyValue[]>;
  count: (prefix: string, scan?: Pick<Scan, 'from' | 'to'>) => Promise<number>;
  /** Writes all or nothing, and resolves once the transaction has completed. */
  write: (writes: Writes) => Promise<void>;
}

export type KeyValue = [key: string, value: unknown];

/** This sorts after every character that a key holds. */
export const LAST_CHARACTER = '\uffff';

const ENTRIES_A_BATCH = 1000;

export function isDeletion(value: unknown): boolean {
  return value === undefined || value === CLEAR;
}

export function isQuotaError(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

function rangeOf(prefix: string, { from = '', to = LAST_CHARACTER }: Scan = {}): IDBKeyRange {
  // IndexedDB refuses a range that ends before it starts, so a key that nothing has stands for it.
  if (from >= to) return IDBKeyRange.only(0);
  return IDBKeyRange.bound(prefix + from, prefix + to, false, true);
}

function walkKeys(store: IDBObjectStore, range: IDBKeyRange, scan: Scan): Promise<string[]> {
  const { backwards, limit = Infinity } = scan;
  let { skip = 0 } = scan;
  const keys: string[] = [];
  const request = store.openKeyCursor(range, backwards ? 'prev' : 'next');
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(request.error ?? new Error('Storage could not be read.'));
    request.onsuccess = () => {
      const cursor = request.result;
      if (cursor && skip > 0) cursor.advance(skip);
      else if (cursor && keys.push(cursor.key as string) < limit) cursor.continue();
      else resolve(keys);
      skip = 0;
    };
  });
}

/** idb-keyval rejects at a request's error, when the transaction does not yet know its cause. */
function endOf(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error('The write was aborted.'));
  });
}

/**
 * Chromium counts deleted records against the quota until it compacts its files, which it may not do
 * for days. Deleting a database, even an empty one, makes it compact some of them now.
 */
async function askForCompaction(name: string): Promise<void> {
  (await promisifyRequest(indexedDB.open(name))).close();
  await promisifyRequest(indexedDB.deleteDatabase(name));
}

export function indexedDbBackend(name: string): Backend {
  const withStore = createStore(name, 'workspace');
  return {
    read: (keys) => getMany(keys, withStore),
    keys: (prefix, scan = {}) =>
      withStore('readonly', async (store) => {
        const range = rangeOf(prefix, scan);
        if (scan.backwards || scan.skip) return walkKeys(store, range, scan);
        return (await promisifyRequest(store.getAllKeys(range, scan.limit))) as string[];
      }),
    entries: (prefix, scan = {}) =>
      withStore('readonly', async (store) => {
        const range = rangeOf(prefix, scan);
        const [keys, values] = await Promise.all([
          promisifyRequest(store.getAllKeys(range, scan.limit)),
          promisifyRequest<unknown[]>(store.getAll(range, scan.limit)),
        ]);
        return keys.map((key, index): KeyValue => [key as string, values[index]]);
      }),
    count: (prefix, scan) =>
      withStore('readonly', (store) => promisifyRequest(store.count(rangeOf(prefix, scan)))),
    write: (writes) =>
      withStore('readwrite', (store) => {
        // idb-keyval's setMany commits the earlier entries when a later one throws.
        try {
          for (const [key, value] of writes) {
            if (value === CLEAR) store.delete(rangeOf(key));
            else if (value === undefined) store.delete(key);
            else store.put(value, key);
          }
        } catch (error) {
          store.transaction.abort();
          throw error;
        }
        return endOf(store.transaction);
      }).catch((error: unknown) => {
        if (isQuotaError(error)) askForCompaction(`${name}-compaction`).catch(() => {});
        throw error;
      }),
  };
}

export function prefixWrites(prefix: string, writes: Writes): Map<string, unknown> {
  return new Map([...writes].map(([key, value]) => [prefix + key, value]));
}

/** The keys under `folder`, as a backend of their own. */
export function within(backend: Backend, folder: string): Backend {
  const bare = (key: string): string => key.slice(folder.length);
  return {
    read: (keys) => backend.read(keys.map((key) => folder + key)),
    keys: async (prefix, scan) => (await backend.keys(folder + prefix, scan)).map(bare),
    entries: async (prefix, scan) =>
      (await backend.entries(folder + prefix, scan)).map(([key, value]) => [bare(key), value]),
    count: (prefix, scan) => backend.count(folder + prefix, scan),
    write: (writes) => backend.write(prefixWrites(folder, writes)),
  };
}

/** Everything under a prefix, in batches, so that neither memory nor other readers suffer. */
export async function* batchesUnder(backend: Backend, prefix: string): AsyncGenerator<KeyValue[]> {
  for (let from = ''; ;) {
    const batch = await backend.entries(prefix, { from, limit: ENTRIES_A_BATCH });
    if (batch.length > 0) yield batch;
    if (batch.length < ENTRIES_A_BATCH) return;
    from = `${batch.at(-1)![0].slice(prefix.length)}\0`;
  }
}

/**
 * Chromium saves the old values of a large transaction in order to undo it, so a large deletion fills
 * a full disk further. Deleting this many keys at a time stays clear of that.
 */
export const KEYS_A_DELETION = 800;

export async function deleteInSmallSteps(backend: Backend, prefix: string): Promise<void> {
  for (let from = ''; ;) {
    const keys = await backend.keys(prefix, { from, limit: KEYS_A_DELETION });
    if (keys.length === 0) return;
    await backend.write(new Map(keys.map((key) => [key, undefined])));
    from = keys.at(-1)!.slice(prefix.length);
  }
}
