import { layoutFor } from '../layouts';
import { isBlank, isSepLine, RecordSplitter, type Cell } from '../text/csv-records';
import { delimitersFor } from '../text/syntax';
import { headingWeight } from '../table/headings';

export interface Header {
  delimiter: string;
  line: number;
  headings: string[];
  /** Whether the row has a heading that Waver knows. */
  isKnown: boolean;
}

const ROWS_SEARCHED = 100;

function looksLikeData(cell: Cell): boolean {
  return /^[-+−.]?\d[\d\s.,:/%eETZ+-]*$/.test(String(cell));
}

function candidates(head: string, delimiter: string): (Header & { rank: number })[] {
  const rows: { cells: Cell[]; line: number }[] = [];
  new RecordSplitter(delimiter, (cells, line) => {
    if (rows.length < ROWS_SEARCHED && !isBlank(cells) && !isSepLine(cells))
      rows.push({ cells, line });
  }).push(`${head}\n`);
  return rows.flatMap(({ cells, line }, index) => {
    const headings = cells.map((cell) => String(cell ?? ''));
    // Spaces stand inside headings and titles too, so they separate only known headings.
    if (delimiter === ' ' && headings.some((cell) => cell && !headingWeight(cell))) return [];
    if (layoutFor(headings)) return { delimiter, line, headings, isKnown: true, rank: Infinity };
    const hasData = cells.some(looksLikeData);
    // A title such as "Date,2026-03-01" has a known word too.
    const weight = headings.reduce((sum, cell) => sum + headingWeight(cell), hasData ? -2 : 0);
    const headsData = !hasData && rows[index + 1]?.cells.some(looksLikeData);
    const isKnown = weight > 0;
    if (
      !isKnown &&
      !(headsData && !rows.slice(0, index).some((row) => row.cells.every(looksLikeData)))
    )
      return [];
    const rank = Math.max(0, weight) * 1e6 + headings.filter(Boolean).length;
    return { delimiter, line, headings, isKnown, rank };
  });
}

/** Finds the row with the most known headings, or else the widest row of text above numbers. */
export function findHeader(head: string): Header | undefined {
  const delimiters = delimitersFor(head);
  return (delimiters.length > 1 ? [...delimiters, ' '] : delimiters)
    .flatMap((delimiter) => candidates(head, delimiter))
    .sort((a, b) => b.rank - a.rank || b.headings.length - a.headings.length)[0];
}
