import type { JsonObject } from '../../json';
import type { RowWriter, Table } from './table';

const REMEMBERED_LAYOUTS = 1000;

/** Adds objects to a table as rows. It is fastest while each has the same keys as the one before. */
export function objectWriter(table: Table): (row: JsonObject, series?: string) => void {
  const writers = new Map<string, RowWriter>();
  let keys: string[] = [];
  let write: RowWriter | undefined;
  const cells: unknown[] = [];
  return (row, series) => {
    let count = 0;
    let isSame = true;
    for (const key in row) {
      if (key !== keys[count]) isSame = false;
      cells[count++] = row[key];
    }
    if (!write || !isSame || count !== keys.length) {
      keys = Object.keys(row);
      const signature = JSON.stringify(keys);
      if (writers.size > REMEMBERED_LAYOUTS) writers.clear();
      write = writers.get(signature) ?? table.writerFor(keys);
      writers.set(signature, write);
    }
    write(cells, series);
  };
}
