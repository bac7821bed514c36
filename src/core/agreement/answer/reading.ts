import { claimOf, type Claim } from './claim';
import { outlineOf, type Outline } from './contradiction';
import { decliningIn, type Declining } from './declining';
import { finalsOf, type Finals } from './finals';
import { jsonIn, type JsonAnswer } from './json';
import { NEGATIONS } from './lexicon';
import { plainText } from './plain-text';
import { questionOf, type Question } from './question';
import { echoOf, sentencesIn, statementOf, type Sentence } from './statement';
import { contentKeys, type Word } from './words';

/** All that comparing needs to know of one answer. */
export interface Reading extends Finals {
  text: string;
  wants: Question['wants'];
  json?: JsonAnswer;
  declines?: Declining;
  claim: Claim;
  /** Whether the claim can stand for the whole answer. */
  direct: boolean;
  /** Whether the claim is all that the answer says. */
  alone: boolean;
  /** The content words and negations of the whole answer, less the prompt's words. */
  vocabulary: Set<string>;
  /** The same in order, with the prompt's words. */
  keys: string[];
  sentences: Sentence[];
  outline: Outline;
}

const isTelling = ({ key, content }: Word): boolean => content || NEGATIONS.has(key);

export function read(text: string, prompt: string): Reading {
  const question = questionOf(prompt);
  const json = jsonIn(text);
  const plain = plainText(json?.value ?? text);
  const sentences = sentencesIn(plain, question);
  const statement = statementOf(plain, sentences, question);
  const claim = claimOf(statement.words, question);
  const keys: string[] = [];
  for (const { words } of sentences)
    for (const word of words) if (isTelling(word)) keys.push(word.key);
  const alone = statement.marked || statement.words.filter(isTelling).length === keys.length;
  const answersAtOnce =
    echoOf(statement.words, question) >= 0.5 ||
    contentKeys(statement.words).length <= 3 ||
    (question.wants === 'name' && claim.name.length > 0 && echoOf(statement.words, question) > 0);
  const declines =
    decliningIn(statement.text) ??
    (statement.marked || answersAtOnce ? undefined : decliningIn(sentences[0]?.text ?? ''));
  return {
    ...(declines ? {} : finalsOf(statement, claim, sentences, question)),
    text,
    wants: question.wants,
    json,
    declines,
    claim,
    direct: !declines && (alone || (question.wants !== 'open' && answersAtOnce && !claim.repeats)),
    alone,
    vocabulary: new Set(keys.filter((key) => !question.given.has(key))),
    keys,
    sentences,
    outline: outlineOf(sentences),
  };
}
