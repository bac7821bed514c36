/** Reads a suite's prompts from text: a prompt a line, CSV, JSON or JSON Lines. */
import { RecordSplitter } from '../formats/text/csv-records';
import { parseLoosely } from '../formats/text/loose-json';
import { quote, Refusal } from '../formats/refusal';
import type { SuitePrompt } from './suite';

const PROMPT_NAMES = ['prompt', 'question', 'input', 'query'];
const EXPECTED_NAMES = ['expected', 'expected_answer', 'answer', 'ideal', 'target'];
const DELIMITERS = [',', '\t', ';'];
const LINE_END = /\r\n?|\n/;
// "[Task] Name a colour" and "{city} lies in?" are prompts, not JSON.
const JSON_START = /^\s*(\[\s*(["'{[\]]|$)|\{\s*["'}])/;

function pick(fields: object, names: readonly string[]): unknown {
  const named = new Map<string, unknown>(
    Object.entries(fields).map(([name, value]) => [name.toLowerCase().replace(' ', '_'), value]),
  );
  return names.map((name) => named.get(name)).find((value) => value !== undefined);
}

function promptOf(item: unknown, place: string): SuitePrompt {
  const fields = typeof item === 'object' && item !== null ? item : { prompt: item };
  const prompt = pick(fields, PROMPT_NAMES);
  if (typeof prompt !== 'string' || !prompt.trim()) {
    throw new Refusal(`${place} has no prompt. Give it some text under "prompt", or remove it.`);
  }
  const wanted = pick(fields, EXPECTED_NAMES) ?? '';
  if (Array.isArray(wanted)) {
    throw new Refusal(`${place} has a list as its expected answer. Give one answer, as text.`);
  }
  const expected = (typeof wanted === 'string' ? wanted : JSON.stringify(wanted)).trim();
  return expected ? { prompt, expected } : { prompt };
}

function fromJson(text: string): SuitePrompt[] {
  const whole = parseLoosely(text) as { prompts?: unknown } | undefined;
  const list = whole?.prompts ?? whole;
  if (Array.isArray(list)) return list.map((item, at) => promptOf(item, `Item ${at + 1}`));
  if (whole) return [promptOf(whole, 'Line 1')];
  if (/^\s*(\[|\{\s*[\r\n])/.test(text)) throw new Refusal(jsonProblem(text));
  return text.split(LINE_END).flatMap((line, at) => {
    if (!line.trim()) return [];
    const item = parseLoosely(line);
    if (item !== undefined) return promptOf(item, `Line ${at + 1}`);
    throw new Refusal(`Line ${at + 1}, ${quote(line)}, is not valid JSON. Mend or remove it.`);
  });
}

function jsonProblem(text: string): string {
  let line: string | number | undefined;
  try {
    JSON.parse(text);
  } catch (error) {
    // Engines name a line, a position or neither.
    const [, position, named] = /at position (\d+)|at line (\d+)/.exec(String(error)) ?? [];
    line = position ? text.slice(0, Number(position)).split(LINE_END).length : named;
  }
  return `The JSON is not valid${line ? ` at line ${line}` : ''}. Check its quotes, commas and brackets.`;
}

function fromTable(text: string, delimiter: string): SuitePrompt[] {
  const prompts: SuitePrompt[] = [];
  let names: string[] | undefined;
  const splitter = new RecordSplitter(delimiter, (cells, line) => {
    const texts = cells.map((cell) => String(cell ?? ''));
    if (texts.every((cell) => cell === '')) return;
    if (!names) return void (names = texts);
    if (texts.slice(names.length).some(Boolean)) {
      throw new Refusal(
        `Line ${line} has more cells than the heading. Put quotes around text that holds ${quote(delimiter)}.`,
      );
    }
    const fields = Object.fromEntries(names.map((name, at) => [name, texts[at]]));
    prompts.push(promptOf(fields, `Line ${line}`));
  });
  splitter.push(text);
  splitter.end();
  return prompts;
}

/** Only a heading makes a table, since prompts are full of commas. */
function delimiterOf(heading: string): string | undefined {
  const namesPrompt = (cell: string): boolean =>
    PROMPT_NAMES.includes(cell.replaceAll('"', '').trim().toLowerCase());
  if (/[.?!]\s*$/.test(heading)) return undefined;
  return DELIMITERS.find((delimiter) => heading.split(delimiter).some(namesPrompt));
}

function fromLines(lines: readonly string[]): SuitePrompt[] {
  return lines.map((line) => {
    // Two columns copied from a spreadsheet.
    const [, prompt, expected] = /^([^\t]+)\t([^\t]+)$/.exec(line) ?? [];
    return prompt ? { prompt: prompt.trim(), expected: expected!.trim() } : { prompt: line };
  });
}

export function readPromptList(text: string): SuitePrompt[] {
  const lines = text.split(LINE_END).flatMap((line) => line.trim() || []);
  const delimiter = delimiterOf(lines[0] ?? '');
  let prompts: SuitePrompt[];
  if (JSON_START.test(text)) prompts = fromJson(text);
  else prompts = delimiter ? fromTable(text, delimiter) : fromLines(lines);
  if (prompts.length === 0) throw new Refusal('There is no prompt in this. Put one on each line.');
  return prompts;
}
