/** Finds the JSON in an answer, whether it stands alone, in a fence or among sentences. */
import { parseJson, type Json } from '../../json';
import { fencedBlocks } from '../fences';

/** What an answer holds that was meant as JSON and does not parse. */
export const INVALID_JSON = Symbol('invalid JSON');

// Deeper data would overflow the stack of whatever walks it.
const DEEPEST = 100;
const MOST_PROSE_AROUND = 200;
const LOOK_AROUND = 20;

// The closing quote is optional, so that an unclosed string is read once and not once a quote.
const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?`;
const STRING_OR_BRACKET = new RegExp(String.raw`${STRING}|[{}[\]]`, 'g');
const STRING_OR_NUMBER = new RegExp(String.raw`${STRING}|[\d.eE+-]+`, 'g');
const OPENING =
  /\{(?=\s{0,99}(?:["'}/]|\w{1,40} ?:))|(?<=(?:^|\n|: |`)[ \t]{0,8})\[(?=\s{0,99}(?:["{[\]\d-]|true|false|null))/g;
const JSON_LANGUAGE = /^(?:json[c5l]?|)$/;

/** Returns the index after the bracket that closes the one at `start`, and how deep they nest. */
function spanFrom(text: string, start: number): { end: number; depth: number } {
  let [open, depth] = [0, 0];
  STRING_OR_BRACKET.lastIndex = start;
  for (let match; (match = STRING_OR_BRACKET.exec(text));) {
    if (match[0] === '{' || match[0] === '[') depth = Math.max(depth, ++open);
    else if (!match[0].startsWith('"') && --open === 0) return { end: match.index + 1, depth };
  }
  return { end: text.length, depth };
}

/** Parses JSON for comparing. An integer too long for a number, such as an id, becomes text. */
export function parseData(text: string): Json | undefined {
  const data = parseJson(text);
  if (data === undefined || spanFrom(text, 0).depth > DEEPEST) return undefined;
  if (!/\d{16}/.test(text)) return data;
  return parseJson(
    text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)),
  );
}

/** Returns each value in `text` that is put forward as data, and not only quoted in passing. */
function valuesIn(text: string, isAskedFor: boolean): (Json | typeof INVALID_JSON)[] {
  const values: (Json | typeof INVALID_JSON)[] = [];
  OPENING.lastIndex = 0;
  for (let match; (match = OPENING.exec(text));) {
    const start = match.index;
    const { end } = spanFrom(text, start);
    OPENING.lastIndex = end;
    const written = text.slice(start, end);
    const opensLine = /(?:^|\n|:)[ \t`]*$/.test(
      text.slice(Math.max(0, start - LOOK_AROUND), start),
    );
    const endsLine = /^[ \t`.,]*(?:\r?\n|$)/.test(text.slice(end, end + LOOK_AROUND));
    const hasFields = /["']\s*:/.test(written);
    const isCentral = isAskedFor || text.length - written.length <= MOST_PROSE_AROUND;
    if (!(opensLine && endsLine) && !(hasFields && isCentral)) continue;
    const data = parseData(written);
    if (data !== undefined) values.push(data);
    else if (hasFields || isAskedFor) values.push(INVALID_JSON);
  }
  return values;
}

export function asksForJson(prompt: string): boolean {
  return /\bjson\b/i.test(prompt);
}

/** Returns the object or list that an answer gives. Several different ones are returned as a list. */
export function jsonIn(answer: string, prompt: string): Json | typeof INVALID_JSON | undefined {
  const blocks = fencedBlocks(answer);
  const isBare = /^\s*[{[]/.test(answer);
  const whole = isBare ? parseData(answer) : undefined;
  if (whole !== undefined) return whole;
  const fenced = blocks.filter(
    ({ language, text }) =>
      /^\s*[{[]/.test(text) && (JSON_LANGUAGE.test(language) || parseJson(text) !== undefined),
  );
  const values =
    fenced.length > 0
      ? fenced.flatMap(({ language, text }) =>
          valuesIn(text, language !== '' || asksForJson(prompt)),
        )
      : valuesIn(answer, asksForJson(prompt));
  if (values.includes(INVALID_JSON)) return INVALID_JSON;
  const distinct = new Map(values.map((value) => [JSON.stringify(value), value as Json]));
  return distinct.size > 1 ? [...distinct.values()] : [...distinct.values()][0];
}
