import { shorten } from '../../../text';
import { rangeOf, testOf, type ConstantTest } from '../canonical';
import { constantOf, limitOf, OPPOSITE } from '../constants';
import { printNumber, tidy } from '../decimal';
import { isCondition, nodesOf, partsOf } from '../names';
import { print } from '../print';
import { replacement, warningAt } from '../parsing/scanner';
import type { ComparisonOperator, Problem, Tree } from '../tree';

type ValueInterval = [low: number, high: number];
/** One way for a condition to come out: the interval that each subject must then lie in. */
type Way = ReadonlyMap<string, ValueInterval>;
type Ways = Record<'true' | 'false', Way[]>;

const MOST_WAYS = 16;
const ANY_WAY: Way[] = [new Map()];

function waysOfTest({ subject, range, value }: ConstantTest, operator: ComparisonOperator): Way[] {
  if ([range.low, range.high].some(Number.isNaN) || !Number.isFinite(value)) {
    return ANY_WAY;
  }
  const hair = Math.max(Math.abs(value) * Number.EPSILON, Number.MIN_VALUE);
  const below: ValueInterval = [-Infinity, value - hair];
  const above: ValueInterval = [value + hair, Infinity];
  const intervals: Record<ComparisonOperator, ValueInterval[]> = {
    '>': [above],
    '<': [below],
    '>=': [[value, Infinity]],
    '<=': [[-Infinity, value]],
    '=': [[value, value]],
    '!=': [below, above],
  };
  return intervals[operator].flatMap(([from, to]) => {
    const low = Math.max(range.whole ? Math.ceil(from) : from, tidy(range.low));
    const high = Math.min(range.whole ? Math.floor(to) : to, tidy(range.high));
    return low <= high ? new Map<string, ValueInterval>([[subject, [low, high]]]) : [];
  });
}

// Past the limit we stop reasoning, which can only lose a warning.
function either(a: Way[], b: Way[]): Way[] {
  return a.length + b.length > MOST_WAYS ? ANY_WAY : [...a, ...b];
}

function both(a: Way[], b: Way[]): Way[] {
  const merge = (first: Way, second: Way): Way[] => {
    const merged = new Map(first);
    for (const [subject, [low, high]] of second) {
      const [from, to] = first.get(subject) ?? [low, high];
      if (from > high || to < low) return [];
      merged.set(subject, [Math.max(from, low), Math.min(to, high)]);
    }
    return [merged];
  };
  return either(
    a.flatMap((first) => b.flatMap((second) => merge(first, second))),
    [],
  );
}

function waysOf(node: Tree, known: Map<Tree, Ways>): Ways {
  if (node.kind === 'not') {
    const operand = known.get(node.operand)!;
    return { true: operand.false, false: operand.true };
  }
  if (node.kind !== 'logic') {
    const test = testOf(node);
    return {
      true: waysOfTest(test, test.operator),
      false: waysOfTest(test, OPPOSITE[test.operator]),
    };
  }
  const [a, b] = [known.get(node.left)!, known.get(node.right)!];
  if (node.operator === 'AND')
    return { true: both(a.true, b.true), false: either(a.false, b.false) };
  if (node.operator === 'OR')
    return { true: either(a.true, b.true), false: both(a.false, b.false) };
  return {
    true: either(both(a.true, b.false), both(a.false, b.true)),
    false: either(both(a.true, b.true), both(a.false, b.false)),
  };
}

function warningFor(node: Tree, never: boolean): Problem {
  const verdict = never ? 'This can never be true' : 'This is always true';
  if (node.kind === 'logic') {
    const cause = never ? 'rule each other out' : 'cover every case';
    return warningAt(node, `${verdict}: its parts ${cause}.`);
  }
  const limit = limitOf(node);
  if (!limit) return warningAt(node, `${verdict}, whatever the data.`);
  const { subject, constant, value } = limit;
  const { low, high, whole } = rangeOf(subject);
  const isShare = !whole && low >= -1 && high <= 1;
  const [from, to] = [low, high].map((end) => printNumber(tidy(end), isShare));
  const extent = high < Infinity ? `from ${from} to ${to}` : `${from} or more`;
  const what = `${whole ? 'a whole number, ' : 'always '}${low > -Infinity ? extent : `${to} or less`}`;
  const cause = `${verdict}: ${shorten(print(subject), 60)} is ${what}.`;
  const isPlain = !nodesOf(constant).some(
    (part) => 'left' in part || ('percent' in part && part.percent),
  );
  if (!isShare || !isPlain || Math.abs(value) <= 1 || Math.abs(value) > 100) {
    return warningAt(node, cause);
  }
  return warningAt(node, `${cause} Did you mean ${value}%?`, [replacement(constant, `${value}%`)]);
}

/** The smallest parts of a valid condition whose outcome no data can change. */
export function certaintyWarnings(tree: Tree): Problem[] {
  const known = new Map<Tree, Ways>();
  const warned = new Set<Tree>();
  const warnings: Problem[] = [];
  for (const node of nodesOf(tree).reverse()) {
    let warning: Problem | undefined;
    if (isCondition(node)) {
      const ways = waysOf(node, known);
      known.set(node, ways);
      const never = ways.true.length === 0;
      if (never || ways.false.length === 0) warning = warningFor(node, never);
    } else if (
      node.kind === 'arithmetic' &&
      node.operator === '/' &&
      constantOf(node.right) === 0
    ) {
      warning = warningAt(node, 'This divides by zero, so it can never be known.');
    }
    if (partsOf(node).some((part) => warned.has(part))) {
      warned.add(node);
    } else if (warning) {
      warned.add(node);
      warnings.push(warning);
    }
  }
  return warnings;
}
