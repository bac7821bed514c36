/** A place in a text. Both numbers count from 1. */
export interface Position {
  line: number;
  column: number;
}

export const TEXT_START: Position = { line: 1, column: 1 };

/** Returns where `text` ends, if it begins at `start`. It must not begin inside a CRLF. */
export function positionAfter(start: Position, text: string): Position {
  let { line } = start;
  let lineStart = -1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
    line++;
    lineStart = at;
  }
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
    if (text[at + 1] === '\n') continue;
    line++;
    lineStart = Math.max(lineStart, at);
  }
  return { line, column: lineStart < 0 ? start.column + text.length : text.length - lineStart };
}
