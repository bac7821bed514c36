import type { Column } from '../../episodes/columns';
import { FULL_SCALE } from '../../episodes/fields';
import { TRUTH } from '../replay';
import type { Comparison, Connective } from './tree';

/** Two numbers are equal if they differ by at most this share of the larger. */
export const TOLERANCE = 1e-12;

/** The lowest bit of each of four bytes. True is that bit, and unknown the one above it. */
const LOW_BITS = 0x01010101;

/** Padded, so that logic can take four episodes at a time. */
function truthColumn(length: number): Uint8Array {
  return new Uint8Array(new ArrayBuffer(Math.ceil(length / 4) * 4), 0, length);
}

/** Overwrites `left`. */
export function connect(operator: Connective, left: Uint8Array, right: Uint8Array): Uint8Array {
  const lefts = new Int32Array(left.buffer);
  const rights = new Int32Array(right.buffer);
  const [isAnd, isOr] = [operator === 'AND', operator === 'OR'];
  for (let at = 0; at < lefts.length; at++) {
    const a = lefts[at]!;
    const b = rights[at]!;
    let unknown = ((a | b) >> 1) & LOW_BITS;
    if (isAnd) unknown &= (a | (a >> 1)) & (b | (b >> 1));
    else if (isOr) unknown &= ~(a | b);
    const holds = isAnd ? a & b : isOr ? a | b : (a ^ b) & ~unknown;
    lefts[at] = (holds & LOW_BITS) | (unknown << 1);
  }
  return left;
}

/** Overwrites `truths`. */
export function invert(truths: Uint8Array): Uint8Array {
  const words = new Int32Array(truths.buffer);
  for (let at = 0; at < words.length; at++) words[at]! ^= ~(words[at]! >> 1) & LOW_BITS;
  return truths;
}

// These loops have no branches on the data: a series that hovers at its bound would mispredict them.

function above(values: Column, bound: number): Uint8Array {
  const truths = truthColumn(values.length);
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    truths[at] = +(value > bound) | (+(value !== value) << 1);
  }
  return truths;
}

function below(values: Column, bound: number): Uint8Array {
  const truths = truthColumn(values.length);
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    truths[at] = +(value < bound) | (+(value !== value) << 1);
  }
  return truths;
}

/** Anything but 0 is true. */
export function nonZero(values: Column): Uint8Array {
  const truths = truthColumn(values.length);
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    truths[at] = +(Math.abs(value) > 0) | (+(value !== value) << 1);
  }
  return truths;
}

/** With `inSteps`, the values are a stored CI or EMA and the constant is a fraction. */
export function compareWithConstant(
  operator: Comparison,
  values: Column,
  constant: number,
  inSteps: boolean,
): Uint8Array {
  if (Number.isNaN(constant)) return truthColumn(values.length).fill(TRUTH.unknown);
  const slack = Math.abs(constant) * TOLERANCE;
  const lowest = inSteps ? Math.ceil((constant - slack) * FULL_SCALE) : constant - slack;
  const highest = inSteps ? Math.floor((constant + slack) * FULL_SCALE) : constant + slack;
  const unequal = () => connect('OR', below(values, lowest), above(values, highest));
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
  operator: Comparison,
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
