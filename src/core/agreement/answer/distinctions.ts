/** Small marks that decide between answers whose words are otherwise alike, or wholly unlike. */

import type { Reading, Test } from './reading';
import { isName, keySet } from './words';

const QUALIFIERS = keySet(
  'new north south east west northern southern eastern western upper lower equatorial',
);
const OPPOSITES =
  `asc desc, ascending descending, min max, minimum maximum, before after, above below,
  more less, higher lower, increase decrease, left right, true false, am pm,
  passed failed, passes fails, succeeded failed, success failure, accepted rejected, approved denied,
  allowed forbidden, enabled disabled, positive negative, rose fell, buy sell, won lost, for against,
  faster slower, better worse, always never, open closed, up down, + - * /, < >`
    .split(',')
    .map(keySet);

const differ = <T>(a?: T, b?: T): boolean => a !== undefined && b !== undefined && a !== b;

export const byNotation: Test = (first, second) => {
  if (!first.direct || !second.direct) return undefined;
  const [a, b] = [first.notation, second.notation];
  if (differ(a.interval, b.interval) || differ(a.version, b.version)) return false;
  if (a.roots && b.roots) return a.roots === b.roots;
  if (!first.alone || !second.alone) return undefined;
  if (differ(a.formula, b.formula)) return false;
  const isBare = ({ claim }: Reading): boolean =>
    claim.clause.every(({ text, content }) => !content || !/\p{L}{4}/u.test(text));
  return (a.formula && b.formula && isBare(first) && isBare(second)) || undefined;
};

/** The same words in the same order, but for one that is turned into its opposite, or an "against". */
export const byOpposite: Test = ({ keys: a }, { keys: b }) => {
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

const qualifies = ({ claim: { clause } }: Reading, other: Reading): boolean =>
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
export const byQualifiedName: Test = (a, b) =>
  a.direct && b.direct && (qualifies(a, b) || qualifies(b, a)) ? false : undefined;

function abbreviates({ claim: short }: Reading, { claim: long }: Reading): boolean {
  if (short.core.length !== 1 || long.core.length < 2 || long.rivals.length > 0) return false;
  const acronym = short.core[0]!.text;
  const initials = long.core.map(({ text }) => text[0]!.toUpperCase()).join('');
  // "United States" is the one common name that drops the end of its acronym.
  const isMatch = acronym === initials || [acronym, initials].sort().join() === 'US,USA';
  return isMatch && /^[A-Z]+$/.test(acronym) && short.negated === long.negated;
}

export const byAcronym: Test = (a, b) =>
  (a.direct && b.direct && (abbreviates(a, b) || abbreviates(b, a))) || undefined;
