/** Reads any table as records, even one whose headings Waver does not know and that has no numbers. */
import type { JsonObject } from '../../json';
import { freeName } from '../../text';
import { findHeader, type Header } from '../readers/csv-header';
import { isBlank, isSepLine, RecordSplitter, type Cell } from '../text/csv-records';
import { parseLoosely } from '../text/loose-json';
import { delimitersFor } from '../text/syntax';

export interface Row {
  cells: Cell[];
  line: number;
}

/** Splits the start of a table into rows. A stray quote is left for the import to report. */
export function firstRows(head: string, delimiter: string, most: number): Row[] {
  const rows: Row[] = [];
  const add = (cells: Cell[], line: number): void => {
    if (rows.length < most && !isBlank(cells) && !isSepLine(cells)) rows.push({ cells, line });
  };
  new RecordSplitter(delimiter, add, { onStray: () => {} }).push(`${head}\n`);
  return rows;
}

const ROWS_SEARCHED = 100;

/**
 * Finds the header by the table's form: it is the first row of the width that most rows have, and
 * the delimiter is the one under which most rows agree. A table of one column is told by its heading.
 */
export function headerByWidth(head: string): Header | undefined {
  const found = delimitersFor(head).flatMap((delimiter) => {
    const rows = firstRows(head, delimiter, ROWS_SEARCHED);
    return rows
      .flatMap(({ cells, line }, index) => {
        const below = rows.slice(index + 1).map((row) => row.cells.length);
        // Some programs leave out the empty cells at the end of a row.
        const fitting = below.filter((width) => width > 1 && width <= cells.length).length;
        // A title that was padded to the table's width fills few of its cells.
        const isFilled = cells.filter(Boolean).length * 2 > cells.length;
        // A header may stand alone, or above a row that is longer than `head`.
        const heads =
          below.length > 0 ? fitting * 2 > below.length : index === 0 && cells.length > 1;
        if (!isFilled || !heads) return [];
        const headings = cells.map((cell) => String(cell ?? ''));
        return {
          delimiter,
          line,
          headings,
          text: headings.join(delimiter),
          isKnown: false,
          share: (fitting + 1) / rows.length,
        };
      })
      .slice(0, 1);
  });
  return (
    found.sort((a, b) => b.share - a.share || b.headings.length - a.headings.length)[0] ??
    findHeader(head)
  );
}

// A prompt and its answer may both be quotations.
const FEWEST_QUOTED = 3;
const JSON_CELL = /^(".*"|\[.*\]|\{.*\}|-?\d[\d.e+-]*|true|false|null|)$/s;

/** Some exports write every cell as JSON, which leaves a second pair of quotes round each text. */
function decoded(cells: Cell[]): unknown[] {
  if (!cells.every((cell) => JSON_CELL.test(String(cell ?? '')))) return cells;
  const isQuoted = (cell: Cell): cell is string => typeof cell === 'string' && cell[0] === '"';
  if (cells.filter(isQuoted).length < FEWEST_QUOTED) return cells;
  return cells.map((cell) => (isQuoted(cell) ? (parseLoosely(cell) ?? cell) : cell));
}

/** Makes a function that turns a row into a record. A repeated heading gets a number. */
export function recordMaker(headings: readonly string[]): (cells: Cell[]) => JsonObject {
  const keys = new Set<string>();
  for (const [index, heading] of headings.entries()) {
    const wanted = heading || `column ${index + 1}`;
    keys.add(keys.has(wanted) ? freeName(wanted, keys) : wanted);
  }
  const names = [...keys];
  return (cells) => {
    const plain = decoded(cells);
    return Object.fromEntries(names.map((key, index) => [key, plain[index] ?? '']));
  };
}
