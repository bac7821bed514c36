import { literally } from '../../text';

const SPACE = '[ \\t\\r\\n]*';
const SIMPLE_TEXT = '"[^"\\\\\\x00-\\x1f]*"';
const VALUE = `(?:-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][+-]?\\d+)?|true|false|null|${SIMPLE_TEXT})`;
const MEMBER = `(${SPACE}[{,]${SPACE}(${SIMPLE_TEXT})${SPACE}:${SPACE})${VALUE}`;
const ENDINGS = { item: `${SPACE}\\}${SPACE},`, line: `${SPACE}\\}${SPACE},?${SPACE}$` };
// Wider or longer rows would make patterns that are slow to compile.
const MOST_KEYS = 100;
const LONGEST_ROW = 8192;
// Any whole number of this many digits is exact, however it is added up.
const EXACT_DIGITS = 15;

const [QUOTE, COMMA, POINT, ZERO, NINE, LETTER_F, LETTER_N, LETTER_T, BRACE] = [
  34, 44, 46, 48, 57, 102, 110, 116, 125,
];
const LAST_SPACE = 32;

/**
 * Building an object for each of a million rows is slow. A template is the text of one flat object
 * with its values left open, so the values of any row that fits can be picked out directly.
 */
export class RowTemplate {
  /** The values of the row that was last read. */
  readonly cells: unknown[];
  private readonly pattern: RegExp;
  private readonly gapLengths: number[];

  private constructor(
    readonly keys: string[],
    /** The text before each value. */
    gaps: string[],
    ending: string,
  ) {
    this.cells = keys.map(() => null);
    this.gapLengths = gaps.map((gap) => gap.length);
    this.pattern = new RegExp(gaps.map((gap) => literally(gap) + VALUE).join('') + ending, 'y');
  }

  /** Makes the template of the row at `start`, if that row is strict JSON, flat and without escapes. */
  static of(
    text: string,
    start: number,
    kind: keyof typeof ENDINGS = 'item',
  ): RowTemplate | undefined {
    const ending = ENDINGS[kind];
    const row = text.slice(start, start + LONGEST_ROW);
    const members = [...row.matchAll(new RegExp(MEMBER, 'gy'))];
    const length = members.reduce((sum, [member]) => sum + member.length, 0);
    const gaps = members.map(([, gap]) => gap!);
    const keys = members.map(([, , key]) => key!.slice(1, -1));
    // Parsing would drop a repeated key, and move one that is a number to the front.
    const parsedKeys = Object.keys(Object.fromEntries(keys.map((key) => [key, null])));
    const isPlain =
      keys.length > 0 &&
      keys.length <= MOST_KEYS &&
      keys.every((key, index) => key === parsedKeys[index]) &&
      gaps.every((gap, index) => gap.trimStart().startsWith(index === 0 ? '{' : ',')) &&
      new RegExp(`^${ending}`).test(row.slice(length));
    return isPlain ? new RowTemplate(keys, gaps, ending) : undefined;
  }

  /** Fills `cells` from the row at `start`. Returns where the next starts, or 0 if it does not fit. */
  read(text: string, start: number): number {
    const { pattern, cells, gapLengths } = this;
    pattern.lastIndex = start;
    if (!pattern.test(text)) return 0;
    let at = start;
    for (let index = 0; index < gapLengths.length; index++) {
      const from = (at += gapLengths[index]!);
      let code = text.charCodeAt(at);
      if (code === LETTER_F) {
        cells[index] = false;
        at += 'false'.length;
      } else if (code === LETTER_T || code === LETTER_N) {
        cells[index] = code === LETTER_T ? true : null;
        at += 'true'.length;
      } else if (code === QUOTE) {
        at = text.indexOf('"', from + 1) + 1;
        cells[index] = text.slice(from + 1, at - 1);
      } else {
        let digits = 0;
        let divisor = 0;
        for (; code >= ZERO && code <= NINE; code = text.charCodeAt(++at)) {
          digits = digits * 10 + (code - ZERO);
        }
        if (code === POINT) {
          divisor = 1;
          while ((code = text.charCodeAt(++at)) >= ZERO && code <= NINE) {
            digits = digits * 10 + (code - ZERO);
            divisor *= 10;
          }
        }
        const digitsEnd = at;
        while (code !== COMMA && code !== BRACE && code > LAST_SPACE) code = text.charCodeAt(++at);
        if (at > digitsEnd || at - from > EXACT_DIGITS) cells[index] = Number(text.slice(from, at));
        else cells[index] = divisor ? digits / divisor : digits;
      }
    }
    return pattern.lastIndex;
  }
}
