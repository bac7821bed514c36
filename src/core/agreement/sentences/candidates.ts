/**
 * Ranks what an answer mentions by how likely each thing is to be its answer. Every sign adds
 * points, so that no one sign must be right. A close second shows that the answer was not clear.
 */
import type { Sentence } from './body';
import { optionsIn } from './choice';
import { clausesOf, YIELDS, type Clause, type Stance } from './clauses';
import { ARTICLES, COPULAS, wordSet } from './lexicon';
import { COMMANDS, mentionsIn, type Mention } from './mentions';
import { MONEY, type Question } from './question';
import { contentKeys, keySet, textOf, type Word } from './words';

export interface RankedMention extends Mention {
  points: number;
  sentence: Sentence;
  clause: Clause;
  stance: Stance;
  /** Whether it stands where an answer would: beside "is", after the question's words, or alone. */
  isInPlace: boolean;
  isStressed: boolean;
  /** Whether it has only words of the question. */
  isEcho: boolean;
}

const POINTS = {
  correction: 8,
  stressed: 6,
  /** For a number with the very word that the question counts, beyond its being of the right sort. */
  counted: 1,
  rightSort: 3,
  /** For a clause with all the question's words. Its sentence earns half as much again. */
  takesUpQuestion: 3,
  concludes: 2,
  /** For a sentence that opens with nothing else: "Lima." or "It is Lima, on the coast". */
  alone: 2,
  inPlace: 1.5,
  opensAnswer: 1.5,
  laterSentence: -0.3,
  laterMention: -0.1,
  partOfSubject: -1.5,
  /** For a name from the question's quotation, or one made from its names, such as "Brazilian". */
  nameFromQuestion: -1.5,
  wrongSort: -2,
  givenInPrompt: -2.5,
  aside: -3,
  working: -3,
  echo: -5,
  firm: 0,
  doubted: -5,
  denied: -7,
};
/** A candidate within so many points of the first may be the answer too. */
export const CLOSE = 1.25;

export const CORRECTS =
  /^(?:wait|oops|correction|sorry,? (?:I meant?|it|that)|actually,? (?:no|it|the answer|let me)|no,? wait|i meant?)\b/i;
export const CONCLUDES =
  /^(?:so|therefore|thus|hence|in (?:total|all|conclusion|short)|altogether|overall|that (?:means|makes|leaves|gives)|also,? (?:ist|sind|hat)|daher|donc)\b|^(?:所以|因此)/i;
// After the opening, these take up another case than the one that was asked about.
const SUPPOSES = /\b(?:if|though|instead|otherwise)\b|.{12}\bwould\b/i;
// A sum after these is a second price, or the threshold from which a price holds.
const OTHER_CASE =
  /, or$|\b(?:orders?|purchases?|spend) (?:over|above|under|below|of|from|at least)$/i;
const CONCLUSIONS = keySet('so therefore thus hence giving total altogether overall');
const LINKS = new Set([
  ...COPULAS,
  ...COMMANDS,
  ...keySet('= : — it that by called named as equal give giving get make leave leaving'),
  ...keySet('option has have'),
]);
const SKIPPED = wordSet('a an the about around approximately roughly exactly just in at on (');
const OPERATORS = keySet('+ - * / ^ x times plus minus divided add subtract');
// An answer puts its point near its start or its end, so a long middle is not searched.
const SENTENCES_SEARCHED = 20;
const WORDS_SEARCHED = 200;
const MOST_CANDIDATES = 30;

export const isNumber = ({ sort }: Mention): boolean => sort === 'amount' || sort === 'date';

const isMoney = ({ items }: Mention): boolean =>
  MONEY.split(' ').includes(items[0]![0]!.quantity?.unit?.dimension ?? '');

export const isStated = ({ stance }: RankedMention): boolean =>
  stance === 'firm' || stance === 'aside';

/** Returns the share of the question's words that some words repeat. */
export function echoOf(words: Word[], asked: Set<string>): number {
  return new Set(contentKeys(words).filter((key) => asked.has(key))).size / Math.max(1, asked.size);
}

/** In "the largest ocean on Earth is", Earth is only a part of what the sentence is about. */
function isPartOfSubject({ start, end, sort }: Mention, clause: Clause): boolean {
  const copula = clause.words.findIndex(({ key }) => COPULAS.has(key)) + clause.start;
  const leads = !clause.words.slice(0, start - clause.start).some(({ content }) => content);
  return leads ? copula > end && sort !== 'amount' : copula >= end;
}

function isInPlace(
  { start, end, sort }: Mention,
  words: Word[],
  clause: Clause,
  topic: Set<string>,
): boolean {
  const [lead, after] = [words.slice(clause.start, start), words[end]];
  const at = words.slice(0, start).findLastIndex(({ key }) => !SKIPPED.has(key));
  const before = words[at];
  if (before && (LINKS.has(before.key) || (sort === 'option' && before.key === 'with')))
    return true;
  if ((sort === 'amount' || sort === 'date') && before && (before.content || before.key === 'to'))
    return true;
  if (!lead.some(({ content }) => content))
    return after?.content
      ? topic.has(after.key)
      : at < 0 || before!.key === 'but' || COPULAS.has(after?.key ?? '');
  // The object of the question's verb is in place too: "absorb oxygen", "uses the yen".
  return topic.has(before!.key);
}

function isOperand({ start, end }: Mention, words: Word[]): boolean {
  const [before = '', after = ''] = [start - 1, end].map((at) => words[at]?.key);
  return OPERATORS.has(before) || OPERATORS.has(after) || after === '=';
}

const isResult = ({ start }: Mention, words: Word[]): boolean =>
  YIELDS.has(words.slice(0, start).findLast(({ key }) => !SKIPPED.has(key))?.key ?? '');

function pointsOfAmount(mention: Mention, words: Word[], question: Question): number {
  const { start, end, items } = mention;
  const { measure, counted, given, asked, wants } = question;
  const numbers = items.flat();
  const { key, text, quantity } = numbers.at(-1)!;
  const before = words[start - 1];
  const isYear = /^(?:1\d|20)\d\d$/.test(text);
  const dimension = quantity?.unit?.dimension ?? (isYear ? 'year' : '');
  const isCounted = [
    ...keySet(text.replace(/^\S+/, '')),
    ...contentKeys(words.slice(end, end + 2)),
  ].some((word) => counted.has(word));
  const fits = isCounted || !!measure?.includes(dimension);
  const isOtherCase =
    isMoney(mention) &&
    !question.mayCalculate &&
    OTHER_CASE.test(textOf(words.slice(Math.max(0, start - 3), start)));
  const isOtherMeasure = measure
    ? dimension !== ''
    : isYear && /^(?:in|since|from)$/.test(before?.key ?? '');
  // "One" is more often a pronoun than a count.
  const misfits = !fits && (isOtherMeasure || wants === 'name' || /^one$/i.test(text));
  const isGiven = numbers.every((number) => given.has(number.key)) && !asked.has(key);
  return (
    (fits ? POINTS.rightSort : 0) +
    (isCounted ? POINTS.counted : 0) +
    (isOtherCase ? POINTS.aside : 0) +
    (misfits ? POINTS.wrongSort : 0) +
    (isOperand(mention, words) ? POINTS.working : 0) +
    (isGiven ? POINTS.givenInPrompt : 0)
  );
}

function pointsOfSort(mention: Mention, words: Word[], question: Question): number {
  const { measure, wants, wantsProperName, asked, topic, names } = question;
  switch (mention.sort) {
    case 'amount':
      return pointsOfAmount(mention, words, question);
    case 'date':
      return measure?.includes('date') ? POINTS.rightSort : wants === 'fact' ? 0 : POINTS.wrongSort;
    case 'name': {
      const isPlace = /^(?:in|at|on)$/.test(words[mention.start - 1]?.key ?? '');
      const isFromQuestion = ({ key }: Word): boolean =>
        !topic.has(key) && (asked.has(key) || names.has(key.replace(/i?an$|ese$/, '')));
      return (
        (wantsProperName && !(question.wantsPerson && isPlace) ? POINTS.rightSort : 0) +
        (mention.items.flat().every(isFromQuestion) ? POINTS.nameFromQuestion : 0)
      );
    }
    case 'phrase':
      return POINTS.wrongSort * (wantsProperName ? 2 : 1);
    case 'option':
      return 0;
  }
}

function standsAlone(mention: Mention, words: Word[], clause: Clause, inPlace: boolean): boolean {
  const { length } = mention.items.flat();
  if (mention.start === 0) return mention.sort !== 'phrase' && contentKeys(words).length === length;
  const telling = clause.words.filter(({ content, text }) => content && !text.endsWith('ly'));
  return inPlace && clause.start === 0 && telling.length <= length;
}

function candidatesIn(
  sentence: Sentence,
  question: Question,
  stressed: string[][],
  wantsOption: boolean,
): RankedMention[] {
  const { topic, sought, given, asked, wants } = question;
  const words = sentence.words.slice(0, WORDS_SEARCHED);
  const clauses = clausesOf({ ...sentence, words }, question);
  const stressedKeys = new Set(stressed.flat());
  const mentions = wantsOption
    ? optionsIn({ text: sentence.text, words }, clauses, question)
    : mentionsIn(words, question, stressed);
  const ofSentence =
    (POINTS.takesUpQuestion / 2) * echoOf(words, sought) +
    (CORRECTS.test(sentence.text) ? POINTS.correction : 0);
  return mentions.map((mention, index) => {
    const clause = clauses.findLast(({ start }) => start <= mention.start)!;
    const stance = clause.stances[mention.start - clause.start]!;
    const keys = mention.items.flat().map(({ key }) => key);
    const isFigure = isNumber(mention);
    const isEcho = !wantsOption && keys.every((key) => (isFigure ? asked : topic).has(key));
    const isStressed =
      keys.every((key) => stressedKeys.has(key) || given.has(key)) &&
      keys.some((key) => stressedKeys.has(key));
    const isSubject = !wantsOption && isPartOfSubject(mention, clause);
    const inPlace = !isSubject && isInPlace(mention, words, clause, topic);
    // The words before a colon are a heading, unless they make a statement.
    const isHeading = clause.start === 0 && words[clause.words.length]?.key === ':';
    const opens =
      mention.start === (mention.sort === 'phrase' && ARTICLES.has(words[0]!.key) ? 1 : 0);
    const isLabel = isHeading && !wantsOption && !isFigure && (opens || !inPlace);
    const concludes =
      (wantsOption || (isFigure && wants === 'number')) &&
      (CONCLUDES.test(sentence.text) || clause.words.some(({ key }) => CONCLUSIONS.has(key)));
    const points =
      ofSentence +
      pointsOfSort(mention, words, question) +
      POINTS.takesUpQuestion * echoOf(clause.words, sought) +
      POINTS.laterMention * index +
      (concludes ? POINTS.concludes : 0) +
      (inPlace ? POINTS.inPlace : 0) +
      (standsAlone(mention, words, clause, inPlace) ? POINTS.alone : 0) +
      (isLabel ? POINTS.aside : 0) +
      (isSubject ? POINTS.partOfSubject : 0) +
      (isStressed ? POINTS.stressed : 0) +
      (isEcho ? POINTS.echo : 0) +
      POINTS[stance];
    return { ...mention, points, sentence, clause, stance, isInPlace: inPlace, isStressed, isEcho };
  });
}

/** In a calculation the last result is the answer, and the numbers that lead up to it are steps. */
function weighWorking(candidates: RankedMention[], { given }: Question): void {
  const amounts = candidates.filter(({ sort }) => sort === 'amount');
  // A last line that only checks the result arrives at a number from the prompt.
  const results = amounts.filter(
    (one) => isResult(one, one.sentence.words) && !given.has(one.items[0]![0]!.key),
  );
  const last = results.at(-1);
  if (!last) return;
  const leadsUp = (one: RankedMention): boolean =>
    one.sentence === last.sentence && one.start < last.start && !one.isStressed;
  for (const step of amounts)
    if (step !== last && (results.includes(step) || leadsUp(step))) step.points += POINTS.working;
  if (last.sentence.words[last.start - 1]?.key !== '=') last.points += POINTS.concludes;
}

function pointsOfPlace({ text, words }: Sentence, index: number, { isSum }: Question): number {
  if (index === 0) return POINTS.opensAnswer / (isSum ? 2 : 1);
  const supposes = SUPPOSES.test(text) && !(isSum && CONCLUDES.test(text));
  // A short exclamation after the opening, such as "Cheers!", takes leave and names nothing.
  const takesLeave = text.endsWith('!') && contentKeys(words).length <= 2;
  return POINTS.laterSentence * Math.min(index, 3) + (supposes || takesLeave ? POINTS.aside : 0);
}

/** Returns the candidates for the answer, the likeliest first. */
export function rankCandidates(
  sentences: Sentence[],
  question: Question,
  stressed: string[][],
  wantsOption = false,
): RankedMention[] {
  const isSearched = (index: number): boolean =>
    index < SENTENCES_SEARCHED || index >= sentences.length - SENTENCES_SEARCHED;
  const candidates = sentences
    .filter((_, index) => isSearched(index))
    .flatMap((sentence, index) =>
      candidatesIn(sentence, question, stressed, wantsOption).map((candidate) => {
        candidate.points += pointsOfPlace(sentence, index, question);
        return candidate;
      }),
    );
  if (question.mayCalculate) weighWorking(candidates, question);
  const wantsNumber = question.wants === 'number' || question.measure !== undefined;
  const givesPrice = question.mayAskPrice && candidates.some(isMoney);
  const numbers = candidates.filter(givesPrice ? isMoney : isNumber);
  return (wantsNumber && numbers.length > 0 ? numbers : candidates)
    .sort((a, b) => b.points - a.points)
    .slice(0, MOST_CANDIDATES);
}
