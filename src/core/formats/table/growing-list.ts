import type { Column } from '../../episodes/columns';

const CHUNK_BITS = 12;
const CHUNK_LENGTH = 1 << CHUNK_BITS;

type ColumnKind = new (length: number) => Column;

/** Holds numbers by position, NaN until they are set. It grows by chunks, so nothing is recopied. */
export class GrowingList {
  private chunks: (Column | undefined)[] = [];

  constructor(private readonly Kind: ColumnKind) {}

  /** The stretches that hold values, to be read or changed in place. */
  get parts(): Column[] {
    return this.chunks.filter((chunk) => chunk !== undefined);
  }

  set(index: number, value: number): void {
    const chunk = (this.chunks[index >> CHUNK_BITS] ??= new this.Kind(CHUNK_LENGTH).fill(NaN));
    chunk[index & (CHUNK_LENGTH - 1)] = value;
  }

  /** Hands over the first `length` values, and lets go of its own copy. */
  take(length: number, Kind: ColumnKind = this.Kind): Column {
    const taken = new Kind(length);
    for (let start = 0; start < length; start += CHUNK_LENGTH) {
      const chunk = this.chunks[start >> CHUNK_BITS];
      if (chunk) taken.set(chunk.subarray(0, length - start), start);
      else taken.fill(NaN, start, start + CHUNK_LENGTH);
    }
    this.chunks = [];
    return taken;
  }
}
