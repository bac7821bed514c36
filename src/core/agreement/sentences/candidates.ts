/**
 * Ranks what an answer mentions by how likely each thing is to be its answer. Every sign adds
 * points, so that no one sign must be right. A close second shows that the answer was not clear.
 */
import type { Sentence } from './body';
import { optionsIn } from './choice';
import { clausesOf, type Clause } from './clauses';
import { ARTICLES, COPULAS, wordSet } from './lexicon';
import { COMMANDS, mentionsIn, type Mention } from './mentions';
import type { Question } from './question';
import { contentKeys, isName, keySet, type Word } from './words';

export interface Candidate extends Mention {
  points: number;
  sentence: Sentence;
  clause: Clause;
  /** Whether it stands where an answer would: beside "is", after the question's words, or alone. */
  isInPlace: boolean;
  isStressed: boolean;
  /** Whether it has only words of the question. */
  isEcho: boolean;
}

const POINTS = {
  correction: 8,
  stressed: 5,
  /** For a number with the very word that the question counts, beyond its being of the right sort. */
  counted: 1,
  rightSort: 3,
  /** For a clause with all the question's words. Its sentence earns half as much again. */
  takesUpQuestion: 3,
  concludes: 2,
  /** For a sentence that opens with nothing else: "Lima." or "It is Lima, on the coast". */
  alone: 2,
  /** For an option's letter, since its words may only be under discussion. */
  letter: 1,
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
  denied: -7,
};

export const CORRECTS =
  /^(?:wait|oops|correction|sorry,? (?:I meant?|it|that)|actually,? (?:no|it|the answer)|no,? wait|i meant?)\b/i;
export const CONCLUDES =
  /^(?:so|therefore|thus|hence|in (?:total|all|conclusion|short)|altogether|overall|that (?:means|makes|leaves|gives)|also,? (?:ist|sind|hat)|daher|donc)\b|^(?:所以|因此)/i;
const DIGRESSES =
  /^(?:for (?:comparison|reference|context)|by (?:contrast|comparison)|note|fun fact|first,|start|step|let)\b/i;
// After the opening, these take up another case than the one that was asked about.
const SUPPOSES = /\b(?:if|though|instead|otherwise)\b|.{12}\bwould\b/i;
const CONCLUSIONS = keySet('so therefore thus hence giving total altogether overall');
const LINKS = new Set([
  ...COPULAS,
  ...COMMANDS,
  ...keySet('= : — it that by called named as equal give giving get make leave leaving'),
  ...keySet('option has have'),
]);
const SKIPPED = wordSet('a an the about around approximately roughly exactly just in at on (');
const OPERATORS = wordSet('+ - * / ^ x time plus minus divid');
// An answer puts its point near its start or its end, so a long middle is not searched.
const SENTENCES_SEARCHED = 20;
const WORDS_SEARCHED = 200;
const MOST_CANDIDATES = 30;

export const isNumber = ({ sort }: Mention): boolean => sort === 'amount' || sort === 'date';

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
  // A phrase with an object is a verb.
  if (sort === 'phrase' && after && (ARTICLES.has(after.key) || after.quantity)) return false;
  const at = words.slice(0, start).findLastIndex(({ key }) => !SKIPPED.has(key));
  const before = words[at];
  if (before && (LINKS.has(before.key) || (sort === 'option' && before.key === 'with')))
    return true;
  if ((sort === 'amount' || sort === 'date') && before && (before.content || before.key === 'to'))
    return true;
  if (!lead.some(({ content }) => content))
    return after?.content ? topic.has(after.key) : at < 0 || COPULAS.has(after?.key ?? '');
  if (sort === 'phrase' && at === start - 1 && lead.some(({ key }) => COPULAS.has(key)))
    return false;
  // The object of a verb is in place too: "absorb oxygen", "uses the yen".
  return topic.has(before!.key) || (before!.content && ARTICLES.has(words[at + 1]!.key));
}

/** Asked for the port of HTTPS, "while HTTP uses 80" speaks of something else. */
function isOfAnother({ start }: Mention, clause: Clause, { names, given }: Question): boolean {
  const lead = clause.words.slice(0, start - clause.start);
  const isOther = (word: Word, at: number): boolean =>
    isName(word) && !given.has(word.key) && (at + clause.start > 0 || /.\p{Lu}/u.test(word.text));
  return names.size > 0 && lead.some(isOther) && !clause.words.some(({ key }) => names.has(key));
}

function pointsOfAmount({ start, end, items }: Mention, words: Word[], question: Question): number {
  const { measure, counted, given, asked, wants } = question;
  const numbers = items.flat();
  const { key, text, quantity } = numbers.at(-1)!;
  const [before, after] = [words[start - 1], words[end]];
  const isYear = /^(?:1\d|20)\d\d$/.test(text);
  const dimension = quantity?.unit?.dimension ?? (isYear ? 'year' : '');
  const isCounted = [
    ...keySet(text.replace(/^\S+/, '')),
    ...contentKeys(words.slice(end, end + 2)),
  ].some((word) => counted.has(word));
  const fits = isCounted || (measure ? measure.includes(dimension) : false);
  const misfits =
    (measure
      ? !fits && dimension !== ''
      : isYear && /^(?:in|since|from)$/.test(before?.key ?? '')) ||
    (wants === 'name' && !fits) ||
    (/^(?:one|half)$/i.test(text) && !fits) ||
    (question.isSum && !!quantity?.per && !asked.has(words[end + 1]!.key)) ||
    (!!before && start > 1 && isName(before) && !asked.has(before.key) && !dimension);
  const isOperand =
    OPERATORS.has(before?.key ?? '') || OPERATORS.has(after?.key ?? '') || after?.key === '=';
  const isGiven = numbers.every((number) => given.has(number.key)) && !asked.has(key);
  return (
    (fits ? POINTS.rightSort : 0) +
    (isCounted ? POINTS.counted : 0) +
    (misfits ? POINTS.wrongSort : 0) +
    (isOperand ? POINTS.working : 0) +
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
      return /^[A-J]$/i.test(mention.items[0]![0]!.text) ? POINTS.letter : 0;
  }
}

function candidatesIn(
  sentence: Sentence,
  question: Question,
  stressed: string[][],
  wantsOption: boolean,
): Candidate[] {
  const { topic, sought, given, asked, wants } = question;
  const words = sentence.words.slice(0, WORDS_SEARCHED);
  // Asked which is not a colour, "Yellow is not a colour" denies nothing that matters.
  const clauses = clausesOf(words).map((clause) =>
    question.isNegative && echoOf(clause.words, sought) >= 0.5
      ? { ...clause, denies: false }
      : clause,
  );
  const stressedKeys = new Set(stressed.flat());
  const mentions = wantsOption
    ? optionsIn({ text: sentence.text, words }, clauses, question)
    : mentionsIn(words, question, stressed);
  const ofSentence =
    (POINTS.takesUpQuestion / 2) * echoOf(words, sought) +
    (CORRECTS.test(sentence.text) ? POINTS.correction : 0) +
    (DIGRESSES.test(sentence.text) ? POINTS.aside : 0);
  return mentions.map((mention, index) => {
    const clause = clauses.findLast(({ start }) => start <= mention.start)!;
    const keys = mention.items.flat().map(({ key }) => key);
    const isFigure = isNumber(mention);
    const isEcho = !wantsOption && keys.every((key) => (isFigure ? asked : topic).has(key));
    const isStressed =
      keys.every((key) => stressedKeys.has(key) || given.has(key)) &&
      keys.some((key) => stressedKeys.has(key));
    const isSubject = !wantsOption && isPartOfSubject(mention, clause);
    const inPlace = !isSubject && isInPlace(mention, words, clause, topic);
    const isAlone =
      mention.sort === 'phrase' || mention.start > 0
        ? inPlace &&
          mention.start > 0 &&
          clause.start === 0 &&
          clause.words.filter(({ content, text }) => content && !text.endsWith('ly')).length <=
            keys.length
        : contentKeys(words).length === keys.length;
    const isLabel =
      !wantsOption && !isFigure && mention.start === 0 && words[mention.end]?.key === ':';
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
      (isAlone ? POINTS.alone : 0) +
      (isLabel ? POINTS.aside : 0) +
      (isFigure && isOfAnother(mention, clause, question) ? POINTS.aside : 0) +
      (isSubject ? POINTS.partOfSubject : 0) +
      (isStressed ? POINTS.stressed : 0) +
      (isEcho ? POINTS.echo : 0) +
      (clause.isAside ? POINTS.aside : 0) +
      (clause.denies ? POINTS.denied : 0);
    return { ...mention, points, sentence, clause, isInPlace: inPlace, isStressed, isEcho };
  });
}

/** A number that later takes part in a sum was only a step, and the last sum gives the result. */
function weighWorking(candidates: Candidate[]): void {
  const amounts = candidates.filter(({ sort }) => sort === 'amount');
  const operands = new Set<string>();
  for (const candidate of amounts.toReversed()) {
    const { items, sentence, start, end } = candidate;
    const { key } = items[0]![0]!;
    if (operands.has(key)) candidate.points += POINTS.working;
    if ([start - 1, end].some((at) => OPERATORS.has(sentence.words[at]?.key ?? '')))
      operands.add(key);
  }
  const results = amounts.filter(({ sentence, start }) => sentence.words[start - 1]?.key === '=');
  for (const step of results.slice(0, -1)) step.points += POINTS.working;
}

function pointsOfPlace({ text }: Sentence, index: number, { isSum }: Question): number {
  if (index === 0) return POINTS.opensAnswer / (isSum ? 2 : 1);
  const supposes = SUPPOSES.test(text) && !(isSum && CONCLUDES.test(text));
  return POINTS.laterSentence * Math.min(index, 3) + (supposes ? POINTS.aside : 0);
}

/** Returns the candidates for the answer, the likeliest first. */
export function rankCandidates(
  sentences: Sentence[],
  question: Question,
  stressed: string[][],
  wantsOption = false,
): Candidate[] {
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
  if (question.isSum) weighWorking(candidates);
  const wantsNumber = question.wants === 'number' || question.measure !== undefined;
  const numbers = candidates.filter(isNumber);
  return (wantsNumber && numbers.length > 0 ? numbers : candidates)
    .sort((a, b) => b.points - a.points)
    .slice(0, MOST_CANDIDATES);
}
