import { shorten } from '../../text';
import { ParseFailure, Scanner, type Token } from '../../rules/language/scanner';

// eslint-disable-next-line no-control-regex -- JSON forbids these inside a string.
const STRING = /"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\x00-\x1f]*)*"/y;
const LITERAL = /(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.])/y;
const DEEPEST = 32;

class JsonScanner extends Scanner {
  fail(wanted: string): never {
    const token = this.next();
    const isBroken = token.text === '"' && !this.peek(STRING);
    const found = isBroken
      ? 'text with a bad escape or no closing quote'
      : token.text === '"'
        ? 'a quote'
        : token.text
          ? `"${shorten(token.text, 40)}"`
          : 'the end of the file';
    throw new ParseFailure(token, `Expected ${wanted}, but found ${found}.`);
  }

  value(depth: number): void {
    if (this.take(STRING) ?? this.take(LITERAL)) return;
    const opening = this.take(/[[{]/y) ?? this.fail('a value');
    if (depth > DEEPEST) throw new ParseFailure(opening, 'This is nested too deeply.');
    const [closing, sign] = opening.text === '{' ? [/\}/y, '}'] : [/\]/y, ']'];
    if (this.take(closing)) return;
    const keys = new Set<unknown>();
    let comma: Token | undefined;
    do {
      if (comma && this.peek(closing)) throw new ParseFailure(comma, 'Remove this last comma.');
      if (opening.text === '{') this.key(keys);
      this.value(depth + 1);
    } while ((comma = this.take(/,/y)));
    if (!this.take(closing)) this.fail(`a comma or "${sign}"`);
  }

  private key(seen: Set<unknown>): void {
    const token = this.take(STRING) ?? this.fail('the name of a field in double quotes');
    const key: unknown = JSON.parse(token.text);
    if (seen.has(key)) {
      throw new ParseFailure(token, `${shorten(token.text, 40)} is given twice. Keep one.`);
    }
    seen.add(key);
    if (!this.take(/:/y)) this.fail('a colon');
  }

  /** JSON knows fewer kinds of space than a rule does. */
  override get start(): number {
    let at = this.end;
    while (/[ \t\r\n]/.test(this.text.charAt(at))) at++;
    return at;
  }
}

/**
 * Where and why text is not JSON. `JSON.parse` gives no place in some browsers, and silently
 * drops the first of two fields with one name.
 */
export function jsonFault(text: string): string | undefined {
  const scanner = new JsonScanner(text);
  try {
    scanner.value(0);
    return scanner.next().text ? scanner.fail('the end of the file') : undefined;
  } catch (error) {
    if (!(error instanceof ParseFailure)) throw error;
    const lines = text.slice(0, error.problem.from).split(/\r\n?|\n/);
    return `Line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${error.message}`;
  }
}
