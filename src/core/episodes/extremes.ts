import type { Column } from './columns';

const BLOCK = 64;
const UNSEEN = -2;

/** Positions of the first lowest and the first highest value; -1 if every value is missing. */
export interface Extremes {
  lowestAt: number;
  highestAt: number;
}

// A column never changes once it is drawn, and every zoom asks about the same blocks again.
const blocksOfColumn = new WeakMap<Column, Int32Array>();

class Search implements Extremes {
  lowestAt = -1;
  highestAt = -1;
  private lowest = Infinity;
  private highest = -Infinity;

  constructor(private readonly column: Column) {}

  scan(start: number, end: number): this {
    const { column } = this;
    let { lowest, highest } = this;
    for (let index = start; index < end; index++) {
      const value = column[index]!;
      if (value < lowest) {
        lowest = value;
        this.lowestAt = index;
      }
      if (value > highest) {
        highest = value;
        this.highestAt = index;
      }
    }
    this.lowest = lowest;
    this.highest = highest;
    return this;
  }
}

/** From `start` up to `end`. Each whole block of a column is scanned only the first time. */
export function extremesIn(column: Column, start: number, end: number): Extremes {
  const search = new Search(column);
  const [first, last] = [Math.ceil(start / BLOCK), Math.floor(end / BLOCK)];
  if (first >= last) return search.scan(start, end);

  let blocks = blocksOfColumn.get(column);
  if (!blocks) {
    blocks = new Int32Array(2 * Math.floor(column.length / BLOCK)).fill(UNSEEN);
    blocksOfColumn.set(column, blocks);
  }
  search.scan(start, first * BLOCK);
  for (let block = first; block < last; block++) {
    if (blocks[2 * block] === UNSEEN) {
      const found = new Search(column).scan(block * BLOCK, (block + 1) * BLOCK);
      blocks[2 * block] = found.lowestAt;
      blocks[2 * block + 1] = found.highestAt;
    }
    const lowestAt = blocks[2 * block]!;
    const highestAt = blocks[2 * block + 1]!;
    if (lowestAt >= 0) search.scan(lowestAt, lowestAt + 1);
    if (highestAt >= 0) search.scan(highestAt, highestAt + 1);
  }
  return search.scan(last * BLOCK, end);
}
