import type { TextFix, Place, Problem } from '../tree';

export const BARE_NAME = /[\p{L}_][\p{L}\p{M}\p{N}_.]*/uy;
export const BARE_SERIES = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:/@+-]*/uy;
export const KEYWORD = /(?:and|or|xor|not)(?![\p{L}\p{N}_.])/iuy;

export type Token = Place & { text: string };

export function replacement({ from, to }: Place, insert: string, label = `Use ${insert}`): TextFix {
  return { from, to, insert, label };
}

export function errorAt({ from, to }: Place, message: string, fixes: TextFix[] = []): Problem {
  return { from, to, severity: 'error', message, fixes };
}

export function warningAt(place: Place, message: string, fixes: TextFix[] = []): Problem {
  return { ...errorAt(place, message, fixes), severity: 'warning' };
}

export class ParseFailure extends Error {
  readonly problem: Problem;

  constructor(place: Place, message: string, fixes: TextFix[] = []) {
    super(message);
    this.problem = errorAt(place, message, fixes);
  }
}

/** Reads on demand, since `gpt-4o` is one word as a series and a subtraction anywhere else. */
export class Scanner {
  readonly text: string;
  /** Where the last token that was taken ends. */
  end = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Where the next token starts. */
  get start(): number {
    let at = this.end;
    while (/\s/.test(this.text.charAt(at))) at++;
    return at;
  }

  /** `pattern` must be sticky. */
  peek(pattern: RegExp): Token | undefined {
    const from = (pattern.lastIndex = this.start);
    const text = pattern.exec(this.text)?.[0];
    return text === undefined ? undefined : { text, from, to: from + text.length };
  }

  take(pattern: RegExp): Token | undefined {
    const token = this.peek(pattern);
    if (token) this.end = token.to;
    return token;
  }

  /** Whatever comes next, for a message; empty at the end. */
  next(): Token {
    const token = this.peek(/[\p{L}\p{N}_.]+|&&|\|\||[^]/uy);
    return token ?? { text: '', from: this.text.length, to: this.text.length };
  }

  /** The text between a pair of quotes, in which a backslash protects the next character. */
  takeQuoted(opening: RegExp): Token | undefined {
    const quote = this.peek(opening);
    if (!quote) return undefined;
    const token = this.take(/(["'`])(?:\\[^]|(?!\1)[^\\])*\1/y);
    if (!token) {
      const rest = { from: quote.from, to: this.text.length };
      throw new ParseFailure(rest, `This name has no closing ${quote.text}.`);
    }
    if (token.text.length === 2) throw new ParseFailure(token, 'Put a name between the quotes.');
    return { ...token, text: token.text.slice(1, -1).replace(/\\([^])/g, '$1') };
  }
}
