/** Reads a suite's prompts from text: a prompt a line, CSV, JSON or JSON Lines. */
import { quote, Refusal } from '../formats/refusal';
import { csvRecords, jsonEntries } from '../formats/text/small-file';
import { LINE_END } from '../formats/text/syntax';
import type { SuitePrompt } from './suite';

const PROMPT_NAMES = ['prompt', 'question', 'input', 'query'];
const EXPECTED_NAMES = ['expected', 'expected_answer', 'answer', 'ideal', 'target'];
const DELIMITERS = [',', '\t', ';'];

const HOLDS_TEXT = /^\s*(\[\s*(["'{[\]]|$)|\{\s*["'}])/;
const PROMPT_FIELD = new RegExp(`["'](${PROMPT_NAMES.join('|')}|prompts)["']\\s*:`, 'i');
const STRING_OR_BRACKET = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[[\]{}]/g;
const SENTENCE_END = /[.?!]\s*$/;

function pick(fields: object, names: readonly string[]): unknown {
  const named = new Map<string, unknown>(
    Object.entries(fields).map(([name, value]) => [name.toLowerCase().replace(' ', '_'), value]),
  );
  return names.map((name) => named.get(name)).find((value) => value !== undefined);
}

function promptOf(item: unknown, place: string): SuitePrompt {
  const subject = place.replace(/^./, (letter) => letter.toUpperCase());
  if (Array.isArray(item)) {
    throw new Refusal(`${subject} is a list. Write it as {"prompt": "…", "expected": "…"}.`);
  }
  const fields = typeof item === 'object' && item !== null ? item : { prompt: item };
  const prompt = pick(fields, PROMPT_NAMES);
  if (typeof prompt !== 'string' || !prompt.trim()) {
    throw new Refusal(`${subject} has no prompt. Give it some text under "prompt", or remove it.`);
  }
  const wanted = pick(fields, EXPECTED_NAMES) ?? '';
  if (Array.isArray(wanted)) {
    throw new Refusal(`${subject} has a list as its expected answer. Give one answer, as text.`);
  }
  const expected = (typeof wanted === 'string' ? wanted : JSON.stringify(wanted)).trim();
  return expected ? { prompt, expected } : { prompt };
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
    return Array.isArray(list) ? list : [document];
  };
  return jsonEntries(text, itemsOf).map(({ value, place }) => promptOf(value, place));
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
    return promptOf(Object.fromEntries(names.map((name, at) => [name, texts[at]])), `line ${line}`);
  });
}

/** Only a heading makes a table, since prompts are full of commas. A sentence is no heading. */
function delimiterOf(heading: string): string | undefined {
  const namesPrompt = (cell: string): boolean =>
    PROMPT_NAMES.includes(cell.replaceAll('"', '').trim().toLowerCase());
  if (SENTENCE_END.test(heading)) return undefined;
  return DELIMITERS.find((delimiter) => heading.split(delimiter).some(namesPrompt));
}

function fromLine(line: string): SuitePrompt {
  // One tab in a line stands between two columns that were copied from a spreadsheet.
  const [, prompt, expected] = /^([^\t]+)\t([^\t]+)$/.exec(line) ?? [];
  return prompt ? { prompt: prompt.trim(), expected: expected!.trim() } : { prompt: line };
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
  const prompts = promptsIn(text.replace(/^\uFEFF/, ''));
  if (prompts.length === 0) throw new Refusal('There is no prompt in this. Put one on each line.');
  return prompts;
}
