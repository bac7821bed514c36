import type { Frame } from '../../engine/replay';
import { calculate, constantOf, limitOf } from '../constants';
import { readName } from './evaluate-names';
import { evaluateSeasonal } from './evaluate-seasons';
import {
  compareColumns,
  compareWithConstant,
  applyConnective,
  invert,
  whereSet,
} from './evaluate-truth';
import { scoresOfSteps } from './score-steps';
import { isSeasonal } from '../seasons';
import type { Arithmetic, Tree } from '../tree';
import { overWindow } from './windows';

// Every result is a new column, so whoever asked for it may overwrite it.

const NUMBER_OF_TRUTH = Float64Array.of(0, 1, NaN);

export function asNumbers(truths: Uint8Array): Float64Array {
  const numbers = new Float64Array(truths.length);
  for (let at = 0; at < truths.length; at++) numbers[at] = NUMBER_OF_TRUTH[truths[at]!]!;
  return numbers;
}

function negated(values: Float64Array): Float64Array {
  for (let at = 0; at < values.length; at++) values[at] = -values[at]!;
  return values;
}

function withoutSigns(values: Float64Array): Float64Array {
  for (let at = 0; at < values.length; at++) values[at] = Math.abs(values[at]!);
  return values;
}

/** A division by zero, or a result too large to hold, is unknown. */
function combine(operator: Arithmetic, left: Float64Array, right: Float64Array): Float64Array {
  for (let at = 0; at < left.length; at++) {
    const result = calculate(operator, left[at]!, right[at]!);
    left[at] = Number.isFinite(result) ? result : NaN;
  }
  return left;
}

/** The frame's part of an expression's values, if they are kept. They must not be written to. */
function recalled(tree: Tree, frame: Frame): Float64Array | undefined {
  const { offset, episodes, whole = frame } = frame;
  return whole.recall?.(tree)?.subarray(offset, offset + episodes.length);
}

/** One number for each episode of the frame. NaN is unknown; CI and EMA are fractions. */
export function evaluateNumber(tree: Tree, frame: Frame): Float64Array {
  const constant = constantOf(tree);
  if (constant !== undefined) return new Float64Array(frame.episodes.length).fill(constant);
  switch (tree.kind) {
    case 'name': {
      const { values, inSteps } = readName(tree, frame);
      return inSteps ? scoresOfSteps(values) : new Float64Array(values);
    }
    case 'negate':
      return negated(evaluateNumber(tree.operand, frame));
    case 'abs':
      return withoutSigns(evaluateNumber(tree.operand, frame));
    case 'arithmetic':
      return combine(
        tree.operator,
        evaluateNumber(tree.left, frame),
        evaluateNumber(tree.right, frame),
      );
    case 'window': {
      const kept = recalled(tree, frame);
      if (kept) return kept.slice();
      if (isSeasonal(tree.name))
        return evaluateSeasonal({ ...tree, name: tree.name }, frame, evaluateNumber);
      const values =
        tree.name === 'count'
          ? asNumbers(evaluateCondition(tree.operand, frame))
          : evaluateNumber(tree.operand, frame);
      return overWindow(tree.name, values, frame, tree.window);
    }
    default:
      return asNumbers(evaluateCondition(tree, frame));
  }
}

/** A bare name is compared as it is stored, which saves a copy. */
function operandOf(tree: Tree, frame: Frame): ReturnType<typeof readName> {
  if (tree.kind === 'name') return readName(tree, frame);
  return { values: recalled(tree, frame) ?? evaluateNumber(tree, frame), inSteps: false };
}

function compare(tree: Tree & { kind: 'comparison' }, frame: Frame): Uint8Array {
  const limit = limitOf(tree);
  if (!limit)
    return compareColumns(
      tree.operator,
      evaluateNumber(tree.left, frame),
      evaluateNumber(tree.right, frame),
    );
  const { values, inSteps } = operandOf(limit.subject, frame);
  return compareWithConstant(limit.operator, values, limit.value, inSteps);
}

/** One `TRUTH` for each episode of the frame. */
export function evaluateCondition(tree: Tree, frame: Frame): Uint8Array {
  switch (tree.kind) {
    case 'comparison':
      return compare(tree, frame);
    case 'logic':
      return applyConnective(
        tree.operator,
        evaluateCondition(tree.left, frame),
        evaluateCondition(tree.right, frame),
      );
    case 'not':
      return invert(evaluateCondition(tree.operand, frame));
    default:
      return whereSet(operandOf(tree, frame).values);
  }
}
