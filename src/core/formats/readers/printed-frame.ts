import type { Collector, Reader } from '../table/collector';
import { headingWeight } from '../table/headings';
import { checkLimit } from '../limits';
import { Refusal } from '../refusal';

// One space after digits is a thousands separator, unless a date or a negative number follows.
const INDEX = /^\d+(?= {2}| \d{4}-\d\d| -\d)/;
const ELIDED = /(^| )\.\.\.?( |$)/;

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/**
 * Headings and cells are aligned on the right, so a column ends where its heading does. Returns
 * undefined if the line has no row number, or if a column's end would cut a cell in two.
 */
function cellsOf(line: string, header: string): string[] | undefined {
  const start = INDEX.exec(line)?.[0].length;
  const ends = [...header.matchAll(/\S+/g)].map(({ index, 0: heading }) => index + heading.length);
  const isAligned =
    line.length === header.length && ends.every((end) => (line[end] ?? ' ') === ' ');
  if (start === undefined || !isAligned) return undefined;
  return ends.map((end, column) => line.slice(ends[column - 1] ?? start, end).trim());
}

/** pandas prints a data frame as row numbers without a heading, followed by aligned columns. */
export function isPrintedFrame(head: string): boolean {
  const [header = '', row = ''] = linesOf(head).filter((line) => line.trim());
  return (
    /^ +[^,;|\t]+$/.test(header) &&
    header.split(/ +/).some(headingWeight) &&
    (cellsOf(row, header)?.every(Boolean) ?? false)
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
        const cells = cellsOf(line, header);
        if (cells) write(cells);
        else pass.badRow('the cells do not line up with the headings');
      });
      return 'A data frame, as pandas prints it';
    },
  };
}
