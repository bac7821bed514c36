import { isField } from '../../episodes/fields';
import { calculate, constantOf, OPPOSITE, ROUNDING_NOISE } from '../language/constants';
import type { Arithmetic, Tree } from '../language/tree';
import { compare, withoutNoise, type Operand } from './comparison';
import { columnNamed, selectorFor, type Context } from './selectors';
import { binary, functionCall, Inexpressible, scalar, type PromQuery } from './syntax';
import { windowQuery } from './windows';

/** Unknown is a missing sample throughout. `ago` reads the tree so many milliseconds earlier. */

function arithmetic(left: PromQuery, operator: Arithmetic, right: PromQuery): PromQuery {
  if (right.shape !== 'scalar') {
    return binary(left, operator, operator === '/' ? binary(right, '!=', scalar(0)) : right);
  }
  if (operator === '/' && Number(right.text) === 0)
    throw new Inexpressible('It always divides by zero.');
  if (left.shape !== 'scalar') return binary(left, operator, right);
  const value = calculate(operator, Number(left.text), Number(right.text));
  if (!Number.isFinite(value)) throw new Inexpressible('It holds a number that is too large.');
  return scalar(value);
}

function isDiscrete(tree: Tree, { columns }: Context): boolean {
  return (
    (tree.kind === 'name' && isField(columnNamed(tree.name, columns))) ||
    (tree.kind === 'window' && tree.name === 'count')
  );
}

/** One side of a comparison with `other`. */
function sideOf(tree: Tree, other: Tree | undefined, context: Context, ago: number): Operand {
  const needsExactZero = !(other && constantOf(other));
  return {
    query: valueOf(tree, { ...context, needsExactZero }, ago),
    discrete: isDiscrete(tree, context),
  };
}

function arithmeticOf(
  tree: Tree & { kind: 'arithmetic' },
  context: Context,
  ago: number,
): PromQuery {
  const { operator } = tree;
  const left = valueOf(tree.left, context, ago);
  const right = valueOf(
    tree.right,
    operator === '/' ? { ...context, needsExactZero: true } : context,
    ago,
  );
  const result = arithmetic(left, operator, right);
  const cancels =
    context.needsExactZero &&
    (operator === '+' || operator === '-') &&
    result.shape !== 'scalar' &&
    !(isDiscrete(tree.left, context) && isDiscrete(tree.right, context));
  return cancels
    ? withoutNoise(result, left.shape === 'scalar' ? right : left, ROUNDING_NOISE)
    : result;
}

function valueOf(tree: Tree, context: Context, ago: number): PromQuery {
  const value = (part: Tree): PromQuery => valueOf(part, context, ago);
  switch (tree.kind) {
    case 'number':
      return scalar(tree.value);
    case 'name':
      return selectorFor(tree, context, ago);
    case 'negate':
      return arithmetic(scalar(-1), '*', value(tree.operand));
    case 'abs': {
      const operand = value(tree.operand);
      return operand.shape === 'scalar'
        ? scalar(Math.abs(Number(operand.text)))
        : functionCall('abs', operand);
    }
    case 'arithmetic':
      return arithmeticOf(tree, context, ago);
    case 'comparison':
      return compare(
        sideOf(tree.left, tree.right, context, ago),
        tree.operator,
        sideOf(tree.right, tree.left, context, ago),
        true,
      );
    case 'window':
      return windowQuery(tree, context, ago, (part, earlier) => valueOf(part, context, earlier));
    case 'not':
    case 'logic': {
      const zeroWhere = (truth: boolean): PromQuery =>
        binary(where(tree, truth, context, ago), '*', scalar(0));
      return binary(binary(zeroWhere(true), '+', scalar(1)), 'or', zeroWhere(false));
    }
  }
}

/** Gives a condition on named series alone to each series that the rule covers. */
export function forEachSeries(condition: PromQuery, context: Context, ago = 0): PromQuery {
  return condition.shape === 'single' && context.anchor
    ? binary(selectorFor(context.anchor, context, ago), 'and', condition)
    : condition;
}

/** Has a sample wherever `tree` is known to be `truth`. */
export function where(tree: Tree, truth: boolean, context: Context, ago = 0): PromQuery {
  const join = (left: PromQuery, operator: 'and' | 'or', right: PromQuery): PromQuery => {
    if (left.shape === right.shape) return binary(left, operator, right);
    if (operator === 'or')
      return binary(forEachSeries(left, context, ago), 'or', forEachSeries(right, context, ago));
    return left.shape === 'each' ? binary(left, 'and', right) : binary(right, 'and', left);
  };
  if (tree.kind === 'not') return where(tree.operand, !truth, context, ago);
  if (tree.kind === 'logic') {
    const left = (is: boolean): PromQuery => where(tree.left, is, context, ago);
    const right = (is: boolean): PromQuery => where(tree.right, is, context, ago);
    if (tree.operator === 'XOR') {
      const first = join(left(true), 'and', right(!truth));
      return join(first, 'or', join(left(false), 'and', right(truth)));
    }
    return join(left(truth), (tree.operator === 'AND') === truth ? 'and' : 'or', right(truth));
  }
  const [left, operator, right] =
    tree.kind === 'comparison'
      ? [
          sideOf(tree.left, tree.right, context, ago),
          tree.operator,
          sideOf(tree.right, tree.left, context, ago),
        ]
      : [
          sideOf(tree, undefined, context, ago),
          '!=' as const,
          { query: scalar(0), discrete: true },
        ];
  return compare(left, truth ? operator : OPPOSITE[operator], right, false);
}
