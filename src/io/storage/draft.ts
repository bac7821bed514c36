import { BLOB, recordKey, STAGED } from './layout';
import { SCHEMAS, type Collection, type Records } from './records';

/** The changes of one transaction. Nothing is written, or seen by reads, until it commits. */
export class Draft {
  readonly writes = new Map<string, unknown>();
  /** Whether an unreadable record in the way of a write is moved aside, rather than lost. */
  sparesUnreadable = true;

  put<C extends Collection>(collection: C, record: Records[C]): void {
    // What could not be read back must not be written.
    this.writes.set(recordKey(collection, record.id), SCHEMAS[collection].parse(record));
  }

  remove(collection: Collection, id: string): void {
    this.writes.set(recordKey(collection, id), undefined);
  }

  putBlob(id: string, value: unknown): void {
    this.writes.set(BLOB + id, value);
  }

  removeBlob(id: string): void {
    this.writes.set(BLOB + id, undefined);
  }

  /** Saves a staged blob from the sweep. */
  keepStaged(id: string): void {
    this.writes.set(STAGED + id, undefined);
  }
}
