/** Searches of JSON text that has strict spelling, but may be broken or lack its end. */
import { visit, type JSONPath } from 'jsonc-parser';

/** Stops a visit, which has no other way to end early. */
class Found extends Error {}

function visitUntilFound(...[text, visitor]: Parameters<typeof visit>): void {
  try {
    visit(text, visitor);
  } catch (error) {
    if (!(error instanceof Found)) throw error;
  }
}

/**
 * Returns the offset of the value at `path`, or of the last value on the way there. It is undefined
 * if the text breaks off before that is settled.
 */
export function offsetAt(text: string, path: JSONPath): number | undefined {
  let best = { offset: 0, depth: -1 };
  let isSettled = false;
  let depth = 0;
  const settle = (): never => {
    isSettled = true;
    throw new Found();
  };
  // Returning false passes over what a value holds.
  const onValue = (offset: number, pathHere: () => JSONPath): boolean => {
    if (depth > 0 && String(pathHere().at(-1)).trim() !== String(path[depth - 1]).trim())
      return false;
    best = { offset, depth };
    return depth < path.length || settle();
  };
  const begin = (offset: number, _: number, __: number, ___: number, here: () => JSONPath) => {
    const isOnPath = onValue(offset, here);
    depth++;
    return isOnPath;
  };
  const end = (): void => void (--depth === best.depth && settle());
  visitUntilFound(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onLiteralValue: (_value, offset, _length, _line, _column, here) =>
      void (onValue(offset, here) && settle()),
    onError() {
      throw new Found();
    },
  });
  return isSettled ? best.offset : undefined;
}

/** Returns the offset of the first text or number that `fits`, within the value at `start`. */
export function offsetWithin(
  text: string,
  start: number,
  fits: (value: unknown) => boolean,
): number {
  let found = start;
  visitUntilFound(text.slice(start), {
    onLiteralValue(value, offset) {
      if (!fits(value)) return;
      found += offset;
      throw new Found();
    },
    // Whatever follows the value is an error to the parser, and so ends the search.
    onError() {
      throw new Found();
    },
  });
  return found;
}

/** A bracket that is missing at `offset`. */
export interface LostBracket {
  offset: number;
  bracket: string;
  /** Whether it would stand on a line of its own, below the text before it. */
  hadOwnLine?: boolean;
}

/**
 * Finds the first bracket whose place only the indentation shows. The grammar may not miss it until
 * many lines later.
 */
export function findLostBracket(text: string): LostBracket | undefined {
  const open: { bracket: string; indent: number; isIndented: boolean }[] = [];
  let last = { line: -1, indent: 0, end: 0 };
  let lost: LostBracket | undefined;
  const onToken = (offset: number, length: number, line: number, column: number): void => {
    // The parser ends whatever is open at the end of the text, with a token of no length.
    if (length === 0) return;
    const inner = open.at(-1);
    const startsLine = line > last.line;
    if (startsLine && inner) {
      const isItsEnd = column === inner.indent && text[offset] === inner.bracket;
      const colon = text.slice(last.end, offset).indexOf(':');
      const isNextRow = colon < 0 && inner.bracket === '}' && text[offset] === '{';
      if (colon >= 0 && column > last.indent) {
        const isKey = text[offset + length] === ':';
        lost = { offset: last.end + colon + 1, bracket: isKey ? '{' : '[' };
      } else if (column > inner.indent) inner.isIndented = true;
      else if (inner.isIndented ? !isItsEnd : isNextRow)
        lost = { offset: last.end, bracket: inner.bracket, hadOwnLine: inner.isIndented };
      if (lost) throw new Found();
    }
    last = { line, indent: startsLine ? column : last.indent, end: offset + length };
  };
  const begin =
    (bracket: string): typeof onToken =>
    (...token) => {
      onToken(...token);
      open.push({ bracket, indent: last.indent, isIndented: false });
    };
  const end: typeof onToken = (...token) => {
    onToken(...token);
    open.pop();
  };
  const onText = (_: unknown, offset: number, length: number, line: number, column: number) =>
    onToken(offset, length, line, column);
  visitUntilFound(text, {
    onObjectBegin: begin('}'),
    onArrayBegin: begin(']'),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty: onText,
    onLiteralValue: onText,
    onError(_, offset, length, line, column) {
      onToken(offset, length, line, column);
      throw new Found();
    },
  });
  return lost;
}
