/** Tells whether two mentions are of the same thing. */
import type { RankedMention } from './candidates';
import { HEDGES, QUALIFIERS } from './lexicon';
import type { Mention } from './mentions';
import type { Question } from './question';
import { isRounding, nearQuantity, roundsTo } from './units';
import type { Word } from './words';

const sameWord = (a: Word, b: Word): boolean =>
  a.quantity && b.quantity ? nearQuantity(a.quantity, b.quantity) : a.key === b.key;

const spelling = (words: Word[]): string => words.map(({ key }) => key).join('');

function abbreviates([acronym, more]: Word[], long: Word[]): boolean {
  if (more || long.length < 2 || !/^[A-Z]+$/.test(acronym!.text)) return false;
  const initials = long.map(({ text }) => text[0]!.toUpperCase()).join('');
  // "United States" is the one common name that drops the end of its acronym.
  return acronym!.text === initials || [acronym!.text, initials].sort().join() === 'US,USA';
}

function shortens(short: Word[], long: Word[], { topic, names }: Question): boolean {
  const isIn = (words: Word[]) => (word: Word) => words.some((other) => sameWord(word, other));
  // "Ford" may be Henry Ford, but "ocean" is not the Pacific Ocean.
  const isOwn = ({ key }: Word): boolean => !topic.has(key) || names.has(key);
  const dropped = long.filter((word) => !isIn(short)(word));
  return (
    short.every(isIn(long)) &&
    (dropped.length === 0 || short.some(isOwn)) &&
    !dropped.some(({ key }) => QUALIFIERS.has(key))
  );
}

function sameItem(a: Word[], b: Word[], isAmount: boolean, question: Question): boolean {
  if (isAmount) return a.length === b.length && a.every((word, at) => sameWord(word, b[at]!));
  return (
    spelling(a) === spelling(b) ||
    shortens(a, b, question) ||
    shortens(b, a, question) ||
    abbreviates(a, b) ||
    abbreviates(b, a)
  );
}

/** The items of a list match in any order. */
export function sameMention(a: Mention, b: Mention, question: Question): boolean {
  const isAmount = a.sort === 'amount' && b.sort === 'amount';
  const covers = (one: Mention, other: Mention): boolean =>
    one.items.every((item) => other.items.some((twin) => sameItem(item, twin, isAmount, question)));
  return covers(a, b) && covers(b, a);
}

/** "About 300,000" may stand for 299,792, but "about 1915" is no way to give the year 1912. */
export function isRoundedForm(
  rough: RankedMention,
  exact: RankedMention,
  { measure }: Question,
): boolean {
  const [a, b] = [rough.items[0]![0]!.quantity, exact.items[0]![0]!.quantity];
  if (!a || !b || a.unit !== b.unit || measure?.includes('year')) return false;
  return (
    HEDGES.has(rough.sentence.words[rough.start - 1]?.key ?? '') &&
    rough.end - rough.start + exact.end - exact.start === 2 &&
    isRounding(a.value, b.value) &&
    roundsTo(b.value, a.value)
  );
}
