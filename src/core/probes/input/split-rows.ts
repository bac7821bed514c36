/** Pasted lines such as "Capital of Peru?,Lima", which may be a prompt and its expected answer. */
import { csvRecords } from '../../formats/text/small-file';
import type { SuitePrompt } from '../suite';
import { readExpected } from './typed-expected';

const AFTER_SENTENCE = /^(.+?[?.!:=？。]) *[,;] *(\S.*)$/s;
const AT_LAST_DELIMITER = /^(.+?)(?:(?<!\d)[,;]|[,;](?!\d{3}\b))([^,;]+)$/s;
const SENTENCE_END = /[?.!？。]$/;
const MOST_WORDS = 4;

function quotedCells(line: string): string[] | undefined {
  if (!/^"|"$/.test(line) || line.split('"').length % 2 === 0) return undefined;
  const rows = [',', ';'].map((delimiter) => csvRecords(line, delimiter)[0]?.cells ?? []);
  return rows.find(({ length }) => length === 2)?.map(String);
}

/** Prose has a space after its commas, and goes on to the end of a sentence. A cell does neither. */
function plainCells(line: string): string[] | undefined {
  const [, question, answer] = AFTER_SENTENCE.exec(line) ?? [];
  if (question && !/[?？]$/.test(answer!)) return [question, answer!];
  const [, before, last] = AT_LAST_DELIMITER.exec(line) ?? [];
  if (!before || SENTENCE_END.test(last!)) return undefined;
  return last!.startsWith(' ') && last!.trim().split(' ').length > MOST_WORDS
    ? undefined
    : [before, last!];
}

function split(row: SuitePrompt): SuitePrompt {
  if (Object.keys(row).length > 1 || row.prompt.includes('\n')) return row;
  const cells = quotedCells(row.prompt) ?? plainCells(row.prompt);
  const [prompt, expected] = cells?.map((cell) => cell.trim()) ?? [];
  return prompt && expected ? { prompt, expected: readExpected(expected) } : row;
}

/**
 * Returns the list with such lines split, if at least half of its lines look so. This is only ever
 * offered, since prompts are full of commas.
 */
export function splitRows(rows: readonly SuitePrompt[]): SuitePrompt[] | undefined {
  const offered = rows.map(split);
  const count = offered.filter((row, index) => row !== rows[index]).length;
  return count > 0 && count * 2 >= rows.length ? offered : undefined;
}
