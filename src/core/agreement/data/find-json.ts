/** Finds the JSON in an answer, whether it stands alone, in a fence or among sentences. */
import { isJsonMap, parseJson, type Json } from '../../json';
import { fencedBlocks } from '../fences';

/** What an answer holds that was meant as JSON and does not parse. */
export const INVALID_JSON = Symbol('invalid JSON');

// Deeper data would overflow the stack of whatever walks it.
const DEEPEST = 100;
const MOST_PROSE_AROUND = 200;
const LOOK_AROUND = 20;
const LONGEST_CALL = 120;

// The closing quote is optional, so that an unclosed string is read once and not once a quote.
const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?`;
const STRING_OR_BRACKET = new RegExp(String.raw`${STRING}|[{}[\]]`, 'g');
const STRING_OR_NUMBER = new RegExp(String.raw`${STRING}|[\d.eE+-]+`, 'g');
const OPENING =
  /\{(?=\s{0,99}(?:["'}/]|\w{1,40} ?:))|(?<=(?:^|\n|: |`)[ \t]{0,8})\[(?=\s{0,99}(?:["{[\]\d-]|true|false|null))|(?<=[ >])\[(?=["{])/g;
// A model without native tools names the function, or an HTTP request, just before its arguments.
const CALLED =
  /(?:<function=([\w.-]+)>|\bAction: *([\w.-]+)\s+Action Input:|\b([\w.]+)\(|\b((?:GET|POST|PUT|PATCH|DELETE) \S+))\s*$/;
const PLACEHOLDER = /: ?"?(?:\.{3}|…|<\w)/;
const CALL_KEY = '(call)';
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

function withCall(data: Json, before: string): Json {
  const name = CALLED.exec(before)?.slice(1).find(Boolean);
  return name && isJsonMap(data) ? { [CALL_KEY]: name, ...data } : data;
}

/** Returns each value in `text` that is put forward as data, and not only quoted in passing. */
function valuesIn(text: string, isAskedFor: boolean): (Json | typeof INVALID_JSON)[] {
  const values: (Json | typeof INVALID_JSON)[] = [];
  // A sentence may repeat the form that was asked for, which counts only if there is nothing else.
  const forms: typeof values = [];
  OPENING.lastIndex = 0;
  for (let match; (match = OPENING.exec(text));) {
    const start = match.index;
    const { end } = spanFrom(text, start);
    OPENING.lastIndex = end;
    const written = text.slice(start, end);
    const before = text.slice(Math.max(0, start - LONGEST_CALL), start);
    const opensLine = /(?:^|\n|:)[ \t`]*$/.test(before.slice(-LOOK_AROUND));
    const endsLine = /^[ \t`.,]*(?:\r?\n|$)/.test(text.slice(end, end + LOOK_AROUND));
    const isAlone = opensLine && endsLine;
    const hasFields = /["']\s*:/.test(written);
    const isCentral = isAskedFor || text.length - written.length <= MOST_PROSE_AROUND;
    const endsSentence = endsLine || text.startsWith('</', end);
    const isData = hasFields || (isAskedFor && endsSentence && written.startsWith('["'));
    if (!isAlone && !(isData && isCentral)) continue;
    const data = parseData(written);
    const found = !isAlone && PLACEHOLDER.test(written) ? forms : values;
    if (data !== undefined) found.push(withCall(data, before));
    else if (hasFields || isAskedFor) found.push(INVALID_JSON);
  }
  return values.length > 0 ? values : forms;
}

export function asksForJson(prompt: string): boolean {
  return /\bjson\b/i.test(prompt);
}

/** Returns the object or list that an answer gives. Several different ones are returned as a list. */
export function jsonIn(answer: string, prompt: string): Json | typeof INVALID_JSON | undefined {
  if (!/[{[]/.test(answer)) return undefined;
  const isBare = /^\s*[{[]/.test(answer);
  const whole = isBare ? parseData(answer) : undefined;
  if (whole !== undefined) return whole;
  const fenced = fencedBlocks(answer).filter(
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
