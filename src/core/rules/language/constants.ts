import type { Arithmetic, ComparisonOperator, Tree } from './tree';

/** The operator that says the same with its sides exchanged. */
export const MIRRORED: Record<ComparisonOperator, ComparisonOperator> = {
  '>': '<',
  '>=': '<=',
  '<': '>',
  '<=': '>=',
  '=': '=',
  '!=': '!=',
};

export const OPPOSITE: Record<ComparisonOperator, ComparisonOperator> = {
  '>': '<=',
  '>=': '<',
  '<': '>=',
  '<=': '>',
  '=': '!=',
  '!=': '=',
};

/** The rounding errors of a few operations stay below this share of their operands. */
export const ROUNDING_NOISE = 2 ** -48;

/** Numbers that differ by rounding alone cancel, since no tolerance would help a comparison with 0. */
export function difference(left: number, right: number): number {
  const result = left - right;
  return Math.abs(result) < Math.abs(left) * ROUNDING_NOISE ? 0 : result;
}

export function calculate(operator: Arithmetic, left: number, right: number): number {
  if (operator === '+') return difference(left, -right);
  if (operator === '-') return difference(left, right);
  return operator === '*' ? left * right : left / right;
}

/** The value of arithmetic on numbers alone. */
export function constantOf(tree: Tree): number | undefined {
  if (tree.kind === 'number') return tree.value;
  if (tree.kind === 'negate' || tree.kind === 'abs') {
    const operand = constantOf(tree.operand);
    return operand && (tree.kind === 'abs' ? Math.abs(operand) : -operand);
  }
  if (tree.kind !== 'arithmetic') return undefined;
  const right = constantOf(tree.right);
  if (right === undefined) return undefined;
  const value = calculate(tree.operator, constantOf(tree.left) ?? NaN, right);
  return Number.isFinite(value) ? value : undefined;
}

/** A comparison with a constant, read with the constant on the right. */
export interface Limit {
  subject: Tree;
  operator: ComparisonOperator;
  constant: Tree;
  value: number;
}

export function limitOf(tree: Tree): Limit | undefined {
  if (tree.kind !== 'comparison') return undefined;
  const { left, right, operator } = tree;
  const [first, second] = [constantOf(left), constantOf(right)];
  if (first === undefined && second !== undefined) {
    return { subject: left, operator, constant: right, value: second };
  }
  if (first === undefined || second !== undefined) return undefined;
  return { subject: right, operator: MIRRORED[operator], constant: left, value: first };
}

export function isPercent(tree: Tree): boolean {
  return tree.kind === 'negate' ? isPercent(tree.operand) : tree.kind === 'number' && tree.percent;
}

/** The parts of `100 * 80%`, in either order. */
export function shareOfCap(tree: Tree): { cap: number; share: Tree } | undefined {
  if (tree.kind !== 'arithmetic' || tree.operator !== '*') return undefined;
  const [whole, share] = isPercent(tree.right) ? [tree.left, tree.right] : [tree.right, tree.left];
  const cap = constantOf(whole);
  return cap && isPercent(share) ? { cap, share } : undefined;
}
