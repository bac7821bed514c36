import type { Column } from '../../../episodes/columns';
import { TRUTH } from '../../engine/replay';
import { firstStepFrom } from './score-steps';
import type { Bound, ComparisonOperator, Connective } from '../tree';

/** Two numbers are equal if they differ by at most this share of the larger. */
export const TOLERANCE = 1e-12;

export function areEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
}

/** A value meets the bound where `sign * value > limit`. The evaluator and the tuning share this. */
export function limitFor({ direction, inclusive, threshold }: Omit<Bound, 'subject'>): {
  sign: 1 | -1;
  limit: number;
} {
  const sign = direction === 'above' ? 1 : -1;
  const slack = Math.abs(threshold) * TOLERANCE;
  return { sign, limit: sign * threshold + (inclusive ? -slack - Number.MIN_VALUE : slack) };
}

/** The lowest bit of each of four bytes. True is that bit, and unknown the one above it. */
const LOW_BITS = 0x01010101;

/** Padded, so that logic can take four episodes at a time. */
function truthColumn(length: number): Uint8Array {
  return new Uint8Array(new ArrayBuffer(Math.ceil(length / 4) * 4), 0, length);
}

/** Overwrites `left`. */
export function applyConnective(
  operator: Connective,
  left: Uint8Array,
  right: Uint8Array,
): Uint8Array {
  const lefts = new Int32Array(left.buffer);
  const rights = new Int32Array(right.buffer);
  const { length } = lefts;
  const and = operator === 'AND' ? LOW_BITS : 0;
  const or = operator === 'OR' ? LOW_BITS : 0;
  const xor = operator === 'XOR' ? LOW_BITS : 0;
  for (let at = 0; at < length; at++) {
    const a = lefts[at]!;
    const b = rights[at]!;
    const neitherFalse = (a | (a >> 1)) & (b | (b >> 1));
    const unknown = ((a | b) >> 1) & ((and & neitherFalse) | (or & ~(a | b)) | xor);
    const holds = (and & a & b) | (or & (a | b)) | (xor & (a ^ b) & ~unknown);
    lefts[at] = holds | (unknown << 1);
  }
  return left;
}

/** Overwrites `truths`. */
export function invert(truths: Uint8Array): Uint8Array {
  const words = new Int32Array(truths.buffer);
  for (let at = 0; at < words.length; at++) words[at]! ^= ~(words[at]! >> 1) & LOW_BITS;
  return truths;
}

/**
 * Where values lie above `bound`, or with a `sign` of -1 below it. It takes four at a time, and
 * branches only on gaps: a series that hovers at its bound would make any other branch a guess.
 */
function beyond(values: Column, bound: number, sign: 1 | -1): Uint8Array {
  const { length } = values;
  const truths = truthColumn(length);
  const words = new DataView(truths.buffer);
  const limit = sign * bound;
  for (let at = length - (length % 4); at < length; at++)
    truths[at] = Number.isNaN(values[at]) ? TRUTH.unknown : +(sign * values[at]! > limit);
  for (let at = 0; at + 3 < length; at += 4) {
    const a = sign * values[at]!;
    const b = sign * values[at + 1]!;
    const c = sign * values[at + 2]!;
    const d = sign * values[at + 3]!;
    let word = +(a > limit) | (+(b > limit) << 8) | (+(c > limit) << 16) | (+(d > limit) << 24);
    if (Number.isNaN(a + b + c + d))
      word |= (+(a !== a) << 1) | (+(b !== b) << 9) | (+(c !== c) << 17) | (+(d !== d) << 25);
    words.setInt32(at, word, true);
  }
  return truths;
}

const above = (values: Column, bound: number) => beyond(values, bound, 1);
const below = (values: Column, bound: number) => beyond(values, bound, -1);

/** A flag is 0 or 1. */
export function whereSet(flags: Column): Uint8Array {
  return above(flags, 0);
}

/** With `inSteps`, the values are a stored CI or EMA and the constant is a fraction. */
export function compareWithConstant(
  operator: ComparisonOperator,
  values: Column,
  constant: number,
  inSteps: boolean,
): Uint8Array {
  const bound = { threshold: constant, inclusive: false };
  const low = -limitFor({ ...bound, direction: 'below' }).limit;
  const high = limitFor({ ...bound, direction: 'above' }).limit;
  const lowest = inSteps ? firstStepFrom(low) : low;
  const highest = inSteps ? firstStepFrom(high + Number.MIN_VALUE) - 1 : high;
  const unequal = () => applyConnective('OR', below(values, lowest), above(values, highest));
  switch (operator) {
    case '>':
      return above(values, highest);
    case '<=':
      return invert(above(values, highest));
    case '<':
      return below(values, lowest);
    case '>=':
      return invert(below(values, lowest));
    case '!=':
      return unequal();
    case '=':
      return invert(unequal());
  }
}

export function compareColumns(
  operator: ComparisonOperator,
  left: Float64Array,
  right: Float64Array,
): Uint8Array {
  const ifLess = +['<', '<=', '!='].includes(operator);
  const ifEqual = +['<=', '>=', '='].includes(operator);
  const ifMore = +['>', '>=', '!='].includes(operator);
  const truths = truthColumn(left.length);
  for (let at = 0; at < left.length; at++) {
    const apart = left[at]! - right[at]!;
    const slack = TOLERANCE * Math.max(Math.abs(left[at]!), Math.abs(right[at]!));
    truths[at] =
      (ifLess & +(apart < -slack)) |
      (ifEqual & +(Math.abs(apart) <= slack)) |
      (ifMore & +(apart > slack)) |
      (+(apart !== apart) << 1);
  }
  return truths;
}
