/** Splits a file that is small enough to read whole, such as prompts or incidents, into entries. */
import { quote, Refusal } from '../refusal';
import { isBlank, isSepLine, RecordSplitter, type Cell } from './csv-records';
import { findJsonFault } from './json-fault';
import { parseLoosely } from './loose-json';
import { LINE_END, parseJsonLine, syntaxOf } from './syntax';

export interface CsvRecord {
  cells: Cell[];
  line: number;
}

export interface JsonEntry {
  value: unknown;
  /** The entry's place in the file, such as "line 3" or "item 2". */
  place: string;
}

export function csvRecords(text: string, delimiter: string): CsvRecord[] {
  const records: CsvRecord[] = [];
  const splitter = new RecordSplitter(delimiter, (cells, line) => {
    if (!isBlank(cells) && !(records.length === 0 && isSepLine(cells)))
      records.push({ cells, line });
  });
  splitter.push(text);
  splitter.end();
  return records;
}

/** Returns the lines of JSON Lines, or the items that `itemsOf` finds in one JSON document. */
export function jsonEntries(text: string, itemsOf: (document: unknown) => unknown[]): JsonEntry[] {
  const document = parseLoosely(text);
  if (document !== undefined)
    return itemsOf(document).map((value, index) => ({ value, place: `item ${index + 1}` }));
  const lines = text.split(LINE_END);
  const first = lines.find((line) => line.trim()) ?? '';
  if (syntaxOf(text) !== 'json-lines' && parseJsonLine(first) === undefined)
    throw new Refusal(`The JSON is not valid. ${findJsonFault(text)?.message}`);
  return lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const value = parseJsonLine(line);
    if (value !== undefined) return { value, place: `line ${index + 1}` };
    throw new Refusal(`Line ${index + 1}, ${quote(line)}, is not valid JSON. Mend or remove it.`);
  });
}
