import { undoDefuse } from '../table/headings';
import { checkLimit } from '../limits';
import { Refusal } from '../refusal';

const [TAB, LF, CR, SPACE, QUOTE, ZERO] = [9, 10, 13, 32, 34, 48];

/** A cell is a plain whole number, or text. An empty cell is '', or null if it was written as "". */
export type Cell = number | string | null;

export function isSepLine(cells: Cell[]): boolean {
  return /^sep=/i.test(String(cells[0]));
}

export function isBlank(cells: Cell[]): boolean {
  return cells.every((cell) => cell === '' || (cell === null && cells.length > 1));
}

function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && text.charCodeAt(at + 1) === QUOTE) at = text.indexOf('"', at + 2);
  return at;
}

/**
 * Splits delimited text into records. papaparse is not used because it makes a string of every
 * number, which more than doubles the time to read a million episodes. It also misreads mixed line
 * ends and a space before a quoted cell, and does not tell a record's line.
 */
export class RecordSplitter {
  private rest = '';
  private line = 1;

  constructor(
    private readonly delimiter: string,
    private readonly onRecord: (cells: Cell[], line: number) => void,
  ) {}

  push(piece: string): void {
    // `join` makes a flat string. `+` would make a linked one, which is slower to index.
    const text = [this.rest, piece].join('');
    let start = 0;
    for (let next = 0; next >= 0; next = this.record(text, start)) start = next;
    this.rest = text.slice(start);
    checkLimit('row', this.rest.length);
  }

  end(): void {
    this.push('\n');
    if (this.rest) {
      throw new Refusal(
        `At line ${this.line}, a quote is still open at the end of the input. Close it.`,
        undefined,
        this.line,
      );
    }
  }

  /** Returns where the next record starts, or -1 if this one is not complete yet. */
  private record(text: string, at: number): number {
    const delimiter = this.delimiter.charCodeAt(0);
    const { length } = text;
    const cells: Cell[] = [];
    let lines = 1;
    while (at < length) {
      let code = text.charCodeAt(at);
      while (code === SPACE || (code === TAB && delimiter !== TAB)) code = text.charCodeAt(++at);
      let quoted: string | undefined;
      if (code === QUOTE) {
        const close = closingQuote(text, at + 1);
        if (close < 0) return -1;
        quoted = text.slice(at + 1, close).replaceAll('""', '"');
        lines += quoted.match(/\r\n?|\n/g)?.length ?? 0;
        at = close + 1;
      }
      const start = at;
      let whole = 0;
      for (; at < length; at++) {
        code = text.charCodeAt(at);
        if (code >= ZERO && code <= ZERO + 9) {
          if (whole >= 0) whole = at - start < 15 ? whole * 10 + code - ZERO : -1;
        } else if (code === delimiter || code === LF || code === CR) break;
        else whole = -1;
      }
      // A last CR may be half of a CRLF.
      if (at >= length || (code === CR && at + 1 === length)) return -1;
      const isPlain = at - start === 1 || (at > start && text.charCodeAt(start) !== ZERO);
      if (quoted !== undefined)
        cells.push(undoDefuse(quoted + text.slice(start, at).trim()) || null);
      else if (whole >= 0 && isPlain) cells.push(whole);
      else cells.push(undoDefuse(text.slice(start, at).trim()));
      at++;
      if (code === delimiter) continue;
      this.onRecord(cells, this.line);
      this.line += lines;
      return code === CR && text.charCodeAt(at) === LF ? at + 1 : at;
    }
    return -1;
  }
}
