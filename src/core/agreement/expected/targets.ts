/** Reads an expected text as the things to look for. */
import { questionOf, type Question } from '../sentences/question';
import { UNITS } from '../sentences/units';
import { keySet } from '../sentences/words';
import { isSameWord } from './spelling';
import { hasDigit, termsOfText, type Term } from './terms';

/** One name, figure or phrase. */
export interface SoughtThing {
  /** Its words that carry meaning, in order. */
  parts: Term[];
  /** The parts that tell it from other things, as opposed to titles and the prompt's own words. */
  core: Term[];
  /** Its number or date, if that is all that it comes down to. */
  figure?: Term;
  /** Whether its number is given as an estimate. */
  isRough: boolean;
  /** Where it lies, if it is a place such as "Portland, Maine". */
  region?: SoughtThing[];
  /** Whether it must stand in the answer word for word, as a formula or a title of small words must. */
  isLiteral: boolean;
}

/** One way of giving the expected answer: each of its targets must be given. */
export type AcceptedForm = SoughtThing[];

/** Words that say what sort of thing a name stands for, and that people leave out. */
export const TITLES =
  keySet(`sir dame lord lady mr mrs ms dr doctor professor president general captain
  admiral king queen prince princess emperor pope saint reverend jr sr junior`);
const SORTS =
  keySet(`mount mountain river lake ocean sea island isle desert gulf bay strait city town
  county state province region area metropolitan republic kingdom empire family company corporation inc
  ltd limited group team club fc army force language planet gland system bone tree bird fish colour
  color film movie novel book university college hotel stadium theatre season street road school market`);
const VAGUE =
  keySet(`usually typically mostly mainly often primarily generally each all every during
  within between near up out over through type kind`);
const ROUGHLY = /~|\b(?:about|around|approx\w*|roughly|nearly|almost|circa)\b/i;
export const SYMBOLS =
  /[=^<>@\\_{}|*+]|\w\(|(?:^| )--?[a-z]|(?<!\d ?[a-z]{0,4})[a-z]\/\w|\w\.[a-z]{2}/;
const SEVERAL = /\b(?:two|three|both|who|names|list|cities|countries|states)\b/i;
const LONGEST_ITEM = 4;

const ALIASES = [
  ['USA', 'US', 'United States', 'United States of America'],
  ['UK', 'United Kingdom', 'Britain', 'Great Britain'],
  ['USSR', 'Soviet Union'],
  ['World War 1', 'WWI', 'WW1'],
  ['World War 2', 'WWII', 'WW2', 'World War II'],
  ['Czechia', 'Czech Republic'],
];

export interface Asking {
  prompt: string;
  question: Question;
  /** The keys of the prompt's terms. */
  given: Set<string>;
  terms: Term[];
}

export function askingOf(prompt: string): Asking {
  const question = questionOf(prompt);
  const terms = termsOfText(prompt, question);
  const given = new Set(terms.flatMap(({ content, key }) => (content || key === 'not' ? key : [])));
  return { prompt, question, terms, given };
}

/** A bare number is in the unit that the question names: "How tall is it in metres?". */
function inAskedUnit(figure: Term, prompt: Term[]): Term {
  if (!figure.quantity || figure.quantity.unit) return figure;
  const [unit] = prompt.flatMap(({ text }, at) =>
    /^(?:many|in|to)$/.test(prompt[at - 1]?.key ?? '')
      ? (UNITS.get(text.toLowerCase().replace(/s$/, '')) ?? [])
      : [],
  );
  return unit ? { ...figure, quantity: { ...figure.quantity, unit } } : figure;
}

function targetOf(
  terms: Term[],
  text: string,
  { question, given, terms: asked }: Asking,
): SoughtThing {
  const telling = terms.filter(({ content, key }) => content || key === 'not');
  const isLiteral = !terms.some(({ content }) => content) || SYMBOLS.test(text);
  const parts = isLiteral ? terms : telling;
  const isShortPhrase = parts.length > 1 && parts.length <= LONGEST_ITEM;
  const fresh = parts.filter(
    (part) =>
      part.key === 'not' ||
      !(given.has(part.key) || (isShortPhrase && asked.some((term) => isSameWord(part, term)))),
  );
  const isSpecific = ({ key }: Term): boolean =>
    !TITLES.has(key) && !SORTS.has(key) && !VAGUE.has(key);
  const core = [fresh.filter(isSpecific), parts.filter(isSpecific), parts].find((some) =>
    some.some(({ key }) => key !== 'not'),
  );
  const [figure, ...more] = (core ?? []).filter(({ quantity, date }) => quantity ?? date);
  const rest = (core ?? []).filter((part) => part !== figure);
  const isCounted =
    core?.[0] === figure &&
    rest.length <= 2 &&
    !rest.some((part) => hasDigit(part) || part.text === 'century') &&
    (question.wants === 'number' || !rest.some(({ isName }) => isName));
  return {
    parts,
    core: isLiteral ? parts : (core ?? parts),
    figure:
      !isLiteral && more.length === 0 && isCounted && figure
        ? inAskedUnit(figure, asked)
        : undefined,
    isRough: ROUGHLY.test(text),
    isLiteral,
  };
}

/** "Red, green and blue" is three things to give. "Munich, Bavaria" is one, and where it lies. */
function readingOf(text: string, asking: Asking): AcceptedForm {
  const terms = termsOfText(text, asking.question);
  const items: Term[][] = [[]];
  for (const term of terms)
    if (/^(?:[,;]|and)$/.test(term.key)) items.push([]);
    else items.at(-1)!.push(term);
  const listed = items.filter((item) => item.some(({ content }) => content));
  if (listed.length < 2 || SYMBOLS.test(text) || listed.some(({ length }) => length > LONGEST_ITEM))
    return [targetOf(terms, text, asking)];
  const targets = listed.map((item) => targetOf(item, text, asking));
  const isPlace =
    !terms.some(({ key }) => key === 'and') &&
    listed.every((item) => item.at(-1)!.isName) &&
    !SEVERAL.test(asking.prompt) &&
    asking.question.wants !== 'order';
  return isPlace ? [{ ...targets[0]!, region: targets.slice(1) }] : targets;
}

/** Answer keys put other names in brackets, or join them with "or" or a slash. */
function spellingsOf(text: string): string[] {
  if (SYMBOLS.test(text.replace(/(?<=\p{L}{3})[/(](?=\p{Lu})/gu, ' '))) return [text];
  const bare = text.replace(/[([][^()[\]]{0,200}[)\]]/g, ' ').trim();
  const [, other] =
    /[([](?:(?:or|aka|a\.k\.a\.|also|accept|formerly|now)\b(?: known as| accept)?:? |(?=[\p{Lu}\d]))([^()[\]]{2,200})[)\]]\.?$/iu.exec(
      text,
    ) ?? [];
  const isOtherName =
    other && (/^(?:\p{Lu}..|\p{Lu}{2}|\d)/u.test(other) || !text.includes(`(${other}`));
  const spellings = [bare || text, ...(isOtherName ? [other] : [])].flatMap((spelling) =>
    spelling.length > 100
      ? spelling
      : spelling.split(/,? (?:or|aka|a\.k\.a\.|\/) |(?<=\p{L}{3})\/(?=\p{L}{3})/iu),
  );
  return spellings.flatMap((spelling) => {
    const name = spelling
      .replace(/^the |\./gi, '')
      .trim()
      .toLowerCase();
    return ALIASES.find((names) => names.some((one) => one.toLowerCase() === name)) ?? spelling;
  });
}

export function readingsOf(text: string, asking: Asking): AcceptedForm[] {
  return spellingsOf(text)
    .map((spelling) => readingOf(spelling, asking))
    .filter((reading) => reading.every(({ parts }) => parts.length > 0));
}
