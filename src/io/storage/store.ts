import {
  CLEAR,
  deleteInSmallSteps,
  isDeletion,
  prefixWrites,
  within,
  type Backend,
  type Writes,
} from './backend';
import { planCommit, type Commit } from './commit';
import { Disk } from './disk';
import { Draft } from './draft';
import type { History } from './history';
import { newId } from './ids';
import type { ResidentCollection } from './indexes';
import {
  ASIDE,
  BLOB,
  FORMAT_VERSION,
  LOG_KEY,
  META_KEY,
  recordKey,
  RESTORED,
  STAGED,
  UNFINISHED,
  WORKSPACE_PREFIXES,
  type CommitLog,
  type Meta,
} from './layout';
import { LoadedRecords } from './loaded-records';
import type { OnMigration } from './migrations/migrate';
import { fits, StorageFullError } from './quota';
import type { Records } from './records';
import { FIRST_RULES } from './records/rules';
import { discardFolder, discardStaged, sweep, WriteQueue, type Stage } from './staging';
import type { Tabs } from './tabs';

const LOOKS_FOR_ROOM = 60;
/**
 * A blank disk's workspace has these in memory only, and they join its first commit. Opening the app
 * therefore writes nothing and needs no room.
 */
const FIRST_RECORDS = FIRST_RULES.map((rule) => [recordKey('rules', rule.id), rule] as const);

function clearing(prefixes: readonly string[]): Map<string, unknown> {
  return new Map(prefixes.map((prefix) => [prefix, CLEAR]));
}

/**
 * Records are small and validated. All are held in memory but history, which is read on demand, as
 * blobs are. Every change is one transaction, made under a lock on the latest state of every tab.
 */
export class Store {
  /** How many writes in a row, of any tab, have failed for lack of room. */
  refusals = 0;
  readonly #disk: Disk;
  readonly #tabs: Tabs;
  readonly #listeners = new Set<() => unknown>();
  #log: CommitLog = { id: '', revision: 0, recent: [] };
  #looksLeft = 0;
  #records!: LoadedRecords;

  private constructor(disk: Disk, tabs: Tabs) {
    this.#disk = disk;
    this.#tabs = tabs;
  }

  static async open(backend: Backend, tabs: Tabs, onMigration?: OnMigration): Promise<Store> {
    const store = new Store(new Disk(backend, onMigration), tabs);
    await store.transact(() => {});
    tabs.onAnnouncement(({ full, afresh }) => {
      if (afresh) store.#disk.startOver();
      // A failure here shows itself at this tab's next write, which catches up first.
      store.transact(() => store.#noteWrite(full)).catch(() => {});
    });
    // Leftovers only cost space, and the next start tries again.
    tabs.ifAlone('staging', () => sweep(store.#disk.raw, store.folder)).catch(() => {});
    return store;
  }

  /** A number that grows with every change. */
  get revision(): number {
    return this.#log.revision;
  }

  /** Names the workspace. It changes when a restore puts another in its place. */
  get folder(): string {
    return this.#disk.folder;
  }

  get full(): boolean {
    return this.refusals > 0;
  }

  /** Keep the result for the length of one piece of work: a reload of the records replaces it. */
  get history(): History {
    return this.#records.history;
  }

  /** The keys of the records that were found to be unreadable. They stay in storage as they are. */
  get unreadable(): ReadonlySet<string> {
    return this.#records.unreadable;
  }

  get aside(): readonly string[] {
    return this.#records.aside;
  }

  /** Whether the disk still holds an earlier format, for lack of room to migrate it. */
  get awaitsMigration(): boolean {
    return this.#disk.awaitsMigration;
  }

  get<C extends ResidentCollection>(collection: C, id: string): Records[C] | undefined {
    return this.#records.of(collection)?.get(id);
  }

  all<C extends ResidentCollection>(collection: C): Records[C][] {
    return [...(this.#records.of(collection)?.values() ?? [])];
  }

  readBlobs(ids: readonly string[]): Promise<unknown[]> {
    return this.#disk.workspace.read(ids.map((id) => BLOB + id));
  }

  async countRuns(): Promise<number> {
    return this.#log.runs ?? this.history.count('runs', 'time');
  }

  /** Calls the listener after any tab's commit. A transaction waits for this tab's listeners. */
  onChange(listener: () => unknown): void {
    this.#listeners.add(listener);
  }

  /** Read records inside `change`: only there are they certain to be the latest. */
  transact<T>(change: (draft: Draft) => T | Promise<T>): Promise<T> {
    return this.#locked(async () => {
      const draft = new Draft();
      const result = await change(draft);
      if (draft.writes.size > 0) await this.#commit(draft);
      return result;
    });
  }

  /**
   * Runs work that deletes or replaces stored data, or that reads all of it, one at a time across
   * tabs. Work that only adds, such as a monitor's, goes on meanwhile.
   */
  async bulk<T>(work: () => Promise<T>): Promise<T> {
    const result = await this.#tabs.exclusively('bulk', work);
    if (this.awaitsMigration) {
      this.#disk.startOver();
      await this.transact(() => {});
    }
    return result;
  }

  /**
   * Stores more blobs than one transaction should hold. `fill` stages them, and once all are
   * written `change` is committed. The blobs that no commit keeps are swept.
   */
  staging<T>(
    fill: (stage: Stage) => Promise<T>,
    change: (draft: Draft, filled: T) => void | Promise<void>,
  ): Promise<void> {
    const backend = within(this.#disk.raw, this.folder);
    const queue = new WriteQueue(backend);
    const markers: string[] = [];
    const stage: Stage = (id, value) => {
      markers.push(STAGED + id);
      return queue.add(new Map([[BLOB + id, value]]).set(STAGED + id, true));
    };
    const work = async (): Promise<void> => {
      const filled = await queue.drainAfter(() => fill(stage));
      await this.transact(async (draft) => {
        if ((await this.#disk.workspace.read(markers)).includes(undefined))
          throw new Error('Everything was deleted or restored meanwhile. Nothing was saved.');
        await change(draft, filled);
      });
    };
    return this.#writeAhead(work, () => discardStaged(backend, markers));
  }

  /**
   * Puts another workspace in the place of this one, whole or not at all. `fill` writes it into a new
   * folder, `finish` may carry over records that are not history, and one small write switches over.
   */
  replaceAll<T>(
    fill: (folder: Backend) => Promise<T>,
    finish: (draft: Draft, filled: T) => void,
  ): Promise<void> {
    const folder = `${RESTORED}${newId()}/`;
    const switchOver = async (filled: T): Promise<void> => {
      const draft = new Draft();
      finish(draft, filled);
      // No backup holds what cannot be read, so it moves along.
      for (const key of [...this.unreadable, ...this.aside]) {
        const [value] = await this.#disk.workspace.read([key]);
        draft.writes.set(key.startsWith(ASIDE) ? key : `${ASIDE}${this.revision}/${key}`, value);
      }
      await this.#startAfresh(
        [
          ...prefixWrites(this.folder, clearing(WORKSPACE_PREFIXES)),
          ...prefixWrites(folder, draft.writes),
          [UNFINISHED + folder, undefined],
        ],
        folder,
      );
    };
    const work = async (): Promise<void> => {
      await this.#disk.raw.write(new Map([[UNFINISHED + folder, true]]));
      const filled = await fill(within(this.#disk.raw, folder));
      await this.#locked(() => switchOver(filled));
    };
    const discard = async (): Promise<void> => {
      const [isUnfinished] = await this.#disk.raw.read([UNFINISHED + folder]);
      if (isUnfinished) await discardFolder(this.#disk.raw, folder);
    };
    return this.bulk(() => this.#writeAhead(work, discard));
  }

  /** Deletes everything, unreadable records too. It needs no room. */
  erase(): Promise<void> {
    const eraseAll = async (): Promise<void> => {
      const { raw } = this.#disk;
      // Without a log, other tabs notice the deletions even if this one closes half-way.
      await raw.write(new Map([[LOG_KEY, undefined]]));
      for (const prefix of WORKSPACE_PREFIXES) await deleteInSmallSteps(raw, this.folder + prefix);
      await this.#startAfresh(clearing([...WORKSPACE_PREFIXES, RESTORED, UNFINISHED]), null);
    };
    return this.bulk(() => this.#locked(eraseAll));
  }

  /** Call this every second or so. Room comes a while after deleting, and this finds out that it has. */
  async lookForRoom(): Promise<void> {
    if (!this.full || this.#looksLeft <= 0) return;
    this.#looksLeft--;
    await this.#locked(() => this.#commit(new Draft())).catch(() => {});
  }

  async #locked<T>(work: () => Promise<T>): Promise<T> {
    const { revision, refusals } = this;
    try {
      return await this.#tabs.exclusively('write', async () => {
        await this.#catchUp();
        return work();
      });
    } catch (error) {
      if (error instanceof StorageFullError) this.#announce(true);
      throw error;
    } finally {
      if (this.revision !== revision || this.refusals !== refusals) await this.#notify();
    }
  }

  async #writeAhead(work: () => Promise<void>, discard: () => Promise<void>): Promise<void> {
    try {
      await this.#tabs.sharing('staging', work);
    } catch (error) {
      await discard().catch(() => {});
      if (error instanceof StorageFullError) this.#announce(true);
      await this.#notify();
      throw error;
    }
  }

  #noteWrite(full: boolean): void {
    this.refusals = full ? this.refusals + 1 : 0;
    if (!full) this.#looksLeft = 0;
  }

  #announce(full: boolean, afresh?: true): void {
    this.#noteWrite(full);
    this.#tabs.announce({ full, afresh });
  }

  async #notify(): Promise<void> {
    await Promise.allSettled([...this.#listeners].map((listener) => listener()));
  }

  async #catchUp(): Promise<void> {
    const found = await this.#disk.look();
    if (found.state === 'just-migrated') return this.#startAfresh([]);
    if (found.state === 'no-room-to-migrate') this.#noteWrite(true);
    if (found.state === 'empty') {
      // A store that nothing has been written to is at revision 0 in every tab.
      if (this.#log.id && this.revision === 0) return;
      return this.#reload({ id: newId(), revision: 0, recent: [] });
    }
    const log = 'log' in found ? found.log : undefined;
    const behind = log?.id === this.#log.id ? log.revision - this.revision : Infinity;
    if (behind === 0) return;
    if (!log || behind < 0 || behind > log.recent.length) return this.#reload(log);
    const keys = log.recent.slice(-behind).flat();
    await this.#takeIn(log, keys, await this.#disk.workspace.read(keys));
  }

  /** Without a log, one is begun. Its revision comes from the clock, so as to follow the lost one's. */
  async #reload(log?: CommitLog): Promise<void> {
    this.#records = await LoadedRecords.load(this.#disk.workspace);
    if (this.#disk.isBlank)
      for (const [key, value] of FIRST_RECORDS) this.#records.remember(key, value);
    const revision = Math.max(this.revision + 1, Date.now());
    this.#log = log ?? { id: newId(), revision, recent: [] };
  }

  async #takeIn(log: CommitLog, keys: string[], values: unknown[]): Promise<void> {
    const records = this.#records;
    const mayHaveMoved = keys.some((key) => records.unreadable.has(key));
    keys.forEach((key, index) => records.remember(key, values[index]));
    this.#log = log;
    // These reads only tidy up, so their failure must not make a commit look failed.
    if (records.history.isOvergrown) await this.#reload(log).catch(() => {});
    if (mayHaveMoved)
      records.aside = await this.#disk.workspace.keys(ASIDE).catch(() => records.aside);
  }

  #plan(writes: Writes): Promise<Commit> {
    return planCommit(this.#disk.workspace, writes, this.#log, this.unreadable);
  }

  async #commit({ writes, deletionsSuffice }: Draft): Promise<void> {
    if (await fits(this.#writeWithLog(writes))) return this.#announce(false);
    const deletions = new Map([...writes].filter(([, value]) => isDeletion(value)));
    if (deletions.size === 0 || (deletions.size < writes.size && !deletionsSuffice))
      throw new StorageFullError();
    // An unreadable record cannot be moved aside here, and it was to be deleted.
    const planned = [...(await this.#plan(deletions)).writes].filter(([, value]) => !value);
    await this.#startAfresh(prefixWrites(this.folder, new Map(planned)));
  }

  async #writeWithLog(given: Writes): Promise<void> {
    const drafted = this.#disk.isBlank ? new Map([...FIRST_RECORDS, ...given]) : given;
    this.#log.runs ??= await this.countRuns();
    const { writes, recordKeys, log } = await this.#plan(drafted);
    const meta: Meta = { format: FORMAT_VERSION, folder: this.folder };
    await this.#disk.root.write(
      prefixWrites(this.folder, writes).set(META_KEY, meta).set(LOG_KEY, log),
    );
    this.#disk.isBlank = false;
    const values = recordKeys.map((key) => drafted.get(key));
    await this.#takeIn(log, recordKeys, values);
  }

  /** Writes without a log, so that every tab reads its records anew, and begins one if there is room. */
  async #startAfresh(writes: Iterable<[string, unknown]>, folder?: string | null): Promise<void> {
    const all = new Map(writes).set(LOG_KEY, undefined);
    await (folder === undefined ? this.#disk.root.write(all) : this.#disk.switchTo(folder, all));
    await this.#reload();
    this.#announce(!(await fits(this.#writeWithLog(new Map()))), true);
    this.#looksLeft = this.full ? LOOKS_FOR_ROOM : 0;
  }
}
