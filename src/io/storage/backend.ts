import { createStore, getMany, promisifyRequest } from 'idb-keyval';

/** Keys to their new values; `undefined` deletes. */
export type Writes = ReadonlyMap<string, unknown>;

export interface Backend {
  read: (keys: string[]) => Promise<unknown[]>;
  keys: (prefix: string) => Promise<string[]>;
  /** All or nothing. Resolves once the transaction has completed. */
  write: (writes: Writes) => Promise<void>;
}

export function indexedDbBackend(name: string): Backend {
  const withStore = createStore(name, 'workspace');
  return {
    read: (keys) => getMany(keys, withStore),
    keys: (prefix) =>
      withStore('readonly', async (store) => {
        const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
        return (await promisifyRequest(store.getAllKeys(range))) as string[];
      }),
    write: (writes) =>
      withStore('readwrite', (store) => {
        // idb-keyval's setMany commits the earlier entries when a later one throws.
        try {
          for (const [key, value] of writes) {
            if (value === undefined) store.delete(key);
            else store.put(value, key);
          }
        } catch (error) {
          store.transaction.abort();
          throw error;
        }
        return promisifyRequest(store.transaction);
      }),
  };
}

/** For a browser without storage: everything works until the tab closes. */
export function memoryBackend(): Backend {
  const values = new Map<string, unknown>();
  return {
    read: (keys) => Promise.resolve(keys.map((key) => values.get(key))),
    keys: (prefix) => Promise.resolve([...values.keys()].filter((key) => key.startsWith(prefix))),
    write: (writes) => {
      for (const [key, value] of writes) {
        if (value === undefined) values.delete(key);
        else values.set(key, value);
      }
      return Promise.resolve();
    },
  };
}
