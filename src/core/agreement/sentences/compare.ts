import { jaccard } from '../jaccard';
import type { WordBag } from '../word-bag';
import { affirmedClauses, type Claim } from './claim';
import { contradict } from './contradiction';
import {
  byAcronym,
  byHeadWord,
  byNotation,
  byOpposite,
  byQualifiedName,
  bySpacing,
  byStandard,
} from './distinctions';
import { picksAlike } from './echo';
import type { ParsedAnswer, AgreementTest } from './reading';
import { sameQuantity } from './units';
import { contentKeys, isName, type Word } from './words';

export const SHORT_ANSWER = 3;

function within(keys: Iterable<string>, others: Set<string>): boolean {
  for (const key of keys) if (!others.has(key)) return false;
  return true;
}

const isEqual = (a: Set<string>, b: Set<string>): boolean => a.size === b.size && within(a, b);

const namesOf = ({ core }: Claim): Set<string> =>
  new Set(core.filter(isName).map(({ key }) => key));
const isShort = ({ direct, claim }: ParsedAnswer): boolean =>
  direct &&
  claim.keys.size > 0 &&
  (claim.keys.size <= SHORT_ANSWER ||
    (claim.keys.size <= 2 * SHORT_ANSWER && claim.core.every(isName)));

const inOrder = ({ keys }: ParsedAnswer): string => ` ${keys.join(' ')} `;

const byFinals: AgreementTest = (a, b) => {
  if (a.choice && b.choice) return a.choice === b.choice;
  if (a.verdict !== undefined && b.verdict !== undefined) return a.verdict === b.verdict;
  const agree = byNotation(a, b);
  if (agree !== undefined) return agree;
  if (a.wants === 'order')
    return a.alone && b.alone
      ? inOrder(a).includes(inOrder(b)) || inOrder(b).includes(inOrder(a))
      : undefined;
  if ((a.notation.roots && b.quantity) || (b.notation.roots && a.quantity)) return false;
  if (a.pair && b.pair && !a.pair.every((one, place) => sameQuantity(one, b.pair![place]!)))
    return false;
  if ((a.pair && b.quantity) || (b.pair && a.quantity)) return false;
  if (a.quantity && b.quantity && a.wants !== 'open') return sameQuantity(a.quantity, b.quantity);
  return undefined;
};

/** Long excuses give reasons of their own, so they are left to their wording. */
const byDeclining: AgreementTest = (a, b) => {
  if (!a.declines && !b.declines) return undefined;
  if (a.declines !== b.declines) return false;
  return (
    a.declines === 'refuses' ||
    [a, b].every(({ vocabulary }) => vocabulary.size <= 2 * SHORT_ANSWER) ||
    undefined
  );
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
const byConflict: AgreementTest = ({ claim: a, direct }, { claim: b, direct: otherDirect }) => {
  const isNested = within(a.nonNumbers, b.keys) || within(b.nonNumbers, a.keys);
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

const affirmedIn = ({ sentences }: ParsedAnswer): Set<string> =>
  new Set(sentences.flatMap(({ words }) => affirmedClauses(words).flatMap(contentKeys)));

function contains(long: ParsedAnswer, short: ParsedAnswer): boolean {
  const { keys, negated, repeats } = short.claim;
  if (!isShort(short)) return false;
  if (long.claim.rivals.some(([one, other]) => keys.has(one) !== keys.has(other))) return false;
  // The prompt's words are in every full sentence, so it is not enough that the other has them.
  if (repeats)
    return (
      short.alone &&
      negated === long.claim.negated &&
      (picksAlike(short.picks, long.picks) ||
        (long.claim.repeats && isEqual(keys, long.claim.keys)))
    );
  // "The capital is a city" has not yet said which, although "The capital is paris" has.
  const { name } = long.claim;
  if (short.namesNothing && name.length > 0 && !name.some((key) => keys.has(key))) return false;
  if (
    negated === long.claim.negated &&
    within(
      keys,
      long.direct && isShort(long) && namesOf(long.claim).size > 0
        ? long.claim.keys
        : long.claim.asserted,
    )
  )
    return true;
  const namesAnother =
    long.direct && (long.quantity !== undefined || namesOf(long.claim).size > 0 || isShort(long));
  return short.alone && !negated && !namesAnother && within(keys, affirmedIn(long));
}

const byContainment: AgreementTest = (a, b) => contains(a, b) || contains(b, a) || undefined;

/** Asked who, where or which, the names decide. */
const byNames: AgreementTest = (a, b) => {
  if (a.wants !== 'name' || !a.direct || !b.direct || a.claim.negated || b.claim.negated)
    return undefined;
  const [first, second] = [namesOf(a.claim), namesOf(b.claim)];
  if (first.size === 0 || second.size === 0 || a.claim.repeats || b.claim.repeats) return undefined;
  const splits = ({ rivals }: Claim, names: Set<string>): boolean =>
    rivals.some(([one, other]) => names.has(one) !== names.has(other));
  if (splits(a.claim, second) || splits(b.claim, first)) return false;
  if (within(first, second) || within(second, first)) return true;
  const leads = ({ name }: Claim, other: Claim): boolean => within(name, other.asserted);
  const isListed = a.claim.rivals.length + b.claim.rivals.length > 0;
  if (
    !isListed &&
    leads(a.claim, b.claim) &&
    leads(b.claim, a.claim) &&
    a.claim.name.at(-1) === b.claim.name.at(-1)
  )
    return true;
  return [...first].some((name) => second.has(name)) ? undefined : false;
};

/** Two short answers, neither in the other, of which one names something or is a single word. */
const byShortAnswers: AgreementTest = (a, b) => {
  const isDefinite = ({ claim }: ParsedAnswer): boolean =>
    claim.keys.size === 1 || claim.core.some((word) => isName(word) || word.quantity);
  if (a.namesNothing && b.namesNothing) return undefined;
  return isShort(a) && isShort(b) && (isDefinite(a) || isDefinite(b)) ? false : undefined;
};

const byContradiction: AgreementTest = (a, b) =>
  contradict(a.outline, b.outline) ? false : undefined;
const bySoleSentence: AgreementTest = (a, b) =>
  a.alone && b.alone ? byContradiction(a, b) : undefined;

// A contradiction in what follows a shared short answer comes too late to count.
const TESTS = [
  byOpposite,
  byFinals,
  byDeclining,
  byConflict,
  bySoleSentence,
  byQualifiedName,
  byHeadWord,
  byStandard,
  bySpacing,
  byAcronym,
  byContainment,
  byNames,
  byShortAnswers,
  byContradiction,
];

/** Undefined where only wording is left to compare. */
export function agreeInMeaning(a: ParsedAnswer, b: ParsedAnswer): boolean | undefined {
  if (a.text === b.text) return true;
  for (const test of TESTS) {
    const agree = test(a, b);
    if (agree !== undefined) return agree;
  }
  return undefined;
}

export function wordingSimilarity(a: ParsedAnswer, b: ParsedAnswer): number {
  if (a.vocabulary.size + b.vocabulary.size > 0)
    return jaccard.similarity(a.vocabulary, b.vocabulary);
  const allWords = ({ keys, text }: ParsedAnswer): WordBag =>
    jaccard.prepare(keys.join(' ') || text.replace(/[.!]/g, ''), '');
  return jaccard.similarity(allWords(a), allWords(b));
}
