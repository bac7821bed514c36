import { LAST_CHARACTER, type Backend } from './backend';
import { History } from './history';
import { HISTORY_COLLECTIONS, isHistory, type ResidentCollection } from './indexes';
import { ASIDE, RECORD, recordKey, splitRecordKey } from './layout';
import { isCollection, parseRecord, type Records } from './records';

/** The ranges of record keys that lie between the collections of history. */
function residentRanges(): { from: string; to: string }[] {
  const starts = HISTORY_COLLECTIONS.map((name) => recordKey(name).slice(RECORD.length)).sort();
  return [...starts, LAST_CHARACTER].map((to, index) => ({
    from: index === 0 ? '' : starts[index - 1] + LAST_CHARACTER,
    to,
  }));
}

/** What one tab has in memory of a workspace: every record but history, which it reads on demand. */
export class LoadedRecords {
  /** The keys under which unreadable records were put when a new record needed their place. */
  aside: string[] = [];
  readonly #collections = new Map<string, Map<string, unknown>>();

  private constructor(
    readonly history: History,
    /** The keys of the records that could not be read. They stay in storage as they are. */
    readonly unreadable: Set<string>,
  ) {}

  static async load(backend: Backend): Promise<LoadedRecords> {
    const unreadable = new Set<string>();
    const [history, aside, ...parts] = await Promise.all([
      History.open(backend, unreadable),
      backend.keys(ASIDE),
      ...residentRanges().map((range) => backend.entries(RECORD, range)),
    ]);
    const loaded = new LoadedRecords(history, unreadable);
    loaded.aside = aside;
    for (const [key, value] of parts.flat()) loaded.remember(key, value);
    return loaded;
  }

  of<C extends ResidentCollection>(collection: C): ReadonlyMap<string, Records[C]> | undefined {
    return this.#collections.get(collection) as Map<string, Records[C]> | undefined;
  }

  /** Takes in the stored value of a record key, which is undefined if it was deleted. */
  remember(key: string, value: unknown): void {
    const { collection, id } = splitRecordKey(key);
    if (isHistory(collection)) return this.history.remember(collection, id, value);
    const records = this.#collections.get(collection) ?? new Map<string, unknown>();
    this.#collections.set(collection, records);
    const record = isCollection(collection) ? parseRecord(collection, value) : undefined;
    if (record) records.set(id, record);
    else records.delete(id);
    if (record || value === undefined) this.unreadable.delete(key);
    else this.unreadable.add(key);
  }
}
