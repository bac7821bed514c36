import { jaccard } from '../jaccard';
import type { Claim } from './claim';
import type { Reading } from './reading';
import { sameQuantity } from './units';
import { isName, type Word } from './words';

/** Whether two answers agree, or undefined where this test cannot tell. Each is symmetric. */
type Test = (a: Reading, b: Reading) => boolean | undefined;

export const SHORT_ANSWER = 3;

const within = (keys: Iterable<string>, others: Set<string>): boolean =>
  [...keys].every((key) => others.has(key));
const namesOf = ({ core }: Claim): Set<string> =>
  new Set(core.filter(isName).map(({ key }) => key));
const isShort = ({ direct, claim }: Reading): boolean =>
  direct &&
  claim.keys.size > 0 &&
  (claim.keys.size <= SHORT_ANSWER ||
    (claim.keys.size <= 2 * SHORT_ANSWER && claim.core.every(isName)));

const byFinals: Test = (a, b) => {
  if (a.json && b.json) return a.json === b.json;
  if (a.declines || b.declines)
    return a.declines && b.declines ? a.declines === b.declines : undefined;
  if (a.choice && b.choice) return a.choice === b.choice;
  if (a.verdict !== undefined && b.verdict !== undefined) return a.verdict === b.verdict;
  if (a.wants === 'order')
    return a.alone && b.alone
      ? a.sequence.includes(b.sequence) || b.sequence.includes(a.sequence)
      : undefined;
  if (a.quantity && b.quantity && a.wants !== 'open') return sameQuantity(a.quantity, b.quantity);
  return undefined;
};

/** "Ann beat Bob" against "Bob beat Ann". */
function swapsRoles(a: Word[], b: Word[]): boolean {
  if (a.length !== b.length) return false;
  const places = a.flatMap(({ key }, index) => (key === b[index]!.key ? [] : index));
  const [first = 0, second = 0] = places;
  return (
    places.length === 2 &&
    a[first]!.key === b[second]!.key &&
    a[second]!.key === b[first]!.key &&
    a
      .slice(first + 1, second)
      .some((word) => (word.content && !isName(word) && !word.quantity) || word.key === 'to')
  );
}

const hasOtherNumber = (a: Claim, b: Claim): boolean =>
  a.core.some(
    ({ quantity }) =>
      quantity && !b.clause.some((word) => word.quantity && sameQuantity(quantity, word.quantity)),
  );

/** Claims that are alike but for a negation, a number or who did what. */
const byConflict: Test = ({ claim: a, direct }, { claim: b, direct: otherDirect }) => {
  const wordsOf = ({ core }: Claim): Set<string> =>
    new Set(core.filter(({ quantity }) => !quantity).map(({ key }) => key));
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const isNested = within(first, second) || within(second, first);
  if (
    a.negated !== b.negated &&
    isNested &&
    a.repeats === b.repeats &&
    a.keys.size > 0 &&
    b.keys.size > 0
  )
    return false;
  if (!direct || !otherDirect) return undefined;
  if (isNested && hasOtherNumber(a, b) && hasOtherNumber(b, a)) return false;
  return swapsRoles(a.clause, b.clause) ? false : undefined;
};

function contains(long: Reading, short: Reading): boolean {
  const { keys, negated, repeats } = short.claim;
  if (!isShort(short) || long.declines || short.declines) return false;
  if (long.claim.rivals.some(([one, other]) => keys.has(one) !== keys.has(other))) return false;
  // Repeating the question is contained in every full sentence, and answers nothing.
  if (repeats && !short.alone) return false;
  if (repeats && !long.claim.repeats && short.claim.clause.some(({ content }) => !content))
    return false;
  if (
    negated === long.claim.negated &&
    within(
      keys,
      long.direct && isShort(long) && !repeats && namesOf(long.claim).size > 0
        ? long.claim.keys
        : long.claim.asserted,
    )
  )
    return true;
  const namesAnother =
    long.direct && (long.quantity !== undefined || namesOf(long.claim).size > 0 || isShort(long));
  return short.alone && !negated && !repeats && !namesAnother && within(keys, long.affirmed);
}

const byContainment: Test = (a, b) => contains(a, b) || contains(b, a) || undefined;

/** Asked who, where or which, the names decide. */
const byNames: Test = (a, b) => {
  if (a.wants !== 'name' || !a.direct || !b.direct || a.claim.negated || b.claim.negated)
    return undefined;
  const [first, second] = [namesOf(a.claim), namesOf(b.claim)];
  if (first.size === 0 || second.size === 0 || a.claim.repeats || b.claim.repeats) return undefined;
  const splits = ({ rivals }: Claim, names: Set<string>): boolean =>
    rivals.some(([one, other]) => names.has(one) !== names.has(other));
  if (splits(a.claim, second) || splits(b.claim, first)) return false;
  if (within(first, second) || within(second, first)) return true;
  return [...first].some((name) => second.has(name)) ? undefined : false;
};

/** Two short answers, neither in the other, of which one names something or is a single word. */
const byShortAnswers: Test = (a, b) => {
  const isDefinite = ({ claim }: Reading): boolean =>
    claim.keys.size === 1 || claim.core.some((word) => isName(word) || word.quantity);
  if (a.declines || b.declines) return isShort(a.declines ? b : a) ? false : undefined;
  return isShort(a) && isShort(b) && (isDefinite(a) || isDefinite(b)) ? false : undefined;
};

const TESTS = [byFinals, byConflict, byContainment, byNames, byShortAnswers];

/** Undefined where only wording is left to compare. */
export function agreeInMeaning(a: Reading, b: Reading): boolean | undefined {
  if (a.text === b.text) return true;
  for (const test of TESTS) {
    const agree = test(a, b);
    if (agree !== undefined) return agree;
  }
  return undefined;
}

export function wordingSimilarity(a: Reading, b: Reading): number {
  if (a.vocabulary.size + b.vocabulary.size > 0)
    return jaccard.similarity(a.vocabulary, b.vocabulary);
  const allWords = ({ sequence, text }: Reading): Set<string> =>
    jaccard.prepare(sequence || text.replace(/[.!]/g, ''), '');
  return jaccard.similarity(allWords(a), allWords(b));
}
