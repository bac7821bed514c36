import { batchesUnder, LAST_CHARACTER, type Backend, type Scan } from './backend';
import type { Draft } from './draft';
import {
  CURRENT,
  HISTORY_COLLECTIONS,
  idInIndexKey,
  indexingOf,
  indexPrefix,
  joinParts,
  numberInPart,
  type HistoryCollection,
  type IndexName,
  type IndexPart,
} from './indexes';
import { recordKey, splitRecordKey } from './layout';
import { parseRecord, type Records } from './records';

const RECORDS_A_READ = 1000;
const MOST_COMMITTED_HELD = 2000;
const MOST_KEPT = 20_000;

/** The records of one index whose first parts are `under`. `from` and `to` bound the next part. */
export interface Lookup extends Pick<Scan, 'backwards' | 'skip' | 'limit'> {
  under?: IndexPart[];
  from?: number;
  /** The first value that is left out. */
  to?: number;
  /** Goes on after the batch that gave this cursor. */
  after?: string;
}

export interface Batch<Item> {
  records: Item[];
  /** The cursor for the next batch. The last batch has none. */
  next?: string;
}

export type SeriesHistory = 'firings' | 'spells' | 'notices' | 'gaps';

function scanOf({ from, to, after, ...scan }: Lookup): Scan {
  const bounds: Scan = {
    ...scan,
    from: from === undefined ? '' : joinParts([from]),
    to: to === undefined ? LAST_CHARACTER : joinParts([to]),
  };
  if (after === undefined) return bounds;
  return scan.backwards ? { ...bounds, to: after } : { ...bounds, from: `${after}\0` };
}

/**
 * Reads history on demand. Two kinds of record stay in memory and follow every commit: the current
 * ones, such as open firings, and those that a view has asked to `hold`.
 */
export class History {
  readonly #backend: Backend;
  readonly #unreadable: Set<string>;
  readonly #held = new Map(HISTORY_COLLECTIONS.map((name) => [name, new Map<string, unknown>()]));
  readonly #current = new Map(
    HISTORY_COLLECTIONS.map((name) => [name, new Map<string, unknown>()]),
  );
  /** By collection and series, the time from which its records are held. */
  readonly #horizons = new Map<string, { since: number; loaded: Promise<unknown> }>();
  /** What `getKept` has read, by its key, until a commit writes that key. */
  readonly #kept = new Map<string, Promise<unknown>>();

  #committedHeld = 0;

  private constructor(backend: Backend, unreadable: Set<string>) {
    this.#backend = backend;
    this.#unreadable = unreadable;
  }

  /** The keys of records that turn out to be unreadable are added to `unreadable`. */
  static async open(backend: Backend, unreadable: Set<string>): Promise<History> {
    const history = new History(backend, unreadable);
    await Promise.all(HISTORY_COLLECTIONS.map((name) => history.#load(name, CURRENT, {})));
    return history;
  }

  /** Whether commits have added so much that it is time to let go of it all. Views then ask anew. */
  get isOvergrown(): boolean {
    return this.#committedHeld > MOST_COMMITTED_HELD;
  }

  current<C extends HistoryCollection>(collection: C): Records[C][] {
    return [...this.#current.get(collection)!.values()] as Records[C][];
  }

  getCurrent<C extends HistoryCollection>(collection: C, id: string): Records[C] | undefined {
    return this.#current.get(collection)!.get(id) as Records[C] | undefined;
  }

  /** Loads a series' records from a time on, so that `held` has them from now on. */
  async hold(collection: SeriesHistory, seriesId: string, since: number): Promise<void> {
    const key = `${collection}/${seriesId}`;
    let horizon = this.#horizons.get(key);
    if (!horizon || since < horizon.since) {
      const lookup = { under: [seriesId], from: since, to: horizon?.since };
      const loaded = Promise.all([horizon?.loaded, this.#load(collection, 'series', lookup)]);
      loaded.catch(() => this.#horizons.delete(key));
      this.#horizons.set(key, (horizon = { since, loaded }));
    }
    await horizon.loaded;
  }

  /** Everything that `hold` was asked for, and the current records, in no order. */
  held<C extends SeriesHistory>(collection: C): Records[C][] {
    return [...this.#held.get(collection)!.values()] as Records[C][];
  }

  async get<C extends HistoryCollection>(
    collection: C,
    id: string,
  ): Promise<Records[C] | undefined> {
    return (await this.getMany(collection, [id]))[0];
  }

  /** The records that exist, in the order of `ids`. */
  async getMany<C extends HistoryCollection>(
    collection: C,
    ids: readonly string[],
  ): Promise<Records[C][]> {
    const values = await this.#backend.read(ids.map((id) => recordKey(collection, id)));
    return ids.flatMap((id, index) => this.#parse(collection, id, values[index]) ?? []);
  }

  /** Works like `getMany` for a view that asks for the same records after every commit. */
  async getKept<C extends HistoryCollection>(
    collection: C,
    ids: readonly string[],
  ): Promise<Records[C][]> {
    const kept = this.#kept;
    if (kept.size > MOST_KEPT) kept.clear();
    const missing = [...new Set(ids)].filter((id) => !kept.has(recordKey(collection, id)));
    if (missing.length > 0) {
      const read = this.#backend.read(missing.map((id) => recordKey(collection, id)));
      read.catch(() => kept.clear());
      for (const [at, id] of missing.entries())
        kept.set(
          recordKey(collection, id),
          read.then((values) => this.#parse(collection, id, values[at])),
        );
    }
    const records = await Promise.all(ids.map(async (id) => kept.get(recordKey(collection, id))));
    return records.filter(Boolean) as Records[C][];
  }

  async ids<C extends HistoryCollection>(
    collection: C,
    index: IndexName<C>,
    lookup: Lookup,
  ): Promise<string[]> {
    const prefix = indexPrefix(collection, index, lookup.under);
    return (await this.#backend.keys(prefix, scanOf(lookup))).map(idInIndexKey);
  }

  /** Drafts the removal of what a lookup finds, and returns the ids. */
  async removeFound<C extends HistoryCollection>(
    draft: Draft,
    collection: C,
    index: IndexName<C>,
    lookup: Lookup,
  ): Promise<string[]> {
    const prefix = indexPrefix(collection, index, lookup.under);
    const keys = await this.#backend.keys(prefix, scanOf(lookup));
    for (const key of keys) {
      draft.remove(collection, idInIndexKey(key));
      // If the record has been lost, nothing else would delete this key, and it would be found for ever.
      draft.writes.set(key, undefined);
    }
    return keys.map(idInIndexKey);
  }

  /** The part that follows `under` in each key of an index, read without the records. */
  async numbers<C extends HistoryCollection>(
    collection: C,
    index: IndexName<C>,
    under: IndexPart[],
  ): Promise<number[]> {
    const prefix = indexPrefix(collection, index, under);
    return (await this.#backend.keys(prefix)).map((key) => numberInPart(key.slice(prefix.length)));
  }

  count<C extends HistoryCollection>(
    collection: C,
    index: IndexName<C>,
    lookup: Lookup = {},
  ): Promise<number> {
    return this.#backend.count(indexPrefix(collection, index, lookup.under), scanOf(lookup));
  }

  async find<C extends HistoryCollection>(
    collection: C,
    index: IndexName<C>,
    lookup: Lookup,
  ): Promise<Records[C][]> {
    return (await this.batch(collection, index, lookup)).records;
  }

  async batch<C extends HistoryCollection>(
    collection: C,
    index: IndexName<C>,
    lookup: Lookup,
  ): Promise<Batch<Records[C]>> {
    const prefix = indexPrefix(collection, index, lookup.under);
    const keys = await this.#backend.keys(prefix, scanOf(lookup));
    return {
      records: await this.getMany(collection, keys.map(idInIndexKey)),
      next: keys.length === lookup.limit ? keys.at(-1)!.slice(prefix.length) : undefined,
    };
  }

  /** Yields all that a lookup finds, `limit` records at a time. */
  async *batches<C extends HistoryCollection>(
    collection: C,
    index: IndexName<C>,
    lookup: Lookup,
  ): AsyncGenerator<Records[C][]> {
    let batch: Batch<Records[C]> | undefined;
    do {
      const rest = { limit: RECORDS_A_READ, ...lookup, after: batch?.next };
      batch = await this.batch(collection, index, rest);
      yield batch.records;
    } while (batch.next !== undefined);
  }

  /** The records whose ids start with `idStart`, in batches and in the order of their ids. */
  async *byId<C extends HistoryCollection>(
    collection: C,
    idStart = '',
  ): AsyncGenerator<Records[C][]> {
    for await (const batch of batchesUnder(this.#backend, recordKey(collection, idStart))) {
      yield batch.flatMap(
        ([key, value]) => this.#parse(collection, splitRecordKey(key).id, value) ?? [],
      );
    }
  }

  /** Takes in a committed value of a record, which is undefined if it was deleted. */
  remember(collection: HistoryCollection, id: string, value: unknown): void {
    const held = this.#held.get(collection)!;
    const before = held.size;
    this.#kept.delete(recordKey(collection, id));
    this.#keepIfWanted(collection, id, value);
    this.#committedHeld += held.size - before;
  }

  #keepIfWanted(collection: HistoryCollection, id: string, value: unknown): void {
    const record = this.#parse(collection, id, value);
    const { isCurrent, indexes } = indexingOf(collection);
    const isWanted = ([seriesId, time]: IndexPart[]): boolean =>
      (time as number) >= (this.#horizons.get(`${collection}/${seriesId}`)?.since ?? NaN);
    const [current, held] = [this.#current.get(collection)!, this.#held.get(collection)!];
    if (record && isCurrent?.(record)) current.set(id, record);
    else current.delete(id);
    if (record && (current.has(id) || indexes.series?.(record).some(isWanted)))
      held.set(id, record);
    else held.delete(id);
  }

  async #load(collection: HistoryCollection, index: string, lookup: Lookup): Promise<void> {
    const prefix = indexPrefix(collection, index, lookup.under);
    const ids = (await this.#backend.keys(prefix, scanOf(lookup))).map(idInIndexKey);
    const held = this.#held.get(collection)!;
    for (let start = 0; start < ids.length; start += RECORDS_A_READ) {
      const some = ids.slice(start, start + RECORDS_A_READ);
      const values = await this.#backend.read(some.map((id) => recordKey(collection, id)));
      // What is held already follows the commits, and so is at least as new as this read.
      some.forEach((id, at) => held.has(id) || this.#keepIfWanted(collection, id, values[at]));
    }
  }

  #parse<C extends HistoryCollection>(
    collection: C,
    id: string,
    value: unknown,
  ): Records[C] | undefined {
    const record = parseRecord(collection, value);
    if (record || value === undefined) this.#unreadable.delete(recordKey(collection, id));
    else this.#unreadable.add(recordKey(collection, id));
    return record;
  }
}
