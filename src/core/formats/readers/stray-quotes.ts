import type { Pass } from '../pass';
import { refuseStray, type Cell, type QuoteWatch } from '../text/csv-records';
import { LINE_END } from '../text/syntax';
import { looksLikeData, type Header } from './csv-header';

const isValue = (cell: string): boolean => looksLikeData(cell) || /^(true|false)$/i.test(cell);

const THOUSANDS = /\b\d{1,3},\d{3}\b/;

/**
 * Tells whether the further lines of a record are rows that its quotes hide. They may be if most are
 * as wide as the header, with numbers where the record has them. A cell may hold a table of its
 * own, so they surely are only if they also have the record's text, or text where it has some.
 */
function hidesRows(
  cells: Cell[],
  lines: string[],
  { delimiter, headings, text }: Header,
  holdsAnswers: boolean,
): 'surely' | 'maybe' | undefined {
  const [first = [], ...others] = lines.map((line) =>
    line
      .replaceAll('"', '')
      .split(delimiter)
      .map((cell) => cell.trim()),
  );
  if (first.length < headings.length) return undefined;
  const columns = [...headings.keys()];
  const valued = columns.filter((index) =>
    isValue(String(cells[index]).split(LINE_END, 1)[0]!.split(delimiter, 1)[0]!),
  );
  const worded = columns.filter((index) => first[index] && !valued.includes(index));
  const repeatsText = (row: string[]): boolean =>
    worded.some((index) => row[index] === cells[index]);
  const rows = others.filter((row) => {
    if (row.length !== headings.length) return false;
    const filled = valued.map((index) => row[index]!).filter(Boolean);
    return filled.length > 0 ? filled.every(isValue) : repeatsText(row);
  });
  if (rows.length * 2 <= others.length) return undefined;
  // A table inside a cell most often makes the record's first line wider than the header.
  if (first.length > headings.length) return 'maybe';
  const isProse = !text.includes(', ') && lines.slice(1).every((line) => line.includes(', '));
  if (isProse || (rows.length === 1 && THOUSANDS.test(lines[1]!))) return 'maybe';
  if (rows.some(repeatsText)) return 'surely';
  const isTable = rows.every((row) => worded.some((index) => isValue(row[index]!)));
  return holdsAnswers || isTable ? 'maybe' : 'surely';
}

/** Two stray quotes can make a cell that is valid CSV, so only what it holds gives them away. */
export function quoteWatch(pass: Pass, header: Header, holdsAnswers: boolean): QuoteWatch {
  return {
    onStray(problem, line) {
      pass.lateFacts.isUnderstood = true;
      if (line === header.line) refuseStray(problem, line);
      if (line > header.line) pass.badRow(problem, { place: `line ${line}`, line });
    },
    isStray(cells, text, line) {
      if (line <= header.line) return false;
      const lines = text.split(LINE_END).filter((each) => each.trim());
      const width = header.headings.length;
      if (lines.length === 1)
        return cells.length < width && text.split(header.delimiter).length === width;
      const hides = hidesRows(cells, lines, header, holdsAnswers);
      if (hides !== 'maybe') return hides === 'surely';
      pass.line = line;
      pass.doubtRow(
        'hidden rows',
        'a quoted cell holds lines that look like rows. If they are, remove the quote',
      );
      return false;
    },
  };
}
