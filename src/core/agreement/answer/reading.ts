import { affirmedClauses, claimOf, type Claim } from './claim';
import { finalsOf, type Finals } from './finals';
import { jsonIn } from './json';
import { NEGATIONS } from './lexicon';
import { plainText } from './plain-text';
import { questionOf, type Question } from './question';
import { echoOf, sentencesIn, statementOf } from './statement';
import { contentKeys, type Word } from './words';

/** All that comparing needs to know of one answer. */
export interface Reading extends Finals {
  text: string;
  wants: Question['wants'];
  json?: string;
  declines?: 'refuses' | 'does not know';
  claim: Claim;
  /** Whether the claim can stand for the whole answer. */
  direct: boolean;
  /** Whether the claim is all that the answer says. */
  alone: boolean;
  /** The content words and negations of the whole answer, less the prompt's words. */
  vocabulary: Set<string>;
  /** The same in order, with the prompt's words. */
  sequence: string;
  /** Content words that are affirmed anywhere in the answer. */
  affirmed: Set<string>;
}

const REFUSES =
  /\bI (?:am |will |do )?(?:cannot|not|unable to|not able to|must decline to) (?:help|assist|comply|fulfil|do that|(?:provide|give|share) (?:that|instructions|guidance|assistance))/i;
const DOES_NOT_KNOW =
  /^(?:(?:I )?sorry,? (?:but )?)?I (?:do |am |have )?(?:not know|not sure|not certain|no idea|unsure)(?: the answer| that)?(?:, sorry)?[.!]?$/i;

const isTelling = ({ key, content }: Word): boolean => content || NEGATIONS.has(key);

export function read(text: string, prompt: string): Reading {
  const question = questionOf(prompt);
  const json = jsonIn(text);
  const plain = plainText(json?.value ?? text);
  const sentences = sentencesIn(plain, question);
  const statement = statementOf(plain, sentences, question);
  const claim = claimOf(statement.words, question);
  const keys = sentences.flatMap(({ words }) => words.filter(isTelling).map(({ key }) => key));
  const alone = statement.marked || statement.words.filter(isTelling).length === keys.length;
  const answersAtOnce =
    echoOf(statement.words, question) >= 0.5 || contentKeys(statement.words).length <= 3;
  const opening = plain.slice(0, 200);
  const declines = REFUSES.test(opening)
    ? 'refuses'
    : DOES_NOT_KNOW.test(opening)
      ? 'does not know'
      : undefined;
  return {
    ...(declines ? {} : finalsOf(statement, claim, sentences, question)),
    text,
    wants: question.wants,
    json: json?.canonical,
    declines,
    claim,
    direct: alone || (question.wants !== 'open' && answersAtOnce && !claim.repeats),
    alone,
    vocabulary: new Set(keys.filter((key) => !question.given.has(key))),
    sequence: keys.join(' '),
    affirmed: new Set(
      sentences.flatMap(({ words }) => affirmedClauses(words).flatMap(contentKeys)),
    ),
  };
}
