/** Finds where a sentence mentions the options that the prompt offers. */
import { CONJUNCTIONS } from './lexicon';
import type { Mention } from './mentions';
import type { OfferedChoice, Question } from './question';
import { contentKeys, isName, keySet, type Word } from './words';

const LONE_LETTER = /^(?:option |choice )?[(["]?([A-J])[)\]"]?\.?$/i;
const SEVERAL_LETTERS = /^\(?[A-J]\)?(?:(?:,? and|,) \(?[A-J]\)?){1,9}\.?$/;
const BEFORE_LETTER = keySet('option choice answer is be with pick choose so not : ( ,');
const AFTER_LETTER = keySet('is has was would because and or : , ( -');
const MORE = keySet(
  'larger bigger greater more older longer taller higher faster heavier earlier before first',
);
const LESS = keySet('smaller less fewer younger shorter lower slower lighter later after last');

/** Returns the letters of a sentence that has nothing else: "B", "(b)" or "A and C". */
export function bareLetters(text: string, { lettered }: Question): string | undefined {
  if (lettered.length > 0 && SEVERAL_LETTERS.test(text))
    return text.match(/[A-J]/g)!.sort().join(', ');
  return LONE_LETTER.exec(text)?.[1]?.toUpperCase();
}

/** "A" and "I" are also words, and the "K" of "vitamin K" belongs to its name. */
function letterAt(
  words: Word[],
  index: number,
  text: string,
  { given }: Question,
): string | undefined {
  const [before, word, after] = [words[index - 1], words[index]!, words[index + 1]];
  if (!/^[A-J]$/i.test(word.text)) return undefined;
  const letter = word.text.toUpperCase();
  const isMarked = after?.key === ')' || (index === 0 && /^\W{0,2}.[).:]/.test(text));
  if (isMarked || letter !== word.text) return isMarked ? letter : undefined;
  if (!before)
    return /[AI]/.test(letter) && !AFTER_LETTER.has(after?.key ?? '') ? undefined : letter;
  const isNamed = (isName(before) || given.has(before.key)) && !BEFORE_LETTER.has(before.key);
  return letter === 'I' || isNamed ? undefined : letter;
}

/** Returns the options whose words a clause gives, each with the place of its first word. */
function quotedIn(clause: Word[], { lettered, alternatives }: Question): [number, string][] {
  const said = clause.map(({ key }) => key);
  const offered = lettered.length > 0 ? lettered : alternatives;
  const isOwn = (key: string): boolean =>
    offered.filter(({ keys }) => keys.includes(key)).length === 1;
  const isGiven = ({ keys }: OfferedChoice): boolean =>
    lettered.length > 0
      ? keys.length > 0 && keys.every((key) => said.includes(key))
      : keys.some((key) => said.includes(key) && isOwn(key));
  const given = offered.filter(isGiven);
  const isPartOf = (part: OfferedChoice, whole: OfferedChoice): boolean =>
    part !== whole && part.keys.every((key) => whole.keys.includes(key));
  return given
    .filter((option) => !given.some((other) => isPartOf(option, other)))
    .map(({ keys, label }): [number, string] => {
      const own = said.findIndex((key) => keys.includes(key) && isOwn(key));
      return [own < 0 ? said.indexOf(keys[0]!) : own, label];
    });
}

const directionOf = (keys: string[]): number =>
  Number(keys.some((key) => MORE.has(key))) - Number(keys.some((key) => LESS.has(key)));

/** "Saturn is smaller" picks Jupiter, if the prompt asks which of the two is larger. */
function optionMeant(label: string, clause: Word[], { alternatives, asked }: Question): string {
  const others = alternatives.filter((option) => option.label !== label);
  const isReversed = directionOf(contentKeys(clause)) * directionOf([...asked]) < 0;
  return isReversed && alternatives.length === 2 && others.length === 1 ? others[0]!.label : label;
}

export function optionsIn(
  { text, words }: { text: string; words: Word[] },
  clauses: { start: number; words: Word[] }[],
  question: Question,
): Mention[] {
  const found = clauses.flatMap(({ start, words: clause }) =>
    quotedIn(clause, question).map(([place, label]): [number, string] => [
      start + place,
      optionMeant(label, clause, question),
    ]),
  );
  words.forEach((_, index) => {
    const letter = letterAt(words, index, text, question);
    if (question.lettered.some(({ label }) => label === letter)) found.push([index, letter!]);
  });
  // "Tea or coffee" and "both tea and coffee" pick neither.
  const places = new Set(found.map(([start]) => start));
  const isJoined = (start: number, step: number): boolean =>
    CONJUNCTIONS.has(words[start + step]?.key ?? '') && places.has(start + 2 * step);
  const isListed = (start: number): boolean =>
    isJoined(start, 1) ||
    isJoined(start, -1) ||
    (words[start + 1]?.key === ',' && places.has(start + 2) && isListed(start + 2));
  return [...new Map(found)]
    .filter(([start]) => !isListed(start))
    .sort(([a], [b]) => a - b)
    .map(([start, option]) => ({
      sort: 'option',
      start,
      end: start + 1,
      items: [[words[start]!]],
      option,
    }));
}
