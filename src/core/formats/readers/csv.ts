import { plural } from '../../text';
import { namesAnswers } from '../answers/headings';
import type { Collector, Reader } from '../table/collector';
import { layoutFor } from '../layouts';
import type { TableLayout } from '../layouts/layout';
import type { Header } from './csv-header';
import { quoteWatch } from './stray-quotes';
import { isBlank, isSepLine, RecordSplitter, type Cell } from '../text/csv-records';
import { fieldOfHeading, keyOf } from '../table/headings';

const FORMATS: Record<string, string> = {
  ',': 'CSV',
  ';': 'CSV, separated by semicolons',
  ' ': 'A table, separated by spaces',
  '\t': 'TSV, or cells from a spreadsheet',
};

function isMarkdownRule(cells: Cell[]): boolean {
  return cells.every((cell) => /^(:?-+:?)?$/.test(String(cell)));
}

export function csvReader(
  collector: Collector,
  header: Header,
  layout: Omit<TableLayout, 'fits'> | undefined = layoutFor(
    header.headings,
    header.text,
    header.firstRow,
  ),
): Reader {
  const { pass, episodes } = collector;
  const { delimiter, headings } = header;
  const width = headings.findLastIndex(Boolean) + 1;
  if (delimiter === ';') episodes.usualMark = 'comma';
  // A lone column such as `score` is read as bare numbers if the user said what the numbers are.
  const isBare =
    !layout && pass.choices.as && headings.length === 1 && !fieldOfHeading(keyOf(headings[0]!));
  const write = isBare
    ? ([cell]: Cell[]) => collector.addNumber(cell)
    : (layout?.open(headings, collector) ?? episodes.writerFor(headings));
  let titleRows = 0;
  let shortRows = 0;
  let firstShort = 0;

  const readRecord = (cells: Cell[], line: number): void => {
    if (isBlank(cells)) return;
    if (layout?.readsHeaders) {
      pass.line = line;
      return write(cells);
    }
    if (line === header.line) return;
    if (line < header.line) {
      if (!isSepLine(cells)) titleRows++;
      return;
    }
    // Files that were joined end to end repeat their header.
    if (cells[0] === headings[0] && headings.every((text, index) => text === cells[index])) return;
    if (delimiter === '|' && isMarkdownRule(cells)) return;
    pass.line = line;
    if (cells.length > headings.length && !isBlank(cells.slice(headings.length))) {
      return pass.badRow(
        `there are ${cells.length} cells; expected ${headings.length}, as in the header`,
      );
    }
    if (cells.length < width && shortRows++ === 0) firstShort = line;
    write(cells);
  };
  const holdsAnswers = layout ? !layout.isNumeric : namesAnswers(headings);
  const quotes = quoteWatch(pass, header, holdsAnswers);
  const splitter = new RecordSplitter(delimiter, readRecord, quotes);

  return {
    push: (text) => splitter.push(text),
    end() {
      splitter.end();
      if (titleRows > 0) {
        pass.warn(
          `Left out ${plural(titleRows, 'row')} above the header, which is line ${header.line}.`,
          undefined,
          header.line,
        );
      }
      if (shortRows > 0) {
        pass.warn(
          `${plural(shortRows, 'row')} had fewer cells than the header, first at line ${firstShort}. The absent cells count as missing.`,
          undefined,
          firstShort,
        );
      }
      if (headings.length === 1) return 'A single column';
      const format = FORMATS[delimiter] ?? `CSV, separated by ${delimiter}`;
      return layout ? `${format}: ${layout.label}` : format;
    },
  };
}
