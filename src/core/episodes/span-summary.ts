import type { Column } from './columns';

const BLOCK = 64;
const NUMBERS_A_BLOCK = 6;

// A column never changes once it is drawn, and every zoom asks about the same blocks again.
const blocksOfColumn = new WeakMap<Column, Float64Array>();

/** Of the values that are not missing. A position is the first of its value, or -1 if there is none. */
export class SpanSummary {
  lowest = Infinity;
  lowestAt = -1;
  highest = -Infinity;
  highestAt = -1;
  sum = 0;
  count = 0;

  /** From `start` up to `end`. Each whole block of a column is scanned only the first time. */
  static of(column: Column, start: number, end: number): SpanSummary {
    const summary = new SpanSummary();
    const [first, last] = [Math.ceil(start / BLOCK), Math.floor(end / BLOCK)];
    if (first >= last) return summary.scan(column, start, end);

    let blocks = blocksOfColumn.get(column);
    if (!blocks) {
      blocks = new Float64Array(NUMBERS_A_BLOCK * Math.floor(column.length / BLOCK)).fill(NaN);
      blocksOfColumn.set(column, blocks);
    }
    summary.scan(column, start, first * BLOCK);
    for (let block = first; block < last; block++) {
      const at = NUMBERS_A_BLOCK * block;
      if (Number.isNaN(blocks[at]))
        new SpanSummary().scan(column, block * BLOCK, (block + 1) * BLOCK).store(blocks, at);
      summary.meet(blocks[at]!, blocks[at + 1]! | 0, blocks[at + 2]!, blocks[at + 3]! | 0);
      summary.sum += blocks[at + 4]!;
      summary.count += blocks[at + 5]! | 0;
    }
    return summary.scan(column, last * BLOCK, end);
  }

  private store(blocks: Float64Array, at: number): void {
    blocks[at] = this.lowest;
    blocks[at + 1] = this.lowestAt;
    blocks[at + 2] = this.highest;
    blocks[at + 3] = this.highestAt;
    blocks[at + 4] = this.sum;
    blocks[at + 5] = this.count;
  }

  private meet(lowest: number, lowestAt: number, highest: number, highestAt: number): void {
    if (lowest < this.lowest) {
      this.lowest = lowest;
      this.lowestAt = lowestAt;
    }
    if (highest > this.highest) {
      this.highest = highest;
      this.highestAt = highestAt;
    }
  }

  private scan(column: Column, start: number, end: number): this {
    for (let index = start; index < end; index++) {
      const value = column[index]!;
      if (Number.isNaN(value)) continue;
      this.meet(value, index, value, index);
      this.sum += value;
      this.count++;
    }
    return this;
  }
}
