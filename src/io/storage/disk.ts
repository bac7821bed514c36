import { within, type Backend, type Writes } from './backend';
import {
  FORMAT_VERSION,
  LOG_KEY,
  logSchema,
  META_KEY,
  metaSchema,
  RECORD,
  RESTORED,
  UNFINISHED,
  type CommitLog,
  type Meta,
} from './layout';
import { migrate, migrateInMemory, type OnMigration } from './migrations/migrate';
import { fits, namingFullDisk } from './quota';

/** A migration that ran out of room part of the way is dear, so it is not repeated at once. */
const MIGRATION_RETRY_MS = 60_000;

export class NewerFormatError extends Error {
  constructor() {
    super('A newer version of Waver wrote the data in this browser. Update Waver to open it.');
  }
}

export type DiskState =
  | { state: 'empty' | 'just-migrated' | 'no-room-to-migrate' }
  /** The log is absent after a commit that found the disk full. */
  | { state: 'current'; log?: CommitLog };

/** Finds the workspace in the browser's storage, and brings it to the present format. */
export class Disk {
  /** The storage itself, whatever its format. */
  readonly raw: Backend;
  /** The prefix of the workspace's keys. */
  folder = '';
  /** Whether the storage holds no workspace, as before the first commit. */
  isBlank = false;
  readonly #onMigration: OnMigration | undefined;
  /** Stands in for the storage while that has no room for a migration. */
  #migratedCopy: Backend | undefined;
  #isCopyStale = false;
  #retryAt = 0;

  constructor(backend: Backend, onMigration?: OnMigration) {
    this.raw = namingFullDisk(backend);
    this.#onMigration = onMigration;
  }

  get awaitsMigration(): boolean {
    return this.#migratedCopy !== undefined;
  }

  /** All keys, in the present format. */
  get root(): Backend {
    return this.#migratedCopy ?? this.raw;
  }

  /** The keys in the workspace's folder, in the present format. */
  get workspace(): Backend {
    return within(this.root, this.folder);
  }

  /**
   * Call this after deletions: they may have made room, and a copy does not see another tab's. The
   * copy stays until the next look, since a transaction under way must not reach the earlier format.
   */
  startOver(): void {
    this.#isCopyStale = true;
    this.#retryAt = 0;
  }

  /**
   * Writes to the storage itself, and goes on in the folder that the writes make the workspace's.
   * With a folder of null they leave no workspace at all.
   */
  async switchTo(folder: string | null, writes: Writes): Promise<void> {
    const meta = folder === null ? undefined : { format: FORMAT_VERSION, folder };
    await this.raw.write(new Map(writes).set(META_KEY, meta));
    this.folder = folder ?? '';
    this.isBlank = folder === null;
    this.#migratedCopy = undefined;
  }

  /** Reads what state the storage is in, and migrates it if need be. Call it under the write lock. */
  async look(): Promise<DiskState> {
    const [storedMeta, storedLog] = await this.raw.read([META_KEY, LOG_KEY]);
    const meta = metaSchema.safeParse(storedMeta).data ?? (await this.#findWithoutMeta());
    if (meta && meta.format > FORMAT_VERSION) throw new NewerFormatError();
    this.folder = meta?.folder ?? '';
    this.isBlank = !meta;
    if (meta && meta.format < FORMAT_VERSION && !(await this.#migrate(meta, storedMeta))) {
      if (!this.#migratedCopy || this.#isCopyStale) {
        this.#isCopyStale = false;
        this.#migratedCopy = await migrateInMemory(this.raw, meta);
      }
      return { state: 'no-room-to-migrate' };
    }
    this.#migratedCopy = undefined;
    if (!meta) return { state: 'empty' };
    if (meta.format < FORMAT_VERSION) return { state: 'just-migrated' };
    return { state: 'current', log: logSchema.safeParse(storedLog).data };
  }

  /** Records whose `meta` is damaged must not pass for an empty workspace. */
  async #findWithoutMeta(): Promise<Meta | undefined> {
    for (let folder = '', from = ''; ;) {
      const [unfinished] = await this.raw.read([UNFINISHED + folder]);
      const records = await this.raw.keys(folder + RECORD, { limit: 1 });
      if (records.length > 0 && !unfinished) return { format: 1, folder };
      const [next] = await this.raw.keys(RESTORED, { from, limit: 1 });
      if (next === undefined) return undefined;
      const name = next.slice(RESTORED.length).split('/')[0]!;
      // "0" sorts right after "/", so the next look starts past this folder.
      [folder, from] = [`${RESTORED}${name}/`, `${name}0`];
    }
  }

  /** Returns whether there was room. */
  async #migrate({ format, folder }: Meta, storedMeta: unknown): Promise<boolean> {
    const writeMeta = (meta: unknown): Promise<void> => this.raw.write(new Map([[META_KEY, meta]]));
    // Rewriting `meta` as it is finds a full disk before a single record has been read.
    if (Date.now() < this.#retryAt || !(await fits(writeMeta(storedMeta)))) return false;
    const migration = migrate(within(this.raw, folder), format, this.#onMigration);
    if (await fits(migration.then(() => writeMeta({ format: FORMAT_VERSION, folder }))))
      return true;
    this.#retryAt = Date.now() + MIGRATION_RETRY_MS;
    return false;
  }
}
