import { formatCount, plural } from '../../text';
import { isPercent, limitOf, OPPOSITE, shareOfCap } from './constants';
import { printNumber, tidy } from './decimal';
import { fieldOf, isCondition } from './names';
import { isGrouped } from './print';
import { unitOf } from './span';
import type { Arithmetic, ComparisonOperator, RuleSpan, Tree } from './tree';

type Node<Kind> = Extract<Tree, { kind: Kind }>;

const COMPARISONS: Record<ComparisonOperator, string> = {
  '>': 'is above',
  '>=': 'is at least',
  '<': 'is below',
  '<=': 'is at most',
  '=': 'is',
  '!=': 'is not',
};
const QUANTITIES: Partial<Record<ComparisonOperator, string>> = {
  '>': 'more than',
  '>=': 'at least',
  '<': 'fewer than',
  '<=': 'at most',
  '=': 'exactly',
};
const ARITHMETIC: Record<Arithmetic, string> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divided by',
};
const FLAGS: Record<string, [set: string, unset: string]> = {
  warn: ['a warning is raised', 'no warning is raised'],
  fault: ['a fault is reported', 'no fault is reported'],
  ghost: ['a ghost is confirmed', 'no ghost is confirmed'],
  ghost_suspect: ['a ghost is suspected', 'no ghost is suspected'],
  answers_changed: ['the answers have changed', 'the answers have not changed'],
  not_answering: ['the model is not answering', 'the model is answering'],
};
/** The comparisons that only ask whether a flag is set. */
const FLAG_TESTS: Record<string, boolean> = {
  '> 0': true,
  '= 1': true,
  '>= 1': true,
  '= 0': false,
};
const WINDOWS = {
  avg: 'the average of',
  min: 'the lowest',
  max: 'the highest',
  sum: 'the total of',
  stddev: 'the standard deviation of',
  delta: 'the change in',
};

export function spanInWords(span: RuleSpan): string {
  if ('episodes' in span) return plural(span.episodes, 'episode');
  const unit = unitOf(span.ms);
  return plural(span.ms / unit.ms, unit.word);
}

/** "10 episodes", or "hour", to follow "the last". */
function windowInWords(span: RuleSpan): string {
  return spanInWords(span).replace(/^1 /, '');
}

function inSeries({ series }: Node<'name'>): string {
  return series === undefined ? '' : ` in ${series}`;
}

/** Whether it is a CI or an EMA, or on their scale, so that 0.4 reads better as 40%. */
function isScore(tree: Tree): boolean {
  if (tree.kind === 'name') return fieldOf(tree.name)?.kind === 'score';
  if (tree.kind === 'abs') return isScore(tree.operand);
  if (tree.kind === 'window') return tree.name !== 'zscore' && isScore(tree.operand);
  return (
    tree.kind === 'arithmetic' && tree.operator === '-' && isScore(tree.right) && isScore(tree.left)
  );
}

function number(value: number, percent: boolean): string {
  return !percent && Number.isSafeInteger(value) ? formatCount(value) : printNumber(value, percent);
}

function enclosed(tree: Tree): string {
  return tree.kind === 'arithmetic' ? `(${amount(tree)})` : amount(tree);
}

const SEASONS: Record<string, string> = {
  hour: 'this time of the hour',
  day: 'this time of day',
  '7 days': 'this time of the week',
};

function windowed({ name, operand, window }: Node<'window'>): string {
  const words = windowInWords(window);
  if (name === 'ago') {
    const link = operand.kind === 'window' ? ' as it stood' : '';
    return `${enclosed(operand)}${link} ${spanInWords(window)} earlier`;
  }
  if (name === 'usual') {
    const season = SEASONS[words] ?? `this point in a cycle of ${spanInWords(window)}`;
    const what =
      operand.kind === 'name'
        ? amount(operand).replace(/^the /, '')
        : `level of ${enclosed(operand)}`;
    return `the usual ${what} for ${season}`;
  }
  if (name === 'count') {
    return `the number of episodes in the last ${words} where ${clause(operand)}`;
  }
  if (name === 'avg' && isCondition(operand)) {
    return `the share of the last ${words} in which ${clause(operand)}`;
  }
  return name === 'zscore'
    ? `the z-score of ${enclosed(operand)} against the ${words} before`
    : `${WINDOWS[name]} ${enclosed(operand)} over the last ${words}`;
}

function amount(tree: Tree): string {
  switch (tree.kind) {
    case 'number':
      return number(tree.value, tree.percent);
    case 'name': {
      const field = fieldOf(tree.name);
      if (!field) return tree.name + inSeries(tree);
      const { label, kind } = field;
      // An abbreviation such as "CI" keeps its capitals, and takes no article.
      const words = label.replace(
        /^\p{Lu}(?=\p{Ll})/u,
        (initial) => `the ${initial.toLowerCase()}`,
      );
      return words + (kind === 'flag' ? ' flag' : '') + inSeries(tree);
    }
    case 'negate':
      return (tree.operand.kind === 'number' ? '-' : 'minus ') + enclosed(tree.operand);
    case 'abs':
      return tree.operand.kind === 'arithmetic' && tree.operand.operator === '-'
        ? `the gap between ${enclosed(tree.operand.left)} and ${enclosed(tree.operand.right)}`
        : `the size of ${enclosed(tree.operand)}`;
    case 'window':
      return windowed(tree);
    case 'arithmetic': {
      const capped = shareOfCap(tree);
      if (capped) return `${amount(capped.share)} of ${number(tidy(capped.cap), false)}`;
      const left = isGrouped(tree, 'left') ? enclosed(tree.left) : amount(tree.left);
      const right = isGrouped(tree, 'right') ? enclosed(tree.right) : amount(tree.right);
      return `${left} ${ARITHMETIC[tree.operator]} ${right}`;
    }
    default:
      return `(1 if ${conditionInWords(tree)}, else 0)`;
  }
}

function comparison(tree: Node<'comparison'>): string {
  const limit = limitOf(tree);
  if (!limit) return `${amount(tree.left)} ${COMPARISONS[tree.operator]} ${amount(tree.right)}`;
  const { subject, operator, constant, value } = limit;
  const asFlag = FLAG_TESTS[`${operator} ${value}`];
  const flagged = asFlag === undefined ? undefined : flag(subject, asFlag);
  if (flagged) return flagged;
  const asPercent = !shareOfCap(constant) && (isScore(subject) || isPercent(constant));
  const bound = asPercent ? number(tidy(value), true) : amount(constant);
  const quantity = QUANTITIES[operator];
  if (subject.kind === 'window' && subject.name === 'count' && quantity) {
    const last = `the last ${windowInWords(subject.window)}`;
    const among =
      'episodes' in subject.window
        ? `${bound} of ${last}`
        : `${bound} ${value === 1 ? 'episode' : 'episodes'} of ${last}`;
    return `${clause(subject.operand)} in ${quantity} ${among}`;
  }
  return `${amount(subject)} ${COMPARISONS[operator]} ${bound}`;
}

function clause(tree: Tree): string {
  return tree.kind === 'logic' ? `(${conditionInWords(tree)})` : conditionInWords(tree);
}

function flag(tree: Tree, isSet: boolean): string | undefined {
  if (tree.kind !== 'name') return undefined;
  const words = FLAGS[fieldOf(tree.name)?.short ?? ''];
  return words && words[isSet ? 0 : 1] + inSeries(tree);
}

export function conditionInWords(tree: Tree): string {
  if (tree.kind === 'comparison') return comparison(tree);
  if (tree.kind === 'not') {
    const { operand } = tree;
    return operand.kind === 'comparison'
      ? comparison({ ...operand, operator: OPPOSITE[operand.operator] })
      : (flag(operand, false) ?? `it is not so that ${clause(operand)}`);
  }
  if (tree.kind !== 'logic') return flag(tree, true) ?? `${amount(tree)} is true`;
  const right = clause(tree.right);
  if (tree.operator === 'XOR') return `either ${clause(tree.left)} or ${right}, but not both`;
  const left = isGrouped(tree, 'left') ? clause(tree.left) : conditionInWords(tree.left);
  return `${left} ${tree.operator.toLowerCase()} ${right}`;
}
