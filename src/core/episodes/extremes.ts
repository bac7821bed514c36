import type { Column } from './columns';

const BLOCK = 64;

/** Positions of the first lowest and the first highest value; -1 if every value is missing. */
export interface Extremes {
  lowestAt: number;
  highestAt: number;
}

// Four numbers a block: its lowest value and where that is, then the same of its highest.
// A column never changes once it is drawn, and every zoom asks about the same blocks again.
const blocksOfColumn = new WeakMap<Column, Float64Array>();

class Search implements Extremes {
  lowest = Infinity;
  lowestAt = -1;
  highest = -Infinity;
  highestAt = -1;

  meet(lowest: number, lowestAt: number, highest: number, highestAt: number): void {
    if (lowest < this.lowest) {
      this.lowest = lowest;
      this.lowestAt = lowestAt;
    }
    if (highest > this.highest) {
      this.highest = highest;
      this.highestAt = highestAt;
    }
  }

  scan(column: Column, start: number, end: number): this {
    for (let index = start; index < end; index++) {
      const value = column[index]!;
      this.meet(value, index, value, index);
    }
    return this;
  }
}

/** From `start` up to `end`. Each whole block of a column is scanned only the first time. */
export function extremesIn(column: Column, start: number, end: number): Extremes {
  const search = new Search();
  const [first, last] = [Math.ceil(start / BLOCK), Math.floor(end / BLOCK)];
  if (first >= last) return search.scan(column, start, end);

  let blocks = blocksOfColumn.get(column);
  if (!blocks) {
    blocks = new Float64Array(4 * Math.floor(column.length / BLOCK)).fill(NaN);
    blocksOfColumn.set(column, blocks);
  }
  search.scan(column, start, first * BLOCK);
  for (let block = first, at = 4 * first; block < last; block++, at += 4) {
    if (Number.isNaN(blocks[at])) {
      const found = new Search().scan(column, block * BLOCK, (block + 1) * BLOCK);
      blocks[at] = found.lowest;
      blocks[at + 1] = found.lowestAt;
      blocks[at + 2] = found.highest;
      blocks[at + 3] = found.highestAt;
    }
    search.meet(blocks[at]!, blocks[at + 1]! | 0, blocks[at + 2]!, blocks[at + 3]! | 0);
  }
  return search.scan(column, last * BLOCK, end);
}
