import { checkLimit } from '../limits';
import type { Segment } from '../text/json-excerpt';
import { positionAfter, type Position } from '../text/position';

/** Returns the indentation of a list's first item, if that is an object which starts a line. */
export function indentOf(firstItem: string): string | undefined {
  return /^\s*[\r\n]([ \t]*)\{/.exec(firstItem)?.[1];
}

/**
 * Cuts a list into rows by its indentation. After a lost quote or bracket, nothing else shows where
 * the next row begins.
 */
export class IndentedRows {
  private readonly boundary: RegExp;
  private pending = '';

  constructor(
    indent: string,
    /** Where the text that is not yet cut begins. */
    public position: Position,
    private readonly onRow: (row: Segment) => void,
  ) {
    const closing = `(?:^\\s*|[\\r\\n][ \\t]{0,${indent.length}})(?=\\])`;
    this.boundary = new RegExp(`[\\r\\n]${indent}(?=\\{)|${closing}`, 'g');
  }

  /** Returns the text from the list's closing bracket on, once that has come. */
  push(piece: string): string | undefined {
    const text = this.pending + piece;
    let from = 0;
    for (const match of text.matchAll(this.boundary)) {
      const to = match.index + match[0].length;
      const [row, start] = [text.slice(from, to), this.position];
      if (row.trim()) this.onRow({ text: row.replace(/,\s*$/, ''), start: () => start });
      this.position = positionAfter(start, row);
      from = to;
      if (text[to] === ']') return text.slice(to);
    }
    this.pending = text.slice(from);
    checkLimit('whole', this.pending.length);
    return undefined;
  }
}

/** Whether indented text has no line that would begin or end a second row. */
export function isOneIndentedRow(row: string, indent: string): boolean {
  const [, ...later] = row.trim().split(new RegExp(`[\\r\\n][ \\t]{0,${indent.length}}(?=\\S)`));
  return later.length === 0 || (later.length === 1 && /^[},]$/.test(later[0]!));
}
