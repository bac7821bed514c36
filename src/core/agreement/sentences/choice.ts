import { affirmedClauses, type Claim } from './claim';
import { CONJUNCTIONS } from './lexicon';
import type { OfferedChoice, Question } from './question';
import type { Sentence, Statement } from './statement';
import { contentKeys, keySet, type Word } from './words';

const LONE_LETTER = /^(?:option |choice )?[(["]?([A-J])[)\]"]?\.?$/i;
const SEVERAL_LETTERS = /^\(?[A-J]\)?(?:(?:,? and|,) \(?[A-J]\)?){1,9}\.?$/;
const LETTERS = [
  /^[(["]?([A-J])(?:[)\].:,]| -| (?:is|because)\b)/,
  /\b(?:[Oo]ption|[Cc]hoice|is|choose|pick|with):? \(?([A-J])(?:[).,]|$| (?:is|because)\b)/,
  /\(([A-Ja-j])\)/,
];
const MORE = keySet(
  'larger bigger greater more older longer taller higher faster heavier earlier before first',
);
const LESS = keySet('smaller less fewer younger shorter lower slower lighter later after last');

function letterOf({ text, marked }: Statement, { lettered }: Question): string | undefined {
  if (lettered.length > 0 && SEVERAL_LETTERS.test(text))
    return text.match(/[A-J]/g)!.sort().join(', ');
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
function optionQuoted({ clause, negated }: Claim, options: OfferedChoice[]): string | undefined {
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
  const ownerOf = ({ key }: Word): OfferedChoice[] => {
    const owners = alternatives.filter(({ keys }) => keys.includes(key));
    return owners.length === 1 ? owners : [];
  };
  for (const clause of affirmedClauses(words)) {
    const named = [...new Set(clause.flatMap(ownerOf))];
    if (named.length === 0) continue;
    const isReversed = directionOf(contentKeys(clause)) * directionOf([...asked]) < 0;
    if (named.length === 1) {
      const isBare =
        contentKeys(clause).filter((key) => !named[0]!.keys.includes(key)).length === 1;
      const others = alternatives.filter((option) => option !== named[0]);
      return (isReversed && isBare && others.length === 1 ? others : named)[0]!.label;
    }
    if (clause.some(({ key }) => CONJUNCTIONS.has(key))) continue;
    return named[isReversed ? 1 : 0]!.label;
  }
  return undefined;
}

/** The letter or the label of the option that an answer picks. */
export function choiceOf(
  statement: Statement,
  claim: Claim,
  sentences: Sentence[],
  question: Question,
): string | undefined {
  const opening =
    sentences[0] && question.lettered.length > 0 && !statement.marked
      ? LONE_LETTER.exec(sentences[0].text)?.[1]?.toUpperCase()
      : undefined;
  return (
    opening ??
    letterOf(statement, question) ??
    (question.lettered.length > 0
      ? optionQuoted(claim, question.lettered)
      : alternativePicked(statement.words, question))
  );
}
