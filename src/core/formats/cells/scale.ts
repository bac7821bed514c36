import type { Column } from '../../episodes/columns';
import { FULL_SCALE } from '../../episodes/fields';
import { isPercentage, type NumberReader } from './numbers';
import { ReadAgain, type Pass } from '../pass';
import type { Place } from '../place';
import { quote, Refusal, type Expectation } from '../refusal';
import type { ImportChoices } from '../types';

type Scale = NonNullable<ImportChoices['scale']>;

const SCALES: Record<Scale, { highest: number; name: string }> = {
  q16: { highest: FULL_SCALE, name: 'whole numbers from 0 to 65535' },
  fraction: { highest: 1, name: 'fractions from 0 to 1' },
  percent: { highest: 100, name: 'percentages from 0 to 100' },
};
const WHICH = `Choose the scale: ${SCALES.q16.name}, fractions or percentages.`;

/** Rounds down, so that 45% does not exceed 45%. */
export function stepBelow(steps: number): number {
  return Math.floor(steps + 1e-9);
}

/**
 * Reads a column of scores, whose scale is known only once all are read. Until then a score is held
 * as written. One with a percent sign is converted at once, and held as `-1 - steps` to mark that.
 */
export class ScoreReader {
  /** A full name such as `ci_out` speaks for steps. A short one such as `ci` leaves the scale open. */
  heading: 'full' | 'short' | 'none' = 'none';
  private largeDecimal?: { value: number; at: Place };

  constructor(
    private readonly pass: Pass,
    private readonly column: string,
    private readonly numbers: NumberReader,
    private readonly round: (steps: number) => number,
  ) {}

  /** Whole numbers up to this need no call of `read`. */
  get highestPlain(): number {
    if (this.pass.lateFacts.mixedScale) return -1;
    return SCALES[this.pass.choices.scale ?? 'q16'].highest;
  }

  read(cell: unknown): number | Expectation {
    const value = this.numbers.read(cell);
    const signed = isPercentage(cell);
    const scale = signed ? 'percent' : this.pass.choices.scale;
    if (value === undefined || value < 0 || value > SCALES[scale ?? 'q16'].highest) {
      return scale ? SCALES[scale].name : `${SCALES.q16.name}, fractions or percentages`;
    }
    if (this.pass.lateFacts.mixedScale) this.refuseIfOdd(cell, value, signed);
    if (signed) return -1 - this.round((value / 100) * FULL_SCALE);
    if (value > 1 && !Number.isInteger(value)) {
      this.largeDecimal ??= { value, at: this.pass.mark() };
    }
    return value + 0; // Adding 0 turns -0 into 0.
  }

  private refuseIfOdd(cell: unknown, value: number, signed: boolean): void {
    const { pass } = this;
    const { column, odd, mixture } = pass.lateFacts.mixedScale!;
    const isOdd = odd === 'large' ? !signed && value > 1 : signed || value > Math.floor(value);
    if (column !== this.column || !isOdd) return;
    throw new Refusal(
      `At ${pass.place}, ${column} is ${signed ? quote(cell) : value}, so it mixes ${mixture}. Correct it, or ${WHICH.toLowerCase()}`,
      'scale',
      pass.line,
    );
  }

  /** Turns everything that `read` returned into steps, in place. */
  toSteps(lists: Column[]): void {
    const scale = this.decide(lists);
    const { highest } = SCALES[scale];
    for (const list of lists) {
      for (let index = 0; index < list.length; index++) {
        const value = list[index]!;
        if (value < 0) list[index] = -1 - value;
        else if (scale === 'q16') list[index] = Math.round(value);
        else list[index] = this.round((value / highest) * FULL_SCALE);
      }
    }
  }

  private decide(lists: Column[]): Scale {
    const { pass, column, largeDecimal } = this;
    let highest = -1;
    let decimal = 0;
    let signed = false;
    const counts = { large: 0, small: 0 };
    for (const list of lists) {
      for (let index = 0; index < list.length; index++) {
        const value = list[index]!;
        if (value > highest) highest = value;
        if (value > 1) counts.large++;
        else if (value < 0 || value > Math.floor(value)) counts.small++;
        if (value < 0) signed = true;
        else if (value > Math.floor(value) && value > decimal) decimal = value;
      }
    }
    if (pass.choices.scale) {
      if (pass.choices.scale === 'q16' && decimal) {
        pass.warn(`Decimals in ${column} were rounded to whole steps of 65535.`, 'scale');
      }
      return pass.choices.scale;
    }
    if (decimal > 1 && largeDecimal) {
      const { at, value } = largeDecimal;
      throw new Refusal(
        `At ${at.place}, ${column} is ${value}, a decimal above 1. ${WHICH}`,
        'scale',
        at.line,
      );
    }
    if (highest > 1 && (decimal || signed)) {
      const other = decimal ? `fractions such as ${decimal}` : 'percentages';
      const mixture = `${other} with numbers up to ${highest}`;
      // A second pass that stopped at no cell must not be followed by a third.
      if (pass.lateFacts.mixedScale)
        throw new Refusal(`${column} mixes ${mixture}. ${WHICH}`, 'scale');
      const odd = counts.large <= counts.small ? 'large' : 'small';
      pass.lateFacts.mixedScale = { column, odd, mixture };
      throw new ReadAgain();
    }
    if (highest >= 2 && highest <= 100) {
      const doubt = `The highest value in ${column} is ${highest}, so these may be percentages.`;
      if (this.heading === 'short') throw new Refusal(`${doubt} ${WHICH}`, 'scale');
      pass.warn(`${doubt} They were read as ${SCALES.q16.name}.`, 'scale');
    }
    const isOnlyEnds = highest === 1 && !decimal && !signed;
    const isFraction =
      decimal || (highest > 0 && signed) || (isOnlyEnds && this.heading !== 'full');
    const scale = isFraction ? 'fraction' : signed ? 'percent' : 'q16';
    if (isOnlyEnds) {
      const meaning = isFraction ? '100%' : 'one step of 65535, which is next to nothing';
      pass.warn(`${column} holds only 0 and 1, and 1 was read as ${meaning}.`, 'scale');
    }
    if (signed || highest >= 0) pass.guess('scale', `${column} was read as ${SCALES[scale].name}`);
    return scale;
  }
}
