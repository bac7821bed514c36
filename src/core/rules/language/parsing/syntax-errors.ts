import { formatList, shorten } from '../../../text';
import { FUNCTIONS } from '../catalogue';
import { nearest } from '../nearest';
import { ParseFailure, replacement, type Scanner, type Token } from './scanner';

const OTHER_SPELLINGS = new Map([
  ['&&', 'AND'],
  ['&', 'AND'],
  ['||', 'OR'],
  ['|', 'OR'],
  ['!', 'NOT'],
  ['×', '*'],
  ['−', '-'],
]);

const OTHER_FUNCTION_NAMES = new Map([
  ['mean', 'avg'],
  ['average', 'avg'],
  ['total', 'sum'],
  ['change', 'delta'],
  ['diff', 'delta'],
  ['offset', 'ago'],
  ['lag', 'ago'],
  ['shift', 'ago'],
  ['previous', 'ago'],
  ['baseline', 'usual'],
]);

export function unexpected(scanner: Scanner, wanted: string): ParseFailure {
  const token = scanner.next();
  if (!token.text) return new ParseFailure(token, `Expected ${wanted}, but the text ends here.`);
  const meant = OTHER_SPELLINGS.get(token.text);
  if (!meant) {
    return new ParseFailure(token, `Expected ${wanted}, but found "${shorten(token.text, 40)}".`);
  }
  const gap = (at: number): string => (/[^\s(]/.test(scanner.text.charAt(at)) ? ' ' : '');
  return new ParseFailure(token, `Write ${meant} in place of "${token.text}".`, [
    replacement(token, gap(token.from - 1) + meant + gap(token.to), `Use ${meant}`),
  ]);
}

export function unknownFunction(name: Token): ParseFailure {
  const names = FUNCTIONS.map((entry) => entry.name);
  const stem = name.text.toLowerCase().replace(/_over_time$/, '');
  const meant = OTHER_FUNCTION_NAMES.get(stem) ?? nearest(stem, names);
  const advice = meant ? `Did you mean ${meant}?` : `The functions are ${formatList(names)}.`;
  return new ParseFailure(
    name,
    `There is no function "${shorten(name.text, 40)}". ${advice}`,
    meant ? [replacement(name, meant)] : [],
  );
}

export function unclosed(scanner: Scanner, opening: Token): ParseFailure {
  if (scanner.next().text) return unexpected(scanner, 'an operator or ")"');
  return new ParseFailure(opening, 'This parenthesis is not closed.', [
    replacement({ from: scanner.end, to: scanner.end }, ')', 'Close it at the end'),
  ]);
}

/** What is wrong when a whole expression has been read and text is left. */
export function leftOver(scanner: Scanner): ParseFailure {
  const token = scanner.next();
  if (token.text !== ')') return unexpected(scanner, 'an operator, such as > or AND');
  return new ParseFailure(token, 'This parenthesis closes nothing.', [
    replacement(token, '', 'Remove it'),
  ]);
}
