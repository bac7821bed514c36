import { WordBag } from '../word-bag';
import { claimOf, type Claim } from './claim';
import { outlineOf, type SentenceOutline } from './contradiction';
import { decliningIn, type Declining } from './declining';
import { picksOf, type Picks } from './echo';
import { finalsOf, type Finals } from './finals';
import { withoutLeadIn } from './lead-in';
import { NEGATIONS } from './lexicon';
import { notationOf, type Notation } from './notation';
import { plainText } from './plain-text';
import { questionOf, type Question } from './question';
import { echoOf, sentencesIn, statementOf, type Sentence } from './statement';
import { contentKeys, type Word } from './words';

/** All that comparing needs to know of one answer. */
export interface ParsedAnswer extends Finals {
  text: string;
  wants: Question['wants'];
  declines?: Declining;
  claim: Claim;
  picks: Picks;
  notation: Notation;
  /** Whether it is a sentence without the proper name that was asked for. */
  namesNothing: boolean;
  /** Whether the claim can stand for the whole answer. */
  direct: boolean;
  /** Whether the claim is all that the answer says. */
  alone: boolean;
  /** The content words and negations of the whole answer, less the prompt's words. */
  vocabulary: WordBag;
  /** The same in order, with the prompt's words. */
  keys: string[];
  sentences: Sentence[];
  outline: SentenceOutline;
}

/** Whether two answers agree, or undefined where this test cannot tell. Each is symmetric. */
export type AgreementTest = (a: ParsedAnswer, b: ParsedAnswer) => boolean | undefined;

const isTelling = ({ key, content }: Word): boolean => content || NEGATIONS.has(key);

export function read(text: string, prompt: string): ParsedAnswer {
  const question = questionOf(prompt);
  const plain = plainText(text);
  const sentences = sentencesIn(plain, question);
  const whole = statementOf(plain, sentences, question);
  const statement = withoutLeadIn(whole, question);
  const claim = claimOf(statement.words, question);
  const keys: string[] = [];
  for (const { words } of sentences)
    for (const word of words) if (isTelling(word)) keys.push(word.key);
  const alone = whole.marked || whole.words.filter(isTelling).length === keys.length;
  const answersAtOnce =
    echoOf(statement.words, question) >= 0.5 ||
    contentKeys(statement.words).length <= 3 ||
    (question.wants === 'name' && claim.name.length > 0 && echoOf(statement.words, question) > 0);
  const declines =
    decliningIn(statement.text) ??
    (statement.marked || answersAtOnce ? undefined : decliningIn(sentences[0]?.text ?? ''));
  const asksBack =
    claim.repeats && statement.text.endsWith('?') && echoOf(claim.clause, question) === 1;
  const hasMoreToSay = claim.repeats || (question.wantsProperName && claim.name.length === 0);
  const notation = notationOf(statement.text, question);
  return {
    ...(declines || asksBack ? {} : finalsOf(statement, claim, sentences, question)),
    // One of several roots is not the answer.
    ...(notation.roots ? { quantity: undefined } : {}),
    text,
    wants: question.wants,
    declines,
    claim,
    picks: picksOf(claim, statement.words, question),
    notation,
    namesNothing:
      question.wantsProperName &&
      claim.clause.length > 3 &&
      /^\p{Lu}/u.test(statement.text) &&
      claim.name.length === 0,
    direct: !declines && (alone || (question.wants !== 'open' && answersAtOnce && !hasMoreToSay)),
    alone,
    vocabulary: new WordBag(keys.filter((key) => !question.given.has(key))),
    keys,
    sentences,
    outline: outlineOf(sentences),
  };
}
