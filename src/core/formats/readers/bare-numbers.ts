import type { Collector, Reader } from '../table/collector';
import { checkLimit } from '../limits';
import { LINE_END } from '../text/syntax';

const BETWEEN = /,?[^\S\r\n]+|;|,$/;

export function startsWithNumbers(head: string): boolean {
  const [line = ''] = head.trimStart().split(LINE_END, 1);
  return (
    /^"?[-+.\d]/.test(line) &&
    !/\d[-/:]\d/.test(line) &&
    /^[-+.,;%"\d\se]+$/i.test(line.replace(/null|none|nan/gi, ''))
  );
}

/** Whether commas stand inside the numbers, as in 0,5 or 45,000, rather than between them. */
function hasInnerCommas(head: string, areScores: boolean): boolean {
  const words = head
    .split(LINE_END)
    .flatMap((line) => line.split(BETWEEN))
    .filter(Boolean);
  const withCommas = words.slice(0, 1000).filter((word) => word.includes(','));
  const oneNumber = areScores
    ? /^"?(0,\d+|1,0+|\d\d?,\d{3}|\d+,\d+%)"?$/
    : /^"?-?\d+(,\d+|(,\d{3})+\.\d+)%?"?$/;
  return (
    words.length > 1 && withCommas.length > 0 && withCommas.every((word) => oneNumber.test(word))
  );
}

export function bareNumbersReader(collector: Collector, head: string): Reader {
  const { pass } = collector;
  const { as, scale, decimalMark } = pass.choices;
  const innerCommas =
    decimalMark === 'comma' || hasInnerCommas(head, as !== 'values' && scale !== 'percent');
  if (innerCommas && !decimalMark)
    pass.warn(
      'Commas were read as part of the numbers. To separate numbers, put a space after each comma.',
    );
  const between = innerCommas ? /(,?\t|;)|,?[^\S\r\n\t]+|,$/ : /([,;\t])|[^\S\t]+/;
  let rest = '';
  let line = 1;
  // The separators since the last number on this line. One that repeats encloses an empty cell.
  let separators: string[] | undefined;
  pass.itemNoun = 'number';
  pass.item = 0;

  const read = (text: string) => {
    text.split(LINE_END).forEach((part, index) => {
      if (index > 0) [line, separators] = [line + 1, undefined];
      pass.line = line;
      // Splitting on a group puts what it captured at the odd places.
      part.split(between).forEach((word: string | undefined, place) => {
        if (!word) return;
        if (place % 2 === 1) return void separators?.push(word);
        const gaps = separators?.slice(1).filter((each) => each === separators?.[0]) ?? [];
        for (const cell of [...gaps.map(() => null), word.replace(/^"(.*)"$/, '$1')]) {
          pass.item++;
          collector.addNumber(cell);
        }
        separators = [];
      });
    });
  };
  return {
    push(piece) {
      const text = rest + piece;
      const breaks = ['\n', ' ', '\t', ';', ...(innerCommas ? [] : [','])];
      // A last CR may be half of a CRLF.
      const cut =
        1 +
        Math.max(
          text.lastIndexOf('\r', text.length - 2),
          ...breaks.map((each) => text.lastIndexOf(each)),
        );
      read(text.slice(0, cut));
      rest = text.slice(cut);
      checkLimit('row', rest.length);
    },
    end() {
      read(rest);
      return 'Bare numbers';
    },
  };
}
