import type { Backend, Writes } from './backend';
import { Draft } from './draft';
import {
  ASIDE,
  BLOB,
  FORMAT_VERSION,
  META_KEY,
  metaSchema,
  RECORD,
  splitRecordKey,
  STAGED,
  type Meta,
} from './layout';
import { isCollection, SCHEMAS, type Collection, type Records } from './records';
import { discardStaged, Staging, type Stage } from './staging';
import type { Tabs } from './tabs';

const COMMITS_REMEMBERED = 32;
const EMPTY: Meta = { format: FORMAT_VERSION, revision: 0, recent: [] };

export class NewerFormatError extends Error {
  constructor() {
    super('A newer version of Waver wrote the data in this browser. Update Waver to open it.');
  }
}

class StorageFullError extends Error {
  constructor(cause: unknown) {
    super(
      'The browser has no room left, so this was not saved. Delete a dataset or free disk space, then try again.',
      { cause },
    );
  }
}

/**
 * Records are small, validated and all held in memory. Blobs are large and read on demand.
 * Every change is one transaction, made under a lock on the latest state of every tab.
 */
export class Store {
  /** Keys of the records that could not be read. They stay in storage as they are. */
  readonly unreadable = new Set<string>();
  /** Where earlier ones were moved to, when a new record needed their key. */
  aside: string[] = [];
  /** Whether the last write failed for lack of space. */
  full = false;
  private meta: Meta | undefined;
  private readonly collections = new Map<Collection, Map<string, unknown>>();
  private readonly listeners = new Set<() => unknown>();

  private constructor(
    private readonly backend: Backend,
    private readonly tabs: Tabs,
  ) {}

  static async open(backend: Backend, tabs: Tabs): Promise<Store> {
    const store = new Store(backend, tabs);
    await store.transact(() => {});
    // A failure here shows itself at this tab's next write, which catches up first.
    tabs.onAnnouncement(() => void store.transact(() => {}).catch(() => {}));
    void store.sweep();
    return store;
  }

  get revision(): number {
    return this.meta?.revision ?? 0;
  }

  get<C extends Collection>(collection: C, id: string): Records[C] | undefined {
    return this.collections.get(collection)?.get(id) as Records[C] | undefined;
  }

  all<C extends Collection>(collection: C): Records[C][] {
    return [...(this.collections.get(collection)?.values() ?? [])] as Records[C][];
  }

  readBlobs(ids: readonly string[]): Promise<unknown[]> {
    return this.backend.read(ids.map((id) => BLOB + id));
  }

  async blobIds(): Promise<string[]> {
    return (await this.backend.keys(BLOB)).map((key) => key.slice(BLOB.length));
  }

  /** Called after any tab's commit. A transaction waits for this tab's listeners. */
  onChange(listener: () => unknown): void {
    this.listeners.add(listener);
  }

  /** Read records inside `change`: only there are they certain to be the latest. */
  async transact<T>(change: (draft: Draft) => T | Promise<T>): Promise<T> {
    const { revision, full } = this;
    try {
      return await this.tabs.exclusively('write', async () => {
        await this.catchUp();
        const draft = new Draft();
        const result = await change(draft);
        if (draft.writes.size > 0) await this.commit(draft);
        return result;
      });
    } finally {
      if (this.revision !== revision || this.full !== full) await this.notify();
    }
  }

  /**
   * For more blobs than one transaction should hold. `fill` stages them, and once all are written
   * `change` is committed. Those that no commit keeps are swept.
   */
  async staging<T>(
    fill: (stage: Stage) => Promise<T>,
    change: (draft: Draft, filled: T) => void | Promise<void>,
  ): Promise<void> {
    const staging = new Staging((writes) => this.write(writes));
    try {
      await this.tabs.sharing('staging', async () => {
        const filled = await fill(staging.stage);
        await staging.finish();
        await this.transact((draft) => change(draft, filled));
      });
    } catch (error) {
      await staging.finish().catch(() => {});
      // A smaller write may have succeeded since.
      this.full ||= error instanceof StorageFullError;
      await discardStaged(this.backend, staging.markers).catch(() => {});
      await this.notify();
      throw error;
    }
  }

  /** Deletes everything, unreadable records too. What a tab is still staging is its own to end. */
  erase(): Promise<void> {
    return this.transact(async (draft) => {
      draft.sparesUnreadable = false;
      for (const prefix of [RECORD, BLOB, ASIDE]) {
        for (const key of await this.backend.keys(prefix)) draft.writes.set(key, undefined);
      }
      for (const marker of await this.backend.keys(STAGED))
        draft.writes.delete(BLOB + marker.slice(STAGED.length));
    });
  }

  private async notify(): Promise<void> {
    await Promise.allSettled([...this.listeners].map((listener) => listener()));
  }

  private async sweep(): Promise<void> {
    const discardAll = async () => discardStaged(this.backend, await this.backend.keys(STAGED));
    // Leftovers only cost space, and the next start tries again.
    await this.tabs.ifAlone('staging', discardAll).catch(() => {});
  }

  private async catchUp(): Promise<void> {
    const [stored] = await this.backend.read([META_KEY]);
    const format = metaSchema.pick({ format: true }).safeParse(stored).data?.format;
    if (format !== undefined && format > FORMAT_VERSION) throw new NewerFormatError();
    const meta = metaSchema.safeParse(stored).data ?? EMPTY;
    const behind = this.meta ? meta.revision - this.meta.revision : Infinity;
    if (behind === 0) return;

    const isRecent = behind > 0 && behind <= meta.recent.length;
    const keys = isRecent ? meta.recent.slice(-behind).flat() : await this.backend.keys(RECORD);
    const values = await this.backend.read(keys);
    if (!isRecent) {
      this.collections.clear();
      this.unreadable.clear();
    }
    await this.takeIn(meta, keys, values, !isRecent);
  }

  private async takeIn(
    meta: Meta,
    keys: string[],
    values: unknown[],
    isAll = false,
  ): Promise<void> {
    const mayHaveMoved = isAll || this.unreadable.size > 0 || this.aside.length > 0;
    keys.forEach((key, index) => this.remember(key, values[index]));
    this.meta = meta;
    // The list is only shown, so its failure must not make a commit look failed.
    if (mayHaveMoved) this.aside = await this.backend.keys(ASIDE).catch(() => this.aside);
  }

  private remember(key: string, value: unknown): void {
    const { collection, id } = splitRecordKey(key);
    this.unreadable.delete(key);
    if (!isCollection(collection)) {
      if (value !== undefined) this.unreadable.add(key);
      return;
    }
    const records = this.collections.get(collection) ?? new Map<string, unknown>();
    this.collections.set(collection, records);
    const record = value === undefined ? undefined : SCHEMAS[collection].safeParse(value).data;
    if (record) records.set(id, record);
    else records.delete(id);
    if (!record && value !== undefined) this.unreadable.add(key);
  }

  private async commit({ writes, sparesUnreadable }: Draft): Promise<void> {
    const recordKeys = [...writes.keys()].filter((key) => key.startsWith(RECORD));
    const meta: Meta = {
      format: FORMAT_VERSION,
      revision: this.revision + 1,
      recent: [...(this.meta?.recent ?? []), recordKeys].slice(-COMMITS_REMEMBERED),
    };
    const all = new Map(writes).set(META_KEY, meta);
    for (const key of recordKeys.filter((key) => sparesUnreadable && this.unreadable.has(key))) {
      all.set(`${ASIDE}${meta.revision}/${key}`, (await this.backend.read([key]))[0]);
    }
    await this.write(all);
    await this.takeIn(
      meta,
      recordKeys,
      recordKeys.map((key) => writes.get(key)),
    );
    this.tabs.announce();
  }

  private async write(writes: Writes): Promise<void> {
    try {
      await this.backend.write(writes);
      this.full = false;
    } catch (error) {
      // The browser's own error has an empty message.
      if (!(error instanceof DOMException && error.name === 'QuotaExceededError')) throw error;
      this.full = true;
      throw new StorageFullError(error);
    }
  }
}
