import { inSentence, WORDS, type EpisodeNoun } from '../../episodes/words';
import { formatCount, plural } from '../../text';
import { isPercent, limitOf, OPPOSITE, shareOfCap } from './constants';
import { printNumber, tidy } from './decimal';
import { fieldOf, isCondition } from './names';
import { isGrouped } from './print';
import { unitOf } from './span';
import type { Arithmetic, ComparisonOperator, RuleSpan, Tree } from './tree';

type Node<Kind> = Extract<Tree, { kind: Kind }>;

/** The words in which a condition is told. */
export interface Voice {
  noun: EpisodeNoun;
  /** Whether the plain word leads CI-1T's term. */
  isPlain: boolean;
}

/** Stored rules are known to be named automatically by these words, so they cannot change. */
const NAMING_VOICE: Voice = { noun: 'episode', isPlain: false };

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
const PLAIN_FLAGS: typeof FLAGS = {
  ...FLAGS,
  warn: [`it is ${inSentence(WORDS.warn)}`, `it is not ${inSentence(WORDS.warn)}`],
  fault: [`it ${inSentence(WORDS.fault)}`, 'it was measured (no fault)'],
  ghost: [`it is ${inSentence(WORDS.ghost)}`, `it is not ${inSentence(WORDS.ghost)}`],
  ghost_suspect: [`it is ${inSentence(WORDS.suspect)}`, `it is not ${inSentence(WORDS.suspect)}`],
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

export function spanInWords(span: RuleSpan, noun: EpisodeNoun = 'episode'): string {
  if ('episodes' in span) return plural(span.episodes, noun);
  const unit = unitOf(span.ms);
  return plural(span.ms / unit.ms, unit.word);
}

/** "10 episodes", or "hour", to follow "the last". */
function windowInWords(span: RuleSpan, noun: EpisodeNoun): string {
  return spanInWords(span, noun).replace(/^1 /, '');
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

function enclosed(tree: Tree, voice: Voice): string {
  return tree.kind === 'arithmetic' ? `(${amount(tree, voice)})` : amount(tree, voice);
}

const SEASONS: Record<string, string> = {
  hour: 'this time of the hour',
  day: 'this time of day',
  '7 days': 'this time of the week',
};

function windowed({ name, operand, window }: Node<'window'>, voice: Voice): string {
  const words = windowInWords(window, voice.noun);
  if (name === 'ago') {
    const link = operand.kind === 'window' ? ' as it stood' : '';
    return `${enclosed(operand, voice)}${link} ${spanInWords(window, voice.noun)} earlier`;
  }
  if (name === 'usual') {
    const season = SEASONS[words] ?? `this point in a cycle of ${spanInWords(window, voice.noun)}`;
    const what =
      operand.kind === 'name'
        ? amount(operand, voice).replace(/^the /, '')
        : `level of ${enclosed(operand, voice)}`;
    return `the usual ${what} for ${season}`;
  }
  if (name === 'count') {
    return `the number of ${voice.noun}s in the last ${words} where ${clause(operand, voice)}`;
  }
  if (name === 'avg' && isCondition(operand)) {
    return `the share of the last ${words} in which ${clause(operand, voice)}`;
  }
  return name === 'zscore'
    ? `the z-score of ${enclosed(operand, voice)} against the ${words} before`
    : `${WINDOWS[name]} ${enclosed(operand, voice)} over the last ${words}`;
}

function amount(tree: Tree, voice: Voice): string {
  switch (tree.kind) {
    case 'number':
      return number(tree.value, tree.percent);
    case 'name': {
      const field = fieldOf(tree.name);
      if (!field) return tree.name + inSeries(tree);
      const { label, term = label, kind } = field;
      if (voice.isPlain && field.term) {
        // The plain word for a flag or a count is no noun, so it is quoted.
        const plain = inSentence(label);
        return (kind === 'flag' || kind === 'count' ? `“${plain}”` : plain) + inSeries(tree);
      }
      // An abbreviation such as "CI" keeps its capitals, and takes no article.
      const words = term.replace(/^\p{Lu}(?=\p{Ll})/u, (initial) => `the ${initial.toLowerCase()}`);
      return words + (kind === 'flag' ? ' flag' : '') + inSeries(tree);
    }
    case 'negate':
      return (tree.operand.kind === 'number' ? '-' : 'minus ') + enclosed(tree.operand, voice);
    case 'abs':
      return tree.operand.kind === 'arithmetic' && tree.operand.operator === '-'
        ? `the gap between ${enclosed(tree.operand.left, voice)} and ${enclosed(tree.operand.right, voice)}`
        : `the size of ${enclosed(tree.operand, voice)}`;
    case 'window':
      return windowed(tree, voice);
    case 'arithmetic': {
      const capped = shareOfCap(tree);
      if (capped) return `${amount(capped.share, voice)} of ${number(tidy(capped.cap), false)}`;
      const left = isGrouped(tree, 'left') ? enclosed(tree.left, voice) : amount(tree.left, voice);
      const right = isGrouped(tree, 'right')
        ? enclosed(tree.right, voice)
        : amount(tree.right, voice);
      return `${left} ${ARITHMETIC[tree.operator]} ${right}`;
    }
    default:
      return `(1 if ${conditionInWords(tree, voice)}, else 0)`;
  }
}

function comparison(tree: Node<'comparison'>, voice: Voice): string {
  const limit = limitOf(tree);
  if (!limit)
    return `${amount(tree.left, voice)} ${COMPARISONS[tree.operator]} ${amount(tree.right, voice)}`;
  const { subject, operator, constant, value } = limit;
  const asFlag = FLAG_TESTS[`${operator} ${value}`];
  const flagged = asFlag === undefined ? undefined : flag(subject, asFlag, voice);
  if (flagged) return flagged;
  const asPercent = !shareOfCap(constant) && (isScore(subject) || isPercent(constant));
  const bound = asPercent ? number(tidy(value), true) : amount(constant, voice);
  const quantity = QUANTITIES[operator];
  if (subject.kind === 'window' && subject.name === 'count' && quantity) {
    const last = `the last ${windowInWords(subject.window, voice.noun)}`;
    const among =
      'episodes' in subject.window
        ? `${bound} of ${last}`
        : `${bound} ${voice.noun}${value === 1 ? '' : 's'} of ${last}`;
    return `${clause(subject.operand, voice)} in ${quantity} ${among}`;
  }
  return `${amount(subject, voice)} ${COMPARISONS[operator]} ${bound}`;
}

function clause(tree: Tree, voice: Voice): string {
  return tree.kind === 'logic'
    ? `(${conditionInWords(tree, voice)})`
    : conditionInWords(tree, voice);
}

function flag(tree: Tree, isSet: boolean, voice: Voice): string | undefined {
  if (tree.kind !== 'name') return undefined;
  const words = (voice.isPlain ? PLAIN_FLAGS : FLAGS)[fieldOf(tree.name)?.short ?? ''];
  return words && words[isSet ? 0 : 1] + inSeries(tree);
}

export function conditionInWords(tree: Tree, voice: Voice = NAMING_VOICE): string {
  if (tree.kind === 'comparison') return comparison(tree, voice);
  if (tree.kind === 'not') {
    const { operand } = tree;
    return operand.kind === 'comparison'
      ? comparison({ ...operand, operator: OPPOSITE[operand.operator] }, voice)
      : (flag(operand, false, voice) ?? `it is not so that ${clause(operand, voice)}`);
  }
  if (tree.kind !== 'logic') return flag(tree, true, voice) ?? `${amount(tree, voice)} is true`;
  const right = clause(tree.right, voice);
  if (tree.operator === 'XOR')
    return `either ${clause(tree.left, voice)} or ${right}, but not both`;
  const left = isGrouped(tree, 'left')
    ? clause(tree.left, voice)
    : conditionInWords(tree.left, voice);
  return `${left} ${tree.operator.toLowerCase()} ${right}`;
}
