import type { Collector, Reader } from './collector';
import { headingWeight } from './headings';
import { checkLimit } from './limits';
import { Refusal } from './refusal';

const INDEXED = /^\d+ +(?=\S)/;
const ELIDED = /(^| )\.\.\.?( |$)/;

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Headings and cells are aligned on the right, so a column ends where its heading does. */
function cellsOf(line: string, header: string): string[] {
  const ends = [...header.matchAll(/\S+/g)].map(({ index, 0: heading }) => index + heading.length);
  return ends.map((end, column) => line.slice(ends[column - 1] ?? 0, end).trim());
}

/** A data frame as pandas prints it: row numbers without a heading, then aligned columns. */
export function isPrintedFrame(head: string): boolean {
  const [header = '', row = ''] = linesOf(head).filter((line) => line.trim());
  return (
    /^ +[^,;|\t]+$/.test(header) &&
    header.split(/ +/).some(headingWeight) &&
    row.length === header.length &&
    INDEXED.test(cellsOf(row, header)[0]!)
  );
}

export function printedFrameReader({ pass, episodes }: Collector): Reader {
  let text = '';
  return {
    push: (piece) => checkLimit('whole', (text += piece).length),
    end() {
      const lines = linesOf(text);
      const top = lines.findIndex((line) => line.trim());
      const header = lines[top]!;
      if (lines.some((line) => ELIDED.test(line))) {
        throw new Refusal(
          'This print of a data frame leaves out rows or columns. Paste the output of to_csv().',
        );
      }
      const write = episodes.writerFor(header.trim().split(/ +/));
      lines.forEach((line, index) => {
        if (index <= top || !line.trim()) return;
        pass.line = index + 1;
        const [first = '', ...others] = cellsOf(line, header);
        if (line.length === header.length && INDEXED.test(first))
          write([first.replace(INDEXED, ''), ...others]);
        else pass.badRow('the cells do not line up with the headings');
      });
      return 'A data frame, as pandas prints it';
    },
  };
}
