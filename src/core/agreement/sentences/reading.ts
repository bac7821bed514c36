/** Reads one answer into all that comparing needs, once, since each answer is in many pairs. */
import { splitInlineReasoning } from '../../probes/inline-reasoning';
import { WordBag } from '../word-bag';
import { bodyOf, isTelling, type Body, type Sentence } from './body';
import {
  CORRECTS,
  echoOf,
  isNumber,
  isStated,
  rankCandidates,
  type RankedMention,
} from './candidates';
import { bareLetters } from './choice';
import { outlineOf, type Outline } from './contradiction';
import { reluctanceIn, type Reluctance } from './declining';
import { notationOf, type Notation } from './notation';
import { questionOf, type Question } from './question';
import type { Quantity } from './units';
import { termsOf, verdictOf } from './verdict';
import { contentKeys, type Word } from './words';

export interface ParsedAnswer extends Reluctance {
  text: string;
  question: Question;
  wants: Question['wants'];
  sentences: Sentence[];
  /** The place where it marks its answer, as by a box or "the answer is". */
  mark?: Sentence;
  /** The letter or the label of the option that it picks. */
  choice?: string;
  verdict?: boolean;
  /** The words of the conditions and exceptions that go with its yes or no. */
  terms: string[];
  /** The one number that it answers with. */
  quantity?: Quantity;
  /** What might be its answer, the likeliest first. */
  candidates: RankedMention[];
  /** The first candidate, if that can stand for the whole answer. */
  pick?: RankedMention;
  /** Whether the pick is all that it says, beyond the prompt's words. */
  isBare: boolean;
  /** Whether it works its way to a result, so that its earlier sentences are only steps. */
  showsWorking: boolean;
  notation: Notation;

  /** Its content words and negations, in order. */
  keys: string[];
  /** The same, less the prompt's words. */
  vocabulary: WordBag;
  outline: Outline;
}

/** The most words that a short answer has, or that a clause adds to the answer that it gives. */
export const FEW_WORDS = 3;
// A longer reply to an open prompt is prose, in which no one thing is the answer.
const LONGEST_SUGGESTION = 12;
/** A candidate with fewer points has no real sign in its favour. */
export const LEAST_POINTS = 2.5;
const NONE = /^none\b|\b(?:has|have|are|is) no\b/i;

/** Returns the content words that neither the question nor the candidate has. */
function wordsBeside(
  { items, region = [] }: RankedMention,
  words: Word[],
  question: Question,
): Word[] {
  const own = new Set(contentKeys([...items.flat(), ...region]));
  return words.filter(
    ({ key, content }, index) =>
      content && !own.has(key) && !question.asked.has(key) && words[index + 1]?.key !== ':',
  );
}

/** Under a prompt of no known sort, the answer must itself show that one thing settles it. */
function settles(candidate: RankedMention, sentences: Sentence[], question: Question): boolean {
  const { wants, measure, topic } = question;
  const { sort, clause, sentence, isInPlace, isStressed, isEcho } = candidate;
  const isFigure = isNumber(candidate);
  if (wants === 'number') return isFigure;
  const hasSign = isStressed || candidate.points >= LEAST_POINTS;
  if (!hasSign && (measure || sentence !== sentences[0])) return false;
  if (isFigure && (measure || (isStressed && wants === 'fact' && !isEcho))) return true;
  if (wants === 'name') return sort === 'name' || isInPlace || isStressed;
  if (wants !== 'fact' || isEcho || (candidate.items.length > 1 && sentences.length > 1))
    return false;
  const beside = wordsBeside(candidate, clause.words, question).length;
  const takesUpQuestion = echoOf(sentence.words, topic) >= 0.5;
  const isOpening = sentence === sentences[0] && clause.start === 0;
  const mostBeside = sort !== 'phrase' && (takesUpQuestion || isFigure) ? FEW_WORDS - 1 : 0;
  return (isInPlace || isStressed) && (takesUpQuestion || isOpening) && beside <= mostBeside;
}

function choiceIn({ sentences, marked, stressed }: Body, question: Question): string | undefined {
  const { lettered, alternatives } = question;
  const isOffered = lettered.length + alternatives.length > 0;
  for (const place of [...marked.map((one) => [one]), sentences]) {
    const [first] = place;
    const bare = first && (isOffered || place.length === 1) && bareLetters(first.text, question);
    if (bare) return bare;
    const [best, ...rest] = isOffered ? rankCandidates(place, question, stressed, true) : [];
    if (!best || !isStated(best)) continue;
    const rival = rest.find(({ option }) => option !== best.option);
    const isClear = !rival || rival.clause === best.clause || best.points - rival.points > 0.5;
    return isClear ? best.option : undefined;
  }
  return undefined;
}

/** "Venus has no moons" answers with a number. */
function withZero(sentences: Sentence[], { wants }: Question): Sentence[] {
  const [first, ...rest] = sentences;
  if (wants !== 'number' || !first || !NONE.test(first.text)) return sentences;
  const zero: Word = { key: '0', text: '0', content: true, quantity: { value: 0, text: '0' } };
  const words = first.words.map((word) => (/^no(?:ne)?$/.test(word.key) ? zero : word));
  return first.words.some(({ quantity }) => quantity) ? sentences : [{ ...first, words }, ...rest];
}

export function read(text: string, prompt: string): ParsedAnswer {
  const question = questionOf(prompt);
  const body = bodyOf(splitInlineReasoning({ text, reasoning: '' }).text || text, question);
  const { marked, stressed } = body;
  const sentences = withZero(body.sentences, question);
  const keys: string[] = [];
  for (const { words } of sentences)
    for (const word of words) if (isTelling(word)) keys.push(word.key);
  const rank = (place: Sentence[]): RankedMention[] => rankCandidates(place, question, stressed);

  const [mark] = withZero(marked, question);
  const isProse = question.wants === 'open' && keys.length > LONGEST_SUGGESTION;
  const inMark = mark ? rank([mark]) : [];
  const candidates = inMark.length > 0 || isProse ? inMark : rank(sentences);
  const [best] = candidates;
  const isBare =
    !!best &&
    (inMark.length > 0 ? [mark!] : sentences).every(
      ({ words }) => wordsBeside(best, words, question).length === 0,
    ) &&
    (best.sort !== 'phrase' || best.items.every((item) => item.length <= FEW_WORDS));
  const reluctance = reluctanceIn(inMark.length > 0 ? [mark!] : sentences, question, (opening) => {
    const [first] = rank(opening);
    const isDefinite = !!first && first.sort !== 'phrase' && !first.isEcho && isStated(first);
    return (
      isDefinite &&
      first.points >= LEAST_POINTS &&
      first.isInPlace &&
      settles(first, opening, question)
    );
  });
  const answers = !reluctance.declines;
  const pick = answers && best && (isBare || settles(best, sentences, question)) ? best : undefined;
  const [number, another] = pick?.sort === 'amount' && isStated(pick) ? pick.items.flat() : [];
  const verdict = answers ? verdictOf(body, question) : reluctance.saysNo ? false : undefined;
  const statement = mark ?? (sentences.length === 1 ? sentences[0] : pick?.sentence);
  return {
    text,
    question,
    wants: question.wants,
    sentences,
    mark: inMark.length > 0 ? mark : undefined,
    ...reluctance,
    choice: answers ? choiceIn(body, question) : undefined,
    verdict,
    terms: verdict === undefined ? [] : termsOf(sentences, question, verdict),
    quantity: another ? undefined : number?.quantity,
    candidates,
    pick,
    isBare,
    showsWorking:
      question.testsNumber ||
      (sentences.length > 1 &&
        (question.isSum || sentences.some((one) => CORRECTS.test(one.text)))),
    notation: notationOf(statement?.text ?? '', question),

    keys,
    vocabulary: new WordBag(keys.filter((key) => !question.given.has(key))),
    outline: outlineOf(sentences),
  };
}
