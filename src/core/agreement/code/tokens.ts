/** Cuts code into the tokens that matter, without its comments and layout. */
import type { Syntax } from './syntax';

const quoted = (quote: string, lineEnd: string): string =>
  String.raw`${quote}[^${quote}\\${lineEnd}]*(?:\\[^][^${quote}\\${lineEnd}]*)*${quote}?`;
// A lone apostrophe before a name is a lifetime in Rust, or part of a word in markup.
const STRING = [
  String.raw`"""[^]*?(?:"""|$)|'{3}[^]*?(?:'{3}|$)`,
  quoted('"', '\\n'),
  `(?<![&<])${quoted("'", '\\n')}`,
  quoted('`', ''),
].join('|');
// An escape is one token, so that the slashes in a regular expression start no comment.
const WORD = String.raw`\\[^]|[\p{L}\p{N}_$]+|\+\+|--|\S`;
const SELECTOR_SPACE = String.raw`(?<=\w) (?=[.#[][a-z])`;
const SPACED_WORD = String.raw`\\[^]|[|&;<>]+|[^\s|&;<>"'\\]+|\S`;

const CONTINUES = /^(?:\|\|?|&&)$/;

const patterns = new Map<Syntax, RegExp>();

function patternOf(syntax: Syntax): RegExp {
  const word = syntax.spaced ? SPACED_WORD : syntax.selectors ? `${SELECTOR_SPACE}|${WORD}` : WORD;
  const pattern =
    patterns.get(syntax) ??
    new RegExp(String.raw`(${syntax.comment})|(${STRING})|\n([ \t]*)|${word}`, 'gu');
  patterns.set(syntax, pattern);
  return pattern;
}

/** A shell expands `$`, and Ruby `#{}`, between double quotes only, so there the kind can matter. */
function withPlainQuotes(text: string, { lenient, spaced }: Syntax): string {
  const isLayout = (lenient && !text.includes('#{')) || (spaced && !/[$`\\]/.test(text));
  return isLayout && text.startsWith("'") ? `"${text.slice(1, -1)}"` : text;
}

export function tokensOf(code: string, syntax: Syntax): string[] {
  const tokens: string[] = [];
  const indents: number[] = [];
  /** The brackets that are open, the innermost last. */
  const open: string[] = [];
  /** The indent of the line that has just begun, until its first token is read. */
  let indent: number | undefined;

  const source = `\n${code.replace(/\r/g, '')}`;
  const lines = syntax.spaced ? source.replace(/\n\$ /g, '\n') : source;
  for (const [token, comment, string, lineStart] of lines.matchAll(patternOf(syntax))) {
    if (lineStart !== undefined) indent = lineStart.length;
    if (comment || lineStart !== undefined || token === '\\\n') continue;
    const opensLine = indent !== undefined && (open.length === 0 || !syntax.indents);
    const isDocstring = syntax.indents && opensLine && /^(?:"""|'{3})/.test(token);
    if (isDocstring) continue;

    if (opensLine && syntax.indents) {
      while (indents.length > 0 && indents.at(-1)! >= indent!) indents.pop();
      tokens.push(`\n${indents.push(indent!)}`);
    } else if (opensLine && syntax.spaced && !CONTINUES.test(tokens.at(-1) ?? ''))
      tokens.push('\n');
    if (/^[([{]$/.test(token)) open.push(token);
    else if (/^[)\]}]$/.test(token)) open.pop();
    // A last comma is layout, except that it makes a tuple of one in Python.
    const closes = /^[\]}]$/.test(token) || (token === ')' && indent !== undefined);
    if (closes && tokens.at(-1) === ',') tokens.pop();
    indent = undefined;

    const mayEndLines = (syntax.lenient || syntax.ignoresCase) && !syntax.indents;
    // The semicolons of `for (;;)` are not optional.
    const isOptional = token === ';' && mayEndLines && open.at(-1) !== '(';
    if (string) tokens.push(withPlainQuotes(string, syntax));
    else if (!isOptional) tokens.push(syntax.ignoresCase ? token.toLowerCase() : token);
  }
  return tokens;
}
