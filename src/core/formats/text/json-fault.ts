import { printParseErrorCode, visit } from 'jsonc-parser';
import { shorten } from '../../text';

const DEEPEST = 64;
const BAD_TEXT = 'Expected a value, but found text with a bad escape or a raw tab.';
const MAY_BE_CUT = /^[\w.+-]*$/;

/** What should have stood where the parser stopped. Its other errors are all about quoted text. */
const WANTED: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'JSON',
  InvalidCommentToken: 'JSON, which has no comments',
  InvalidNumberFormat: 'a number',
  UnexpectedEndOfNumber: 'a number',
  PropertyNameExpected: 'the name of a field in double quotes',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  CloseBraceExpected: 'a comma or "}"',
  CloseBracketExpected: 'a comma or "]"',
  EndOfFileExpected: 'the end of the file',
};

/** The first mistake in some JSON. Its message gives the line, the column and the problem. */
class JsonFault extends Error {
  constructor(
    text: string,
    readonly offset: number,
    readonly problem: string,
    /** Where the faulty word ends. */
    readonly end: number = offset,
    readonly kind?: 'cut short' | 'lacks comma' | 'lacks bracket' | 'goes on',
  ) {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    super(`Line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${problem}`);
  }
}

/**
 * Finds where text stops being JSON. `JSON.parse` gives no place in some browsers, and silently
 * drops the first of two fields with one name.
 */
export function findJsonFault(text: string, { allowRepeats = false } = {}): JsonFault | undefined {
  const stop = (offset: number, problem: string): never => {
    throw new JsonFault(text, offset, problem);
  };
  // Each open object or list has an entry, which holds the names of its fields so far.
  const open: Set<string>[] = [];
  const begin = (offset: number): void => {
    if (open.push(new Set()) > DEEPEST) stop(offset, 'This is nested too deeply.');
  };
  const onObjectProperty = (name: string, offset: number): void => {
    if (allowRepeats) return;
    if (open.at(-1)!.has(name)) stop(offset, `"${shorten(name, 40)}" is given twice. Keep one.`);
    open.at(-1)!.add(name);
  };
  const onError = (
    code: Parameters<typeof printParseErrorCode>[0],
    offset: number,
    length: number,
  ): void => {
    const token = text.slice(offset, offset + length);
    const before = text.slice(0, offset).trimEnd();
    if (/^[\]}]$/.test(token) && before.endsWith(','))
      stop(before.length - 1, 'Remove this last comma.');
    const name = printParseErrorCode(code);
    const end = offset + length;
    const isOpenText = name === 'UnexpectedEndOfString' || /^"(?!.*"$)/s.test(token);
    const isAtEnd = !text.slice(end).trim() && !/[\]}]\s*$/.test(token);
    const isCutShort = isAtEnd && (isOpenText || MAY_BE_CUT.test(token));
    const kind = isCutShort ? 'cut short' : kindOf(name, token);
    const wanted = WANTED[name];
    let problem = wanted ? `Expected ${wanted}, but found ${describe(token)}.` : BAD_TEXT;
    if (isOpenText) problem = `A quote is missing in ${shorten(token, 40)}.`;
    else if (name === 'InvalidSymbol' && (text[offset - 1] === '"' || text[end] === '"'))
      problem = `A quote is missing near ${describe(token)}.`;
    throw new JsonFault(text, offset, problem, end, kind);
  };
  const end = (): void => void open.pop();
  try {
    visit(
      text,
      {
        onObjectBegin: begin,
        onArrayBegin: begin,
        onObjectEnd: end,
        onArrayEnd: end,
        onObjectProperty,
        onError,
      },
      { disallowComments: true },
    );
    return undefined;
  } catch (error) {
    if (error instanceof JsonFault) return error;
    throw error;
  }
}

function kindOf(error: string, token: string): JsonFault['kind'] {
  if (error === 'EndOfFileExpected') return 'goes on';
  if (error !== 'CommaExpected') return undefined;
  // A field stands in a list if its object was never opened, or the list never closed.
  return token === ':' ? 'lacks bracket' : 'lacks comma';
}

function describe(token: string): string {
  if (!token) return 'the end of the file';
  if (token.startsWith("'")) return 'a single quote. JSON uses double quotes';
  if (/^\s/.test(token)) return 'a special kind of space';
  return token.startsWith('"') ? shorten(token, 40) : `"${shorten(token, 40)}"`;
}
