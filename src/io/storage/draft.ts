import { BLOB, recordKey, STAGED } from './layout';
import { SCHEMAS, type Collection, type Records } from './records';

/** The changes of one transaction. Nothing is written, or seen by reads, until it commits. */
export class Draft {
  readonly writes = new Map<string, unknown>();
  /** Set this if the deletions are worth committing alone, since a full disk takes nothing else. */
  deletionsSuffice = false;

  put<C extends Collection>(collection: C, record: Records[C]): void {
    // What could not be read back must not be written.
    this.writes.set(recordKey(collection, record.id), SCHEMAS[collection].parse(record));
  }

  /** Lists the records of a collection that this draft puts. */
  written<C extends Collection>(collection: C): Records[C][] {
    const prefix = recordKey(collection, '');
    return [...this.writes].flatMap(([key, record]) =>
      record && key.startsWith(prefix) ? [record as Records[C]] : [],
    );
  }

  remove(collection: Collection, id: string): void {
    this.writes.set(recordKey(collection, id), undefined);
  }

  putBlob(id: string, value: unknown): void {
    this.writes.set(BLOB + id, value);
  }

  /** Returns a blob that this draft puts. */
  blob(id: string): unknown {
    return this.writes.get(BLOB + id);
  }

  removeBlob(id: string): void {
    this.writes.set(BLOB + id, undefined);
  }

  /** Takes back this draft's removal of a blob. */
  spareBlob(id: string): void {
    this.writes.delete(BLOB + id);
  }

  /** Removes a staged blob's marker, so that the sweep leaves the blob alone. */
  keepStaged(id: string): void {
    this.writes.set(STAGED + id, undefined);
  }
}
