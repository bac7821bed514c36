import { formatList } from '../../text';
import { ReadAgain, type Pass } from '../pass';
import { quote } from '../refusal';
import { isPercentage, type NumberReader } from './numbers';
import { amountIn, measureOf, scaled, type Measure } from './units';

/**
 * Reads a metric's numbers without their unit. Units of one family, such as `ms` and `s`, are
 * converted to the smallest, which is known only after a first pass. Any other mixture is text.
 */
export class AmountReader {
  private readonly units = new Map<string, Measure>();
  /** The units of the amounts other than zero, which is the same in all of them. */
  private readonly unitsInUse = new Set<string>();
  private hasPlain = false;
  private hasText = false;
  /** Whether every plain number but zero has had a percent sign. It is unknown before the first. */
  private isInPercent?: boolean;
  /** In a column that is read as text: its first amount, the first cell unlike that, and their lead. */
  private first?: { cell: unknown; family: string };
  private odd?: { cell: unknown; place: string; line: number };
  private lead = 0;
  private multiplied?: { cell: unknown; value: number };
  private readonly target?: string | null;
  private readonly targetSize?: number;

  constructor(
    private readonly pass: Pass,
    private readonly column: string,
    private readonly numbers: NumberReader,
    private readonly takesAnyUnit: boolean,
  ) {
    this.target = pass.lateFacts.mixedUnits.get(column);
    if (this.target) this.targetSize = measureOf(this.target).size;
  }

  /** Returns NaN for a missing cell and undefined for one that is no number. */
  read(cell: unknown): number | undefined {
    const plain = this.numbers.read(cell);
    if (plain) {
      this.hasPlain = true;
      if (this.isInPercent !== false) this.isInPercent = isPercentage(cell);
    }
    if (this.target === null && !Number.isNaN(plain)) this.compare(cell);
    if (plain !== undefined || this.target === null) return plain;
    const amount = amountIn(cell, this.takesAnyUnit);
    if (amount) this.numbers.speaksForFile = false;
    const written = amount && this.numbers.read(amount.digits);
    if (!amount || written === undefined) {
      this.hasText = true;
      return undefined;
    }
    const { unit, multiplier } = amount;
    if (!this.units.has(unit)) this.units.set(unit, measureOf(unit));
    if (written !== 0) this.unitsInUse.add(unit);
    const { size } = this.units.get(unit)!;
    const value = scaled(written, multiplier * (size / (this.targetSize ?? size)));
    if (multiplier > 1) this.multiplied ??= { cell, value };
    return value;
  }

  private compare(cell: unknown): void {
    const amount = amountIn(cell, this.takesAnyUnit);
    const family = amount && measureOf(amount.unit).family;
    if (family !== undefined) this.first ??= { cell, family };
    this.lead += amount ? 1 : -1;
    if (family === undefined || family !== this.first?.family)
      this.odd ??= { cell, place: this.pass.place, line: this.pass.line };
  }

  /** Returns the unit to convert to, null if there is none, and undefined if none is needed. */
  private commonUnit(): string | null | undefined {
    if (this.units.size === 0) return undefined;
    const families = new Set([...this.units.values()].map(({ family }) => family));
    if (this.hasPlain) families.add('');
    if (this.hasText || families.size > 1) return null;
    const sizeOf = (unit: string): number => this.units.get(unit)!.size;
    const [smallest, other] = [...this.unitsInUse].sort((a, b) => sizeOf(a) - sizeOf(b));
    return other === undefined ? undefined : smallest;
  }

  private explain(): void {
    const { pass, column, target, multiplied, first, odd } = this;
    const [unit] = [...this.unitsInUse, ...this.units.keys()];
    const kept = target ?? unit ?? (this.isInPercent ? '%' : undefined);
    if (kept) pass.units.set(column, kept);
    const others = [...this.unitsInUse].filter((each) => each !== target).map(quote);
    if (target && others.length > 0)
      pass.warn(`Read ${column} in ${quote(target)}, converting from ${formatList(others)}.`);
    else if (unit) pass.warn(`Read ${column} without its unit, ${quote(unit)}.`);
    if (first && odd && this.lead > 0) {
      const mixture = `${column} is ${quote(odd.cell)}, which does not convert to the unit of ${quote(first.cell)}`;
      pass.warn(`At ${odd.place}, ${mixture}. The column was read as text.`, undefined, odd.line);
    }
    if (multiplied)
      pass.warn(`In ${column}, ${quote(multiplied.cell)} was read as ${multiplied.value}.`);
  }

  /** Reads the input again, once for all columns, if any of them mixes units. */
  static settle(readers: AmountReader[]): void {
    let isMisread = false;
    for (const reader of readers) {
      const unit = reader.target === undefined ? reader.commonUnit() : undefined;
      if (unit === undefined) continue;
      reader.pass.lateFacts.mixedUnits.set(reader.column, unit);
      isMisread = true;
    }
    if (isMisread) throw new ReadAgain();
    for (const reader of readers) reader.explain();
  }
}
