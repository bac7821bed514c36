import type { Column, Episodes } from '../../core/episodes/columns';
import { isField } from '../../core/episodes/fields';

type PackedColumn = Column | Uint8Array | Uint16Array;

/** Episodes as they are stored. Reading takes time by the byte, and most fields need one or two. */
export interface Packed {
  length: number;
  columns: Map<string, PackedColumn>;
}

/** A copy in the narrowest kind that holds every value. Only floats can hold a gap. */
function narrowed(column: Column): PackedColumn {
  let bits = 0;
  for (let index = 0; index < column.length; index++) {
    const value = column[index]!;
    if ((value & 0xffff) !== value) return column.slice();
    bits |= value;
  }
  return bits > 0xff ? new Uint16Array(column) : new Uint8Array(column);
}

/** Packing always copies, since a view would be stored with its whole buffer. */
export function pack({ length, columns }: Episodes): Packed {
  const packed = [...columns].map(
    ([name, column]) => [name, isField(name) ? narrowed(column) : column.slice()] as const,
  );
  return { length, columns: new Map(packed) };
}

export function unpack({ length, columns }: Packed): Episodes {
  const widened = [...columns].map(
    ([name, column]) =>
      [name, column.BYTES_PER_ELEMENT < 4 ? new Float32Array(column) : (column as Column)] as const,
  );
  return { length, columns: new Map(widened) };
}
