/** Cuts a sentence into clauses, and tells those that assert from those that deny or digress. */
import { CLAUSE_OPENERS, CONCESSIONS, NEGATIONS, wordSet } from './lexicon';
import { isName, isPause, keySet, type Word } from './words';

export interface Clause {
  /** The index in the sentence of its first word. */
  start: number;
  words: Word[];
  denies: boolean;
  /** Whether it only grants, supposes, compares or explains something. */
  isAside: boolean;
}

const COMPARISONS = keySet('than ahead followed compared versus vs behind besides');
const SUPPOSITIONS = keySet('if unless when whether assuming');
const DIGRESSIONS = new Set([
  ...CONCESSIONS,
  ...COMPARISONS,
  ...SUPPOSITIONS,
  ...keySet('which because since according based as'),
]);
const OPENERS = new Set([
  ...CLAUSE_OPENERS,
  ...COMPARISONS,
  ...SUPPOSITIONS,
  ...wordSet('so and not'),
]);
const HEARSAY = keySet('many some people often commonly mistakenly might');
const BELIEF = keySet(
  'say think believe assume guess pick choose expect thought mistaken confused drawn',
);
const REJECTIONS = keySet('wrong incorrect tempting');
// These follow a negation that sets a limit or adds something, and denies nothing.
const NO_DENIAL = keySet('only exceed more later sure certain');

const isItem = (word?: Word): boolean => !!word && (isName(word) || /^[A-J]$/.test(word.text));

/** The "Not" of "404 Not Found" is part of a name, and the "no" of "No, it is red" denies no word. */
export const isNegation = ({ key, text }: Word, index: number, words: Word[]): boolean =>
  NEGATIONS.has(key) &&
  key !== 'without' &&
  !(text === 'Not' && index > 0) &&
  !(key === 'no' && isPause(words[index + 1]?.key ?? '')) &&
  !NO_DENIAL.has(words[index + 1]?.key ?? '');

function opensClause(words: Word[], index: number, opener?: Word): boolean {
  const [previous, word, next] = [words[index - 1], words[index]!, words[index + 1]];
  const joinsItems = isItem(previous) && isItem(next) && !DIGRESSIONS.has(opener?.key ?? '');
  if (word.key === ',' || word.key === 'and') return !joinsItems;
  if (word.key === 'not') return isItem(previous) && isItem(next);
  // "Since 2018" names a time, and gives no reason.
  if (word.key === 'since') return !next?.content;
  if (word.key === '-') return !next?.quantity;
  return (isPause(word.key) && word.key !== '(') || OPENERS.has(word.key);
}

/** The brackets of "(B)" belong to the letter, and set nothing aside. */
function bracketsLetter(words: Word[], index: number): boolean {
  const start = words[index]!.key === '(' ? index : index - 2;
  const [open, letter, close] = [0, 1, 2].map((offset) => words[start + offset]?.text ?? '');
  return open === '(' && /^[a-j]$/i.test(letter!) && close === ')';
}

export function clausesOf(words: Word[]): Clause[] {
  const clauses: Clause[] = [];
  let isInBrackets = false;
  let opener: Word | undefined;
  words.forEach((word, start) => {
    const isBracket = (word.key === '(' || word.key === ')') && !bracketsLetter(words, start);
    if (isBracket) isInBrackets = word.key === '(';
    if (start === 0 || isBracket || opensClause(words, start, opener)) {
      clauses.push({ start, words: [], denies: false, isAside: isInBrackets });
      opener = undefined;
    }
    const clause = clauses.at(-1)!;
    if (!opener && !isPause(word.key)) {
      opener = word;
      // After the main clause, "while" sets two claims side by side.
      const contrasts = start > 0 && (word.key === 'while' || word.key === 'whereas');
      clause.isAside ||= DIGRESSIONS.has(word.key) && !contrasts;
    }
    clause.words.push(word);
    clause.denies ||= isNegation(word, start, words) || REJECTIONS.has(word.key);
  });
  for (const clause of clauses) {
    const has = (keys: Set<string>): boolean => clause.words.some(({ key }) => keys.has(key));
    clause.isAside ||= has(HEARSAY) && has(BELIEF);
  }
  return clauses;
}
