import { undoDefuse } from '../table/headings';
import { checkLimit, isPastLimit } from '../limits';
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

function countLineEnds(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

/**
 * A stray quote opens a cell that runs on to the next quote in the file, and hides all between.
 * The splitter gives up the record that has one, and goes on at the line below the quote.
 */
export interface QuoteWatch {
  /** `text` is the record up to the end of the quote's line. */
  onStray: (problem: string, line: number, text: string) => void;
  /**
   * Judges a record in which a quoted cell spans lines, or has text after its closing quote.
   */
  isStray?: (cells: Cell[], text: string, line: number) => boolean;
}

export function refuseStray(problem: string, line: number): never {
  throw new Refusal(`At line ${line}, ${problem}. Close or remove it.`, undefined, line);
}

/**
 * Splits delimited text into records. papaparse is not used because it makes a string of every
 * number, which more than doubles the time to read a million episodes. It also misreads mixed line
 * ends and a space before a quoted cell, and does not tell a record's line.
 */
export class RecordSplitter {
  private rest = '';
  private line = 1;
  private hasEnded = false;

  constructor(
    private readonly delimiter: string,
    private readonly onRecord: (cells: Cell[], line: number) => void,
    private readonly quotes: QuoteWatch = { onStray: refuseStray },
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
    this.hasEnded = true;
    this.push('\n');
  }

  /** Gives up the record at `from` for its quote at `open`, and returns where the next one starts. */
  private stray(text: string, from: number, open: number, problem: string): number {
    const lineEnd = /\r\n|\n|\r(?=[^])/g;
    lineEnd.lastIndex = open;
    const end = lineEnd.exec(text);
    if (!end) return -1;
    this.line += countLineEnds(text.slice(from, open));
    this.quotes.onStray(problem, this.line++, text.slice(from, end.index));
    return lineEnd.lastIndex;
  }

  /** A quote that has not closed yet may still do so in the text to come. */
  private unclosed(text: string, from: number, open: number): number {
    if (!this.hasEnded && !isPastLimit('row', text.length - from)) return -1;
    const where = this.hasEnded ? 'at the end of the input' : 'after the 4 MB that a row may take';
    return this.stray(text, from, open, `a quote is still open ${where}`);
  }

  /** Returns where the next record starts, or -1 if this one is not complete yet. */
  private record(text: string, at: number): number {
    const delimiter = this.delimiter.charCodeAt(0);
    const { length } = text;
    const cells: Cell[] = [];
    const from = at;
    let lines = 1;
    let doubtfulQuote = -1;
    while (at < length) {
      let code = text.charCodeAt(at);
      while (code === SPACE || (code === TAB && delimiter !== TAB)) code = text.charCodeAt(++at);
      let quoted: string | undefined;
      const open = at;
      let quotedLines = 0;
      if (code === QUOTE) {
        const close = closingQuote(text, at + 1);
        if (close < 0) return this.unclosed(text, from, open);
        quoted = text.slice(at + 1, close).replaceAll('""', '"');
        lines += quotedLines = countLineEnds(quoted);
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
      if (quoted !== undefined) {
        const tail = text.slice(start, at).trim();
        if (tail && quotedLines > 0) {
          const problem = `a quote opens, and runs on to the middle of a cell at line ${this.line + lines - 1}`;
          return this.stray(text, from, open, problem);
        }
        if (doubtfulQuote < 0 && (tail || quotedLines > 0)) doubtfulQuote = open;
        cells.push(undoDefuse(quoted + tail) || null);
      } else if (whole >= 0 && isPlain) cells.push(whole);
      else cells.push(undoDefuse(text.slice(start, at).trim()));
      at++;
      if (code === delimiter) continue;
      if (doubtfulQuote >= 0 && this.quotes.isStray?.(cells, text.slice(from, at - 1), this.line)) {
        const taken =
          lines > 1 ? `the rows down to line ${this.line + lines - 1}` : 'the next cell';
        return this.stray(text, from, doubtfulQuote, `a quote opens, and takes in ${taken}`);
      }
      this.onRecord(cells, this.line);
      this.line += lines;
      return code === CR && text.charCodeAt(at) === LF ? at + 1 : at;
    }
    return -1;
  }
}
