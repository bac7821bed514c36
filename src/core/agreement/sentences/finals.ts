import { choiceOf } from './choice';
import { claimOf, type Claim } from './claim';
import { AUXILIARIES, MONTHS, NO, YES } from './lexicon';
import type { Question } from './question';
import { CORRECTS, echoOf, type Sentence, type Statement } from './statement';
import type { Quantity } from './units';
import { contentKeys, keySet, type Word } from './words';

/** The final answers that can be compared exactly. */
export interface Finals {
  choice?: string;
  verdict?: boolean;
  quantity?: Quantity;
  /** The two numbers of a range, a score or a point: "3 to 5", "3-1", "(3, 4)". */
  pair?: [Quantity, Quantity];
}

const OPENING_WORD =
  /^(?:(?:well|absolutely|definitely|certainly|of course|so|therefore|thus|actually|in short|short answer)[,:]? )?["([]?(\p{L}{1,9})(?:[.,!;:。、\])"—]| ?[-—(]| (?:it|they|you|i|he|she|there)\b(?<!(?:not|never) \w+)|$)/iu;
const CONFIRMS =
  /^(?:(?:that|you) (?:is |are )?right[,.!]|(?:absolutely|definitely|certainly|of course|indeed|sure)[.!]?$)/i;
const UNDECIDED = keySet(`if whether depend maybe may might perhaps unclear check determine
  doubt doubtful unlikely hardly barely rarely seldom partly`);
const YIELDS = keySet('is are be equal make give get leave leaving giving');
const LONGEST_PAIR = 4;

function openingVerdict(text: string): boolean | undefined {
  const word = OPENING_WORD.exec(text)?.[1]?.toLowerCase().replace('í', 'i') ?? '';
  return YES.has(word) ? true : NO.has(word) ? false : undefined;
}

/** "The dose is not safe" says no to "Is the dose safe?". */
function impliedVerdict(words: Word[], question: Question): boolean | undefined {
  if (words.length === 0 || words.some(({ key }) => UNDECIDED.has(key))) return undefined;
  const { clause, repeats, negated } = claimOf(words, question);
  // "The bridge" says nothing of whether it is safe.
  const isFragment =
    !negated &&
    !clause.some(({ key }) => AUXILIARIES.has(key)) &&
    contentKeys(clause).every((key) => key === question.subject || question.names.has(key));
  const restates = (repeats && !isFragment) || echoOf(clause, question) === 1;
  return restates || (negated && echoOf(clause, question) >= 0.6) ? !negated : undefined;
}

function verdictOf(
  statement: Statement,
  sentences: Sentence[],
  question: Question,
): boolean | undefined {
  const isAsked = question.wants === 'verdict' && question.alternatives.length === 0;
  const later = isAsked ? [sentences.at(-1), statement] : [];
  const isCorrected = sentences.some(({ text }) => CORRECTS.test(text));
  const unmarked = isCorrected ? [...later, sentences[0]] : [sentences[0], ...later];
  const places = statement.marked ? [statement] : unmarked;
  for (const place of places) {
    const verdict = place && openingVerdict(place.text);
    if (verdict !== undefined) return verdict;
  }
  if (!isAsked) return undefined;
  if (CONFIRMS.test(statement.text)) return true;
  const closing =
    /\b(?:is|so|,) (yes|no|true|false|correct|incorrect)(?:[.,:;!]|$)/i.exec(statement.text)?.[1] ??
    '';
  return openingVerdict(closing) ?? impliedVerdict(statement.words, question);
}

function quantityOf(
  { words, marked }: Statement,
  claim: Claim,
  { wants, given, asked }: Question,
): Quantity | undefined {
  const isNone = ({ key }: Word, index: number): boolean =>
    key === 'none' ? index === 0 : key === 'no' && asked.has(words[index + 1]?.key ?? '');
  if (wants === 'number' && words.some(isNone) && !words.some(({ quantity }) => quantity))
    return { value: 0, text: '0' };
  if (claim.negated || claim.rivals.some((pair) => pair.every((key) => /^-?\d/.test(key))))
    return undefined;
  if (claim.clause.some(({ key, text }) => text !== 'may' && MONTHS.includes(key))) {
    const year = claim.core.find(({ text }) => /^\d{4}$/.test(text));
    if (year || wants !== 'number') return wants === 'number' ? year?.quantity : undefined;
  }
  const equals = words.findLastIndex(({ key }) => key === '=');
  const result = equals < 0 ? [] : words.slice(equals + 1).filter(({ quantity }) => quantity);
  const unknowns = words.filter(
    ({ key }, index) => words[index + 1]?.key === '=' && /^[a-z]$/.test(key),
  );
  if (new Set(contentKeys(unknowns)).size > 1) return undefined;
  if (result.length > 0 && (wants === 'number' || marked))
    return (result.findLast(({ key }) => !given.has(key)) ?? result[0]!).quantity;

  const numbers = claim.core.filter(({ quantity }) => quantity);
  if (numbers.length === 1 && claim.core.length === 1) return numbers[0]!.quantity;
  if (wants !== 'number') return undefined;
  if (numbers.length === 1) return numbers[0]!.quantity;
  // Of several numbers, the one that working ends on, or else the first.
  const ending = words.findLastIndex(({ quantity }) => quantity);
  const isResult = ending >= words.length - 3 && YIELDS.has(words[ending - 1]?.key ?? '');
  return isResult
    ? words[ending]!.quantity
    : claim.rivals.length === 0
      ? numbers[0]?.quantity
      : undefined;
}

function pairOf({ words }: Statement, { core, clause, negated }: Claim): Finals['pair'] {
  const [first, second, ...rest] = core.filter(({ quantity }) => quantity);
  if (!first || !second || rest.length > 0 || negated || core.length > LONGEST_PAIR)
    return undefined;
  if (words.some(({ key }) => key === '=' || MONTHS.includes(key))) return undefined;
  const start = clause.indexOf(first);
  const link = clause
    .slice(start + 1, clause.indexOf(second))
    .map(({ key }) => key)
    .join();
  const isRange = link === 'to' || (link === 'and' && clause[start - 1]?.key === 'between');
  // "5 km, 3 miles" is one distance twice.
  const isBare = link === '' && !first.quantity!.unit;
  return isRange || isBare ? [first.quantity!, second.quantity!] : undefined;
}

export function finalsOf(
  statement: Statement,
  claim: Claim,
  sentences: Sentence[],
  question: Question,
): Finals {
  const pair = pairOf(statement, claim);
  return {
    choice: choiceOf(statement, claim, sentences, question),
    verdict: verdictOf(statement, sentences, question),
    quantity: pair ? undefined : quantityOf(statement, claim, question),
    pair,
  };
}
