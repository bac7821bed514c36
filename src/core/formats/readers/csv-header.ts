import { namesAnswers } from '../answers/headings';
import { layoutFor } from '../layouts';
import { BLOCK_SIZE } from '../text/blocks';
import { isBlank, isSepLine, RecordSplitter, type Cell } from '../text/csv-records';
import { delimitersFor, LINE_END } from '../text/syntax';
import { headingWeight, keyOf, TIME_HEADINGS } from '../table/headings';

export interface Header {
  delimiter: string;
  line: number;
  headings: string[];
  /** The row as it is written. */
  text: string;
  /** The row below it, if the start of the input holds one. */
  firstRow?: Cell[];
  /** Whether the row has a heading that Waver knows. */
  isKnown: boolean;
}

const ROWS_SEARCHED = 100;

export function looksLikeData(cell: Cell): boolean {
  return /^[-+−.]?\d[\d\s.,:/%eETZ+-]*$/.test(String(cell));
}

function candidates(head: string, delimiter: string): (Omit<Header, 'text'> & { rank: number })[] {
  const rows: { cells: Cell[]; line: number }[] = [];
  const add = (cells: Cell[], line: number): void => {
    if (rows.length < ROWS_SEARCHED && !isBlank(cells) && !isSepLine(cells))
      rows.push({ cells, line });
  };
  // A row with a stray quote still counts here, so that the reader gets to name its line.
  const splitter = new RecordSplitter(delimiter, add, {
    onStray: (_, line, text) => add(text.replaceAll('"', '').split(delimiter), line),
  });
  splitter.push(head);
  if (head.length < BLOCK_SIZE) splitter.end();
  else splitter.push('\n');
  return rows.flatMap(({ cells, line }, index) => {
    const headings = cells.map((cell) => String(cell ?? ''));
    // Spaces stand inside headings and titles too, so they separate only known headings.
    if (delimiter === ' ' && headings.some((cell) => cell && !headingWeight(cell))) return [];
    const firstRow = rows[index + 1]?.cells;
    if (layoutFor(headings, undefined, firstRow))
      return { delimiter, line, headings, firstRow, isKnown: true, rank: Infinity };
    // The metrics beside a column of times may be headed by numbers, such as status codes.
    const headsTimes =
      TIME_HEADINGS.includes(keyOf(headings[0]!)) &&
      firstRow?.length === cells.length &&
      looksLikeData(firstRow[0]!);
    const hasData = !headsTimes && cells.some(looksLikeData);
    // A title such as "Date,2026-03-01" has a known word too.
    const start = (hasData ? -2 : 0) + (namesAnswers(headings) ? 4 : 0);
    const weight = headings.reduce((sum, cell) => sum + headingWeight(cell), start);
    const headsData = !hasData && firstRow?.some(looksLikeData);
    const isKnown = weight > 0;
    if (
      !isKnown &&
      !(headsData && !rows.slice(0, index).some((row) => row.cells.every(looksLikeData)))
    )
      return [];
    const rank = Math.max(0, weight) * 1e6 + headings.filter(Boolean).length;
    return { delimiter, line, headings, firstRow, isKnown, rank };
  });
}

/** Finds the row with the most known headings, or else the widest row of text above numbers. */
export function findHeader(head: string): Header | undefined {
  const delimiters = delimitersFor(head);
  const found = (delimiters.length > 1 ? [...delimiters, ' '] : delimiters)
    .flatMap((delimiter) => candidates(head, delimiter))
    .sort((a, b) => b.rank - a.rank || b.headings.length - a.headings.length)[0];
  return found && { ...found, text: head.split(LINE_END, found.line).at(-1)! };
}
