/** A suite's prompts as text: a prompt a line, CSV, JSON or JSON Lines. */
import { MISPLACED_SUITE, quote, Refusal } from '../../formats/refusal';
import { isYamlSuite } from '../../formats/shapes/misplaced-suite';
import { csvRecords, jsonEntries } from '../../formats/text/small-file';
import { LINE_END } from '../../formats/text/syntax';
import { isContainer, isJsonMap, parseJson, type JsonMap } from '../../json';
import type { Expected } from '../expected';
import { conversationOf, promptOf, type ChatMessage } from '../request';
import { PART_NAMES, readPart, readTypedPart, WRITTEN_NAMES, type Parts } from './request-parts';
import { settingsOfPrompt, type Suite, type SuitePrompt } from '../suite';
import { readExpected } from './typed-expected';

const PROMPT_NAMES = ['prompt', 'question', 'input', 'query'];
const EXPECTED_NAMES = ['expected', 'expected_answer', 'answer', 'ideal', 'target'];
const DELIMITERS = [',', '\t', ';'];

const HOLDS_TEXT = /^\s*(\[\s*(["'{[\]]|$)|\{\s*["'}])/;
const PROMPT_FIELD = new RegExp(`["'](${PROMPT_NAMES.join('|')}|prompts|messages)["']\\s*:`, 'i');
const STRING_OR_BRACKET = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[[\]{}]/g;
const SENTENCE_END = /[.?!]\s*$/;

function pick(fields: object, names: readonly string[]): unknown {
  const named = new Map<string, unknown>(
    Object.entries(fields).map(([name, value]) => [name.toLowerCase().replace(' ', '_'), value]),
  );
  return names.map((name) => named.get(name)).find((value) => value !== undefined);
}

function isConversation(value: unknown): boolean {
  const isMessage = (item: unknown): boolean =>
    isJsonMap(item) && 'role' in item && pick(item, PROMPT_NAMES) === undefined;
  return Array.isArray(value) && value.some(isMessage);
}

/** A column such as `tools` or `fields` may hold the user's own notes, which are left alone. */
function partsIn(row: object, subject: string): Parts {
  const asPrompt = pick(row, PROMPT_NAMES);
  const entries = PART_NAMES.flatMap((name) => {
    const isUnderPrompt = name === 'messages' && isConversation(asPrompt);
    const written = isUnderPrompt ? asPrompt : pick(row, [WRITTEN_NAMES[name]]);
    const isText = typeof written === 'string';
    const isJson = isText && /^\s*[[{]/.test(written);
    if (isText && !isJson && (name !== 'toolChoice' || !written)) return [];
    if (name === 'fields' && Array.isArray(written)) return [];
    const part = isJson ? readTypedPart(name, written) : readPart(name, written);
    if (part.ok) return part.value ? [[name, part.value]] : [];
    // What holds no object, such as a count or a list of names, was never part of a request.
    if (!(isText ? written : JSON.stringify(written)).includes('{')) return [];
    throw new Refusal(`${subject}, under "${WRITTEN_NAMES[name]}": ${part.error}`);
  });
  return Object.fromEntries(entries) as Parts;
}

function expectedOf(wanted: unknown, subject: string): Expected | undefined {
  const textOf = (value: unknown): string =>
    (typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '')).trim();
  if (isJsonMap(wanted)) return Object.keys(wanted).length > 0 ? wanted : undefined;
  if (!Array.isArray(wanted)) return textOf(wanted) || undefined;
  if (wanted.some(isContainer))
    throw new Refusal(`${subject} has more than texts in its list of expected answers.`);
  const texts = wanted.map(textOf).filter(Boolean);
  return texts.length > 0 ? texts : undefined;
}

/** A cell holds one other wording, or a JSON list of several. */
function rewordingsOf(given: unknown, subject: string): string[] | undefined {
  const isList = typeof given === 'string' && /^\s*\[\s*["\]]/.test(given);
  const items = [isList ? parseJson(given) : (given ?? [])].flat();
  if (!items.every((item) => typeof item === 'string'))
    throw new Refusal(`${subject} needs a list of texts as its "rewordings", such as ["…", "…"].`);
  const texts = items.filter((item) => item.trim());
  return texts.length > 0 ? texts : undefined;
}

/** A prompt beside `messages` is the next turn, unless it is already their last user message. */
function askedIn(prompt: unknown, messages: ChatMessage[] | undefined): SuitePrompt | undefined {
  const text = typeof prompt === 'string' && prompt.trim() ? prompt : undefined;
  if (!messages) return text === undefined ? undefined : { prompt: text };
  const isNext = text !== undefined && text !== promptOf(messages);
  const asked = conversationOf(isNext ? [...messages, { role: 'user', content: text }] : messages);
  return asked.messages ? asked : { prompt: asked.prompt };
}

/** Reads one prompt of a list or of a suite file. `place` names it in a refusal. */
export function promptIn(item: unknown, place: string, isCells: boolean = false): SuitePrompt {
  const subject = place.replace(/^./, (letter) => letter.toUpperCase());
  if (Array.isArray(item) && !isConversation(item)) {
    throw new Refusal(`${subject} is a list. Write it as {"prompt": "…", "expected": "…"}.`);
  }
  const row = isJsonMap(item) ? item : { prompt: item };
  const { messages, ...parts } = partsIn(row, subject);
  const asked = askedIn(pick(row, PROMPT_NAMES), messages);
  if (!asked) {
    throw new Refusal(`${subject} has no prompt. Give it some text under "prompt", or remove it.`);
  }
  const wanted = pick(row, EXPECTED_NAMES) ?? '';
  const expected = expectedOf(isCells ? readExpected(wanted as string) : wanted, subject);
  const rewordings = rewordingsOf(pick(row, ['rewordings']), subject);
  return { ...asked, ...parts, ...(expected && { expected }), ...(rewordings && { rewordings }) };
}

/** Returns what stands outside a line's brackets and quotes, or nothing if a bracket stays open. */
function outsideJson(line: string): string | undefined {
  let [depth, from, outside] = [0, 0, ''];
  for (const { 0: token, index } of line.matchAll(STRING_OR_BRACKET)) {
    if (depth <= 0) outside += line.slice(from, index);
    depth += Number(/^[[{]/.test(token)) - Number(/^[\]}]/.test(token));
    from = index + token.length;
  }
  return depth > 0 ? undefined : (outside + line.slice(from)).replace(/[\s,;]/g, '');
}

/**
 * A prompt may start like JSON, as do `{city} lies in?` and `["a","b"] has how many items?`. JSON
 * that lists prompts opens with text in quotes, and has no words outside its brackets. A first line
 * with a field such as `"prompt":` is meant as JSON, so what follows it is damage rather than prose.
 */
function isProse(lines: readonly string[]): boolean {
  const [first = ''] = lines;
  const outside = outsideJson(first);
  if (outside === undefined) return false;
  if (PROMPT_FIELD.test(first)) return outside !== '' && SENTENCE_END.test(first);
  if (outside !== '') return true;
  if (lines.some((line) => PROMPT_FIELD.test(line))) return false;
  return (first.startsWith('[') && lines.length > 1) || lines.some(outsideJson);
}

function fromJson(text: string): SuitePrompt[] {
  const itemsOf = (document: unknown): unknown[] => {
    const list = (document as { prompts?: unknown }).prompts ?? document;
    return Array.isArray(list) && !isConversation(list) ? list : [document];
  };
  return jsonEntries(text, itemsOf).map(({ value, place }) => promptIn(value, place));
}

function fromTable(text: string, delimiter: string): SuitePrompt[] {
  const [heading, ...rows] = csvRecords(text, delimiter);
  const names = heading?.cells.map(String) ?? [];
  return rows.flatMap(({ cells, line }) => {
    const texts = cells.map((cell) => String(cell ?? ''));
    if (!texts.some(Boolean)) return [];
    if (texts.slice(names.length).some(Boolean)) {
      throw new Refusal(
        `Line ${line} has more cells than the heading. Put quotes around text that holds ${quote(delimiter)}.`,
      );
    }
    const row = Object.fromEntries(names.map((name, at) => [name, texts[at]]));
    return promptIn(row, `line ${line}`, true);
  });
}

/** Only a heading makes a table, since prompts are full of commas. A sentence is no heading. */
function delimiterOf(heading: string): string | undefined {
  const namesPrompt = (cell: string): boolean =>
    [...PROMPT_NAMES, 'messages'].includes(cell.replaceAll('"', '').trim().toLowerCase());
  if (SENTENCE_END.test(heading)) return undefined;
  return DELIMITERS.find((delimiter) => heading.split(delimiter).some(namesPrompt));
}

function fromLine(line: string): SuitePrompt {
  // One tab in a line stands between two columns that were copied from a spreadsheet.
  const [, prompt, expected] = /^([^\t]+)\t([^\t]+)$/.exec(line) ?? [];
  return prompt
    ? { prompt: prompt.trim(), expected: readExpected(expected!.trim()) }
    : { prompt: line };
}

function promptsIn(text: string): SuitePrompt[] {
  const lines = text.split(LINE_END).flatMap((line) => line.trim() || []);
  try {
    if (HOLDS_TEXT.test(text)) return fromJson(text);
  } catch (error) {
    if (!(error instanceof Refusal && isProse(lines))) throw error;
  }
  const delimiter = delimiterOf(lines[0] ?? '');
  return delimiter ? fromTable(text, delimiter) : lines.map(fromLine);
}

export function readPromptList(text: string): SuitePrompt[] {
  if (isYamlSuite(text))
    throw new Refusal(
      `${MISPLACED_SUITE}, not a list of prompts. Leave the editor, and choose Import.`,
    );
  const prompts = promptsIn(text.replace(/^\uFEFF/, ''));
  if (prompts.length === 0) throw new Refusal('There is no prompt in this. Put one on each line.');
  return prompts;
}

/** Gives the parts of a request the names that they have in a file. */
export function writtenParts(parts: Parts): Partial<JsonMap> {
  return Object.fromEntries(PART_NAMES.map((name) => [WRITTEN_NAMES[name], parts[name]]));
}

/** Returns a prompt as `promptIn` reads it. */
export function writtenPrompt(own: SuitePrompt): Partial<JsonMap> {
  const { prompt, messages, expected, rewordings } = own;
  return { prompt: messages ? undefined : prompt, ...writtenParts(own), expected, rewordings };
}

/** Writes JSON Lines. Each line also has the suite's tools, format and rules, so it stands alone. */
export function writePromptList({
  prompts,
  settings,
}: Pick<Suite, 'prompts' | 'settings'>): string {
  const lineOf = (own: SuitePrompt): string => {
    const parts = writtenParts(settingsOfPrompt(settings, own));
    return `${JSON.stringify({ ...writtenPrompt(own), ...parts })}\n`;
  };
  return prompts.map(lineOf).join('');
}
