import type { Column } from '../episodes/columns';

/** Numbers by position, missing until they are set. */
export class GrowingList<Values extends Column = Column> {
  private values: Values;

  constructor(private readonly Kind: new (length: number) => Values) {
    this.values = new Kind(0);
  }

  set(index: number, value: number): void {
    if (index >= this.values.length) this.grow(Math.max(64, index * 2));
    this.values[index] = value;
  }

  clear(index: number): void {
    if (index < this.values.length) this.values[index] = NaN;
  }

  /** Hands over the first `length` values, and lets go of the rest. */
  take(length: number): Values {
    if (length > this.values.length) this.grow(length);
    const taken = this.values.slice(0, length) as Values;
    this.values = new this.Kind(0);
    return taken;
  }

  private grow(length: number): void {
    const larger = new this.Kind(length);
    larger.set(this.values);
    larger.fill(NaN, this.values.length);
    this.values = larger;
  }
}
