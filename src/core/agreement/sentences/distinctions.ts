/** Small marks that decide between answers whose words are otherwise alike, or wholly unlike. */

import { AUXILIARIES } from './lexicon';
import type { ParsedAnswer, AgreementTest } from './reading';
import { isName, keySet, type Word } from './words';

const QUALIFIERS = keySet(
  'new north south east west northern southern eastern western upper lower equatorial',
);
const OPPOSITES =
  `asc desc, ascending descending, min max, minimum maximum, before after, above below,
  more less, higher lower, increase decrease, left right, true false, am pm,
  passed failed, passes fails, succeeded failed, success failure, accepted rejected, approved denied,
  allowed forbidden, enabled disabled, positive negative, rose fell, buy sell, won lost, for against,
  faster slower, better worse, always never, open closed, up down,
  least most, over under, inside outside, + - * /, < >`
    .split(',')
    .map(keySet);

const differ = <T>(a?: T, b?: T): boolean => a !== undefined && b !== undefined && a !== b;

export const byNotation: AgreementTest = (first, second) => {
  if (!first.direct || !second.direct) return undefined;
  const [a, b] = [first.notation, second.notation];
  if (differ(a.interval, b.interval) || differ(a.version, b.version)) return false;
  if (a.roots && b.roots) return a.roots === b.roots;
  if (!first.alone || !second.alone) return undefined;
  if (differ(a.formula, b.formula)) return false;
  const isBare = ({ claim }: ParsedAnswer): boolean =>
    claim.clause.every(({ text, content }) => !content || !/\p{L}{4}/u.test(text));
  return (a.formula && b.formula && isBare(first) && isBare(second)) || undefined;
};

/** The same words in the same order, but for one that is turned into its opposite, or an "against". */
export const byOpposite: AgreementTest = ({ keys: a }, { keys: b }) => {
  if (Math.abs(a.length - b.length) === 1) {
    const rest = (keys: string[]): string => keys.filter((key) => key !== 'against').join(' ');
    return a.includes('against') !== b.includes('against') && rest(a) === rest(b)
      ? false
      : undefined;
  }
  if (a.length !== b.length) return undefined;
  const place = a.findIndex((key, index) => key !== b[index]);
  const isOnly = place >= 0 && a.every((key, index) => index <= place || key === b[index]);
  return isOnly && OPPOSITES.some((set) => set.has(a[place]!) && set.has(b[place]!))
    ? false
    : undefined;
};

const qualifies = ({ claim: { clause } }: ParsedAnswer, other: ParsedAnswer): boolean =>
  clause.some((word, index) => {
    const next = clause[index + 1];
    return (
      QUALIFIERS.has(word.key) &&
      next &&
      isName(word) &&
      isName(next) &&
      other.claim.core[0]?.key === next.key &&
      !other.keys.includes(word.key)
    );
  });

/** "West Virginia" is not "Virginia", although "Albert Einstein" is "Einstein". */
export const byQualifiedName: AgreementTest = (a, b) =>
  a.direct && b.direct && (qualifies(a, b) || qualifies(b, a)) ? false : undefined;

/** The new words that a claim opens with, if they are all of it or its whole subject. */
function openingPhrase({ claim: { clause, core } }: ParsedAnswer): Word[] {
  const end = clause.findIndex((word, index) => word !== core[index]);
  return end < 0 ? clause : AUXILIARIES.has(clause[end]!.key) ? clause.slice(0, end) : [];
}

/** "Carbon dioxide" and "Carbon monoxide" share no name: a sentence opens with a capital anyway. */
export const byHeadWord: AgreementTest = (a, b) => {
  if (!a.direct || !b.direct) return undefined;
  const [[first, head], [otherFirst, otherHead]] = [openingPhrase(a), openingPhrase(b)];
  if (!head || !otherHead || first!.key !== otherFirst!.key) return undefined;
  return b.claim.keys.has(head.key) || a.claim.keys.has(otherHead.key) ? undefined : false;
};

function isOnlyStandard(
  { claim: short }: ParsedAnswer,
  { claim: { clause } }: ParsedAnswer,
): boolean {
  const than = clause.findIndex(({ key }) => key === 'than');
  if (than < 0 || short.clause.some(({ key }) => key === 'than')) return false;
  const isShared = ({ key }: Word): boolean => key === short.core[0]?.key;
  const before = clause.slice(0, than);
  return before.some(isName) && !before.some(isShared) && clause.some(isShared);
}

/** "Toronto is bigger than Ottawa" does not give Ottawa as its answer. */
export const byStandard: AgreementTest = (a, b) =>
  a.direct && b.direct && (isOnlyStandard(a, b) || isOnlyStandard(b, a)) ? false : undefined;

/** "e-mail" and "email". */
export const bySpacing: AgreementTest = (a, b) => {
  if (!a.alone || !b.alone || Math.abs(a.keys.length - b.keys.length) !== 1) return undefined;
  const letters = a.keys.join('');
  return (
    (a.claim.negated === b.claim.negated && !/\d/.test(letters) && letters === b.keys.join('')) ||
    undefined
  );
};

function abbreviates({ claim: short }: ParsedAnswer, { claim: long }: ParsedAnswer): boolean {
  if (short.core.length !== 1 || long.core.length < 2 || long.rivals.length > 0) return false;
  const acronym = short.core[0]!.text;
  const initials = long.core.map(({ text }) => text[0]!.toUpperCase()).join('');
  // "United States" is the one common name that drops the end of its acronym.
  const isMatch = acronym === initials || [acronym, initials].sort().join() === 'US,USA';
  return isMatch && /^[A-Z]+$/.test(acronym) && short.negated === long.negated;
}

export const byAcronym: AgreementTest = (a, b) =>
  (a.direct && b.direct && (abbreviates(a, b) || abbreviates(b, a))) || undefined;
