import type { Pass } from '../pass';
import { refuseStray, type Cell, type QuoteWatch } from '../text/csv-records';
import { LINE_END } from '../text/syntax';
import { looksLikeData, type Header } from './csv-header';

const isValue = (cell: string): boolean => looksLikeData(cell) || /^(true|false)$/i.test(cell);

/**
 * Counts the further lines of a record that would pass for rows if its quotes were not there: they
 * are as wide as the header, with numbers where the record has them. It is 0 unless most would.
 */
function rowsHiddenIn(cells: Cell[], lines: string[], { delimiter, headings }: Header): number {
  const [first, ...others] = lines.map((line) => line.replaceAll('"', '').split(delimiter));
  if (first!.length < headings.length) return 0;
  const valued = cells.flatMap((cell, index) =>
    isValue(String(cell).split(LINE_END, 1)[0]!.split(delimiter, 1)[0]!) ? index : [],
  );
  const rows = others.filter((row) => {
    const filled = valued.map((index) => row[index]?.trim() ?? '').filter(Boolean);
    return row.length === headings.length && filled.length > 0 && filled.every(isValue);
  });
  return rows.length * 2 > others.length ? rows.length : 0;
}

/**
 * Two stray quotes can make a cell that is valid CSV, so only what it holds gives them away. A
 * model's answer may well hold a table, so a table that `mayHoldTables` only gets a warning.
 */
export function quoteWatch(pass: Pass, header: Header, mayHoldTables: boolean): QuoteWatch {
  return {
    onStray(problem, line) {
      if (line === header.line) refuseStray(problem, line);
      if (line > header.line) pass.badRow(problem, { place: `line ${line}`, line });
    },
    isStray(cells, text, line) {
      if (line <= header.line) return false;
      const lines = text.split(LINE_END).filter((each) => each.trim());
      const width = header.headings.length;
      if (lines.length === 1)
        return cells.length < width && text.split(header.delimiter).length === width;
      const hidden = rowsHiddenIn(cells, lines, header);
      // A table inside a cell would make the record's first line wider than the header.
      const isRow = lines[0]!.split(header.delimiter).length === width;
      if (hidden > 1 && isRow && !mayHoldTables) return true;
      if (hidden === 0) return false;
      pass.line = line;
      pass.doubtRow(
        'hidden rows',
        'a quoted cell holds lines that look like rows. If they are, remove the quote',
      );
      return false;
    },
  };
}
