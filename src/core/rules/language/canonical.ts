import { MIRRORED, OPPOSITE } from './constants';
import { tidy } from './decimal';
import { fieldOf } from './names';
import { absoluteRange, ANY_NUMBER, exactly, productRange, reciprocalRange } from './ranges';
import { sumRange, windowRange, ZERO_OR_ONE, type ValueRange } from './ranges';
import { printSpan } from './span';
import type { ComparisonOperator, Connective, Tree } from './tree';

interface Term {
  weight: number;
  factors: string[];
  range: ValueRange;
}

/** A constant plus weighted terms, a form in which the order of operands is gone. */
interface Sum {
  constant: number;
  terms: Term[];
}

function atom(key: string, range: ValueRange): Sum {
  return { constant: 0, terms: [{ weight: 1, factors: [key], range }] };
}

function scaled({ constant, terms }: Sum, by: number): Sum {
  const weighted = terms.map((term) => ({ ...term, weight: term.weight * by }));
  return { constant: constant * by, terms: weighted };
}

function added(a: Sum, b: Sum): Sum {
  return { constant: a.constant + b.constant, terms: [...a.terms, ...b.terms] };
}

/** Like terms merged, and sorted. One that cancels stays, since it can still be unknown. */
function gathered(terms: Term[]): Term[] {
  const byKey = new Map<string, Term>();
  for (const term of terms) {
    const key = term.factors.toSorted().join('*');
    byKey.set(key, {
      ...term,
      factors: [key],
      weight: term.weight + (byKey.get(key)?.weight ?? 0),
    });
  }
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
}

function keyOf({ constant, terms }: Sum): string {
  const parts = gathered(terms).map((term) => `${tidy(term.weight)}*${term.factors[0]}`);
  return `(${[...parts, tidy(constant)].join('+')})`;
}

function rangeOfSum({ constant, terms }: Sum): ValueRange {
  return gathered(terms).reduce(
    (range, term) => sumRange(range, productRange(term.range, exactly(term.weight))),
    exactly(constant),
  );
}

function asTerm(sum: Sum): Term {
  if (sum.constant === 0 && sum.terms.length === 1) return sum.terms[0]!;
  return { weight: 1, factors: [keyOf(sum)], range: rangeOfSum(sum) };
}

function multiplied(a: Sum, b: Sum): Sum {
  if (a.terms.length === 0) return scaled(b, a.constant);
  if (b.terms.length === 0) return scaled(a, b.constant);
  const [x, y] = [asTerm(a), asTerm(b)];
  const [factors, range] = [[...x.factors, ...y.factors], productRange(x.range, y.range)];
  return { constant: 0, terms: [{ weight: x.weight * y.weight, factors, range }] };
}

function reciprocal(sum: Sum): Sum {
  if (sum.terms.length === 0 && sum.constant !== 0) return { ...sum, constant: 1 / sum.constant };
  return atom(`1/${keyOf(sum)}`, reciprocalRange(rangeOfSum(sum)));
}

function sumOf(tree: Tree): Sum {
  switch (tree.kind) {
    case 'number':
      return { constant: tree.value, terms: [] };
    case 'name': {
      const field = fieldOf(tree.name);
      const key = JSON.stringify([field?.short ?? tree.name.toLowerCase(), tree.series]);
      if (!field) return atom(key, ANY_NUMBER);
      const whole = field.kind !== 'score';
      return atom(key, { low: 0, high: whole ? field.highest : 1, whole });
    }
    case 'negate':
      return scaled(sumOf(tree.operand), -1);
    case 'abs': {
      const sum = sumOf(tree.operand);
      if (sum.terms.length === 0) return { ...sum, constant: Math.abs(sum.constant) };
      const sign = Math.sign(gathered(sum.terms)[0]!.weight) || 1;
      return atom(`abs${keyOf(scaled(sum, sign))}`, absoluteRange(rangeOfSum(sum)));
    }
    case 'window': {
      const sum = sumOf(tree.operand);
      const key = `${tree.name}[${printSpan(tree.window)}]${keyOf(sum)}`;
      return atom(key, windowRange(tree.name, rangeOfSum(sum), tree.window));
    }
    case 'arithmetic': {
      const [left, right] = [sumOf(tree.left), sumOf(tree.right)];
      if (tree.operator === '*') return multiplied(left, right);
      if (tree.operator === '/') return multiplied(left, reciprocal(right));
      return added(left, scaled(right, tree.operator === '+' ? 1 : -1));
    }
    default:
      return atom(`{${canonical(tree)}}`, ZERO_OR_ONE);
  }
}

export function rangeOf(tree: Tree): ValueRange {
  return rangeOfSum(sumOf(tree));
}

/** A comparison or a flag, as one subject against a constant. */
export interface ConstantTest {
  subject: string;
  range: ValueRange;
  operator: ComparisonOperator;
  value: number;
}

export function testOf(tree: Tree): ConstantTest {
  const [left, operator, right]: [Sum, ComparisonOperator, Sum] =
    tree.kind === 'comparison'
      ? [sumOf(tree.left), tree.operator, sumOf(tree.right)]
      : [sumOf(tree), '!=', { constant: 0, terms: [] }];
  const sum = added(left, scaled(right, -1));
  const lead = gathered(sum.terms).find((term) => term.weight !== 0)?.weight ?? 1;
  const subject = scaled({ ...sum, constant: 0 }, 1 / lead);
  // Constants that all but cancel are equal, as they are when the rule runs.
  const cancels = tidy(left.constant) === tidy(right.constant);
  return {
    subject: keyOf(subject),
    range: rangeOfSum(subject),
    operator: lead < 0 ? MIRRORED[operator] : operator,
    value: cancels ? 0 : tidy(-sum.constant / lead),
  };
}

/** `al > 2` is `al >= 3`, and `fault = 1` is `fault`. */
function testKey({ subject, range, operator, value }: ConstantTest): string {
  let sign = operator;
  if (sign === '=' || sign === '!=') {
    if (value === range.low) sign = sign === '=' ? '<=' : '>';
    else if (value === range.high) sign = sign === '=' ? '>=' : '<';
  }
  if (!range.whole || sign === '=' || sign === '!=') return `${subject}${sign}${value}`;
  const least = sign === '>' || sign === '<=' ? Math.floor(value) + 1 : Math.ceil(value);
  return `${subject}${sign.startsWith('>') ? '>=' : '<'}${least}`;
}

function operandsOf(tree: Tree, negated: boolean): { connective?: Connective; keys: string[] } {
  if (tree.kind === 'not') return operandsOf(tree.operand, !negated);
  if (tree.kind !== 'logic') {
    const test = testOf(tree);
    return { keys: [testKey(negated ? { ...test, operator: OPPOSITE[test.operator] } : test)] };
  }
  const isXor = tree.operator === 'XOR';
  const connective = negated && !isXor ? (tree.operator === 'OR' ? 'AND' : 'OR') : tree.operator;
  const keys = [tree.left, tree.right].flatMap((side) => {
    const part = operandsOf(side, negated && !isXor);
    return part.connective === connective ? part.keys : joined(part);
  });
  return isXor && negated
    ? { keys: [`NOT ${joined({ connective, keys })}`] }
    : { connective, keys };
}

function joined({ connective, keys }: ReturnType<typeof operandsOf>): string {
  const parts = connective === 'XOR' ? keys : [...new Set(keys)];
  return parts.length === 1 ? parts[0]! : `${connective}(${parts.toSorted().join(',')})`;
}

/** Equal for conditions that differ only in spelling, order or how constants are written. */
export function canonical(condition: Tree): string {
  return joined(operandsOf(condition, false));
}
