import { affirmedClauses, claimOf, type Claim } from './claim';
import { CONJUNCTIONS, MONTHS, NO, YES } from './lexicon';
import type { Option, Question } from './question';
import { echoOf, type Sentence, type Statement } from './statement';
import type { Quantity } from './units';
import { contentKeys, keySet, type Word } from './words';

/** The final answers that can be compared exactly. */
export interface Finals {
  choice?: string;
  verdict?: boolean;
  quantity?: Quantity;
}

const LONE_LETTER = /^(?:option |choice )?[(["]?([A-J])[)\]"]?\.?$/i;
const LETTERS = [
  /^[(["]?([A-J])(?:[)\].:,]| -| (?:is|because)\b)/,
  /\b(?:[Oo]ption|[Cc]hoice|is|choose|pick|with):? \(?([A-J])(?:[).,]|$| (?:is|because)\b)/,
  /\(([A-Ja-j])\)/,
];
const OPENING_WORD =
  /^(?:(?:well|absolutely|definitely|certainly|of course|so|therefore|thus|actually|in short|short answer)[,:]? )?["([]?(\p{L}{1,9})(?:[.,!;:。、\])"—]| ?[-—(]| (?:it|they|you|i|he|she|there)\b(?<!(?:not|never) \w+)|$)/iu;
const UNDECIDED = keySet('if whether depend maybe may might perhaps unclear check determine');
const YIELDS = keySet('is are be equal make give get leave leaving giving');
const MORE = keySet(
  'larger bigger greater more older longer taller higher faster heavier earlier before first',
);
const LESS = keySet('smaller less fewer younger shorter lower slower lighter later after last');

function letterOf({ text, marked }: Statement, { lettered }: Question): string | undefined {
  const lone = LONE_LETTER.exec(text)?.[1];
  if (lone || (lettered.length === 0 && !marked)) return lone?.toUpperCase();
  if (
    /\b[A-J]\)?,? (?:or|and) \(?[A-J]\b|\bnot \(?[A-J]\b/.test(text.slice(0, 40)) &&
    !/^\(?[A-J]\)?, not/.test(text)
  )
    return undefined;
  const patterns = lettered.length > 0 ? LETTERS : [/^\(?([A-J])\)/];
  return patterns
    .map((pattern) => pattern.exec(text)?.[1])
    .find(Boolean)
    ?.toUpperCase();
}

/** The one lettered option whose words the claim gives. */
function optionQuoted({ clause, negated }: Claim, options: Option[]): string | undefined {
  const said = new Set(contentKeys(clause));
  const quoted = options.filter(
    ({ keys }) => keys.length > 0 && keys.every((key) => said.has(key)),
  );
  const fullest = quoted.filter(({ keys }) =>
    quoted.every((other) => other.keys.every((key) => keys.includes(key))),
  );
  return fullest.length === 1 && !negated ? fullest[0]!.label : undefined;
}

const directionOf = (keys: string[]): number =>
  Number(keys.some((key) => MORE.has(key))) - Number(keys.some((key) => LESS.has(key)));

/** The alternative named first, or second in "Saturn is smaller than Jupiter" when asked for the larger. */
function alternativePicked(words: Word[], { alternatives, asked }: Question): string | undefined {
  const ownerOf = ({ key }: Word): Option[] => {
    const owners = alternatives.filter(({ keys }) => keys.includes(key));
    return owners.length === 1 ? owners : [];
  };
  for (const clause of affirmedClauses(words)) {
    const named = [...new Set(clause.flatMap(ownerOf))];
    if (named.length === 0) continue;
    if (named.length === 1) return named[0]!.label;
    if (clause.some(({ key }) => CONJUNCTIONS.has(key))) continue;
    const isReversed = directionOf(contentKeys(clause)) * directionOf([...asked]) < 0;
    return named[isReversed ? 1 : 0]!.label;
  }
  return undefined;
}

function openingVerdict(text: string): boolean | undefined {
  const word = OPENING_WORD.exec(text)?.[1]?.toLowerCase().replace('í', 'i') ?? '';
  return YES.has(word) ? true : NO.has(word) ? false : undefined;
}

/** "The dose is not safe" says no to "Is the dose safe?". */
function impliedVerdict(words: Word[], question: Question): boolean | undefined {
  if (words.length === 0 || words.some(({ key }) => UNDECIDED.has(key))) return undefined;
  const { clause, repeats, negated } = claimOf(words, question);
  const restates = repeats || echoOf(clause, question) === 1;
  return restates || (negated && echoOf(clause, question) >= 0.6) ? !negated : undefined;
}

function verdictOf(
  statement: Statement,
  sentences: Sentence[],
  question: Question,
): boolean | undefined {
  const isAsked = question.wants === 'verdict' && question.alternatives.length === 0;
  const places = statement.marked
    ? [statement]
    : [sentences[0], ...(isAsked ? [sentences.at(-1), statement] : [])];
  for (const place of places) {
    const verdict = place && openingVerdict(place.text);
    if (verdict !== undefined) return verdict;
  }
  if (!isAsked) return undefined;
  const closing =
    /\b(?:is|so|,) (yes|no|true|false|correct|incorrect)(?:[.,:;!]|$)/i.exec(statement.text)?.[1] ??
    '';
  return openingVerdict(closing) ?? impliedVerdict(statement.words, question);
}

function quantityOf(
  { words, marked }: Statement,
  claim: Claim,
  { wants, given }: Question,
): Quantity | undefined {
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

export function finalsOf(
  statement: Statement,
  claim: Claim,
  sentences: Sentence[],
  question: Question,
): Finals {
  const opening =
    sentences[0] && question.lettered.length > 0 && !statement.marked
      ? LONE_LETTER.exec(sentences[0].text)?.[1]?.toUpperCase()
      : undefined;
  return {
    choice:
      opening ??
      letterOf(statement, question) ??
      (question.lettered.length > 0
        ? optionQuoted(claim, question.lettered)
        : alternativePicked(statement.words, question)),
    verdict: verdictOf(statement, sentences, question),
    quantity: quantityOf(statement, claim, question),
  };
}
