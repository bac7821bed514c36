/** Cuts a sentence into clauses, and tells how it stands to each word: to say is not yet to assert. */
import type { Sentence } from './body';
import { CLAUSE_OPENERS, CONCESSIONS, COPULAS, NEGATIONS, wordSet } from './lexicon';
import type { Question } from './question';
import { isName, isPause, keySet, type Word } from './words';

/**
 * - `firm`: stated.
 * - `aside`: granted, supposed, compared with or added as an explanation.
 * - `doubted`: asked about, or named as something that is not known.
 * - `denied`: ruled out, or reported as what others wrongly think.
 */
export type Stance = 'firm' | 'aside' | 'doubted' | 'denied';

export interface Clause {
  /** The index in the sentence of its first word. */
  start: number;
  words: Word[];
  /** The stance of the clause as a whole, before any negation in it. */
  stance: Stance;
  /** The stance of each of its words. */
  stances: Stance[];
}

const COMPARISONS = keySet(
  'than ahead followed compared versus vs behind besides having inspired beating',
);
const SUPPOSITIONS = keySet('if unless when whether assuming');
const DIGRESSIONS = new Set([
  ...CONCESSIONS,
  ...COMPARISONS,
  ...SUPPOSITIONS,
  ...keySet('which who maybe perhaps because since according based as'),
]);
/** Each of these leads to the result of a calculation. */
export const YIELDS = keySet('= equals give giving get make making leave leaving so');
const OPENERS = new Set([
  ...CLAUSE_OPENERS,
  ...COMPARISONS,
  ...SUPPOSITIONS,
  ...wordSet('so and who'),
]);
// These follow a negation that sets a limit or adds something, and denies nothing.
const NO_DENIAL = keySet('only just until doubt exactly exceed more later sure certain');
/** A negation reaches over so many content words. */
const REACH = 3;

// These patterns read a clause in lower case, without its punctuation.
const DOUBTS =
  /\bwhether\b|\b(?:not (?:sure|certain|confirm|know|recall)|unsure|unclear) (?:that|if)\b/;
const HEARSAY =
  /\b(?:many|some|people|often|commonly|sometimes|widely|you (?:might|may)|first|initially)\b.{0,30}\b(?:says?|thinks?|thought|believed?|assumed?|guess|expect|pick|choose|drawn)\b|\b(?:tempting|plausible|(?:looks?|seems?|sounds?) (?:(?:a bit )?like|right|correct|good|likely)|(?<!\b(?:is|are|was|were|be|ly|often) )used to|could be)\b/;
const MISTAKE =
  /\b(?:mistakenly|wrongly|incorrectly|(?:mistaken|confused) (?:for|with)|(?:wrong|incorrect) answer|(?:misconception|myth|mistake) (?:is )?that)\b/;
const IS_WRONG =
  /^\w+ (?:be )?(?:wrong|incorrect|not (?:correct|right)|(?:a |the )?(?:most )?(?:common|popular|frequent) (?:guess|mistake|misconception|error|wrong))/;
const RULES_OUT = keySet('rather instead unlike except avoid');
const ORDERS = keySet('before after');
const LONGEST_LEAD = 12;

const isItem = (word?: Word): boolean => !!word && (isName(word) || /^[A-J]$/.test(word.text));
const spell = (words: Word[]): string =>
  words.flatMap(({ key, text }) => (isPause(key) ? [] : text.toLowerCase())).join(' ');

/** The "Not" of "404 Not Found" is part of a name, and the "no" of "No, it is red" denies no word. */
export const isNegation = ({ key, text }: Word, index: number, words: Word[]): boolean =>
  NEGATIONS.has(key) &&
  key !== 'without' &&
  !(index > 0 && /^\p{Lu}\p{Ll}/u.test(text)) &&
  !(key === 'no' && isPause(words[index + 1]?.key ?? '')) &&
  !NO_DENIAL.has(words[index + 1]?.key ?? '');

function opensClause(words: Word[], index: number, isInDigression: boolean): boolean {
  const [previous, word, next] = [words[index - 1], words[index]!, words[index + 1]];
  if (word.key === ',' || word.key === 'and')
    return !isItem(previous) || !isItem(next) || isInDigression;
  // "Since 2018" names a time, and gives no reason.
  if (word.key === 'since') return !next?.content;
  if (word.key === '-') return !next?.quantity;
  // "Rather than" and "not sure if" are each one turn of phrase.
  if (/^(?:rather|other|sure|certain|know|recall)$/.test(previous!.key)) return isPause(word.key);
  return (isPause(word.key) && word.key !== '(') || OPENERS.has(word.key);
}

/** The brackets of "(B)" belong to the letter, and set nothing aside. */
function bracketsLetter(words: Word[], index: number): boolean {
  const start = words[index]!.key === '(' ? index : index - 2;
  const [open, letter, close] = [0, 1, 2].map((offset) => words[start + offset]?.text ?? '');
  return open === '(' && /^[a-j]$/i.test(letter!) && close === ')';
}

function stanceOfClause({ words, stance }: Clause, { text, turns }: Sentence): Stance {
  const said = spell(words.filter((word, at) => at === 0 || !isName(word)));
  const asks = text.endsWith('?') && (turns || (!isName(words[0]!) && words.length > 2));
  if (asks || DOUBTS.test(said)) return 'doubted';
  if (MISTAKE.test(said)) return 'denied';
  return HEARSAY.test(said) ? (turns ? 'denied' : 'aside') : stance;
}

/** "Lima is wrong" and "Lima is not the capital" rule Lima out. "Lima is not large" does not. */
function stanceOfSubject(predicate: Word[], question: Question): Stance | undefined {
  if (IS_WRONG.test(spell(predicate))) return 'denied';
  if (!predicate[1] || !isNegation(predicate[1], 1, predicate) || question.isNegative)
    return undefined;
  const isAsked = ({ content, key }: Word): boolean => !content || question.asked.has(key);
  return predicate.every(isAsked) ? 'denied' : 'aside';
}

function stancesIn({ words, stance }: Clause, question: Question): Stance[] {
  const verb = words.findIndex(({ key }) => COPULAS.has(key) || /^(?:did|does|would)$/.test(key));
  const subject = verb > 0 && stanceOfSubject(words.slice(verb, verb + LONGEST_LEAD), question);
  let reach = 0;
  return words.map((word, at) => {
    // "The one that does not fly is the kiwi" denies nothing of the kiwi.
    if (COPULAS.has(word.key) && word.key !== 'be') reach = 0;
    // "The day after Saturday" is not Saturday.
    const previous = words[at - 1]?.key ?? '';
    const isLandmark = ORDERS.has(previous) && !question.asked.has(previous) && isName(word);
    const own = reach > 0 ? 'denied' : isLandmark ? 'aside' : (at < verb && subject) || stance;
    if (word.content) reach--;
    // A word of the question, as in "What should I avoid?", leads to the answer.
    const rulesOut = RULES_OUT.has(word.key) && !question.asked.has(word.key);
    if (isNegation(word, at, words) || rulesOut) reach = REACH;
    return own;
  });
}

export function clausesOf(sentence: Sentence, question: Question): Clause[] {
  const { words } = sentence;
  const clauses: Clause[] = [];
  let isInBrackets = false;
  let opener: Word | undefined;
  words.forEach((word, start) => {
    const isBracket = (word.key === '(' || word.key === ')') && !bracketsLetter(words, start);
    if (isBracket) isInBrackets = word.key === '(';
    if (start === 0 || isBracket || opensClause(words, start, DIGRESSIONS.has(opener?.key ?? ''))) {
      clauses.push({ start, words: [], stance: isInBrackets ? 'aside' : 'firm', stances: [] });
      opener = undefined;
    }
    const clause = clauses.at(-1)!;
    clause.words.push(word);
    if (opener || isPause(word.key)) return;
    opener = word;
    // After the main clause, "while" sets two claims side by side.
    const contrasts = start > 0 && (word.key === 'while' || word.key === 'whereas');
    // "Which gives 12" is the point of its sentence.
    const yields = word.key === 'which' && YIELDS.has(words[start + 1]?.key ?? '');
    if (DIGRESSIONS.has(word.key) && !contrasts && !yields) clause.stance = 'aside';
  });
  for (const clause of clauses) {
    clause.stance = stanceOfClause(clause, sentence);
    clause.stances = stancesIn(clause, question);
  }
  return clauses;
}
