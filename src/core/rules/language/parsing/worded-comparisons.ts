/** Comparisons in words, or in another language's signs, are errors that come with their fix. */
import { ParseFailure, replacement, type Scanner, type Token } from './scanner';
import { unexpected } from './syntax-errors';
import type { ComparisonOperator } from '../tree';

const MORE = '(?:greater|more|higher|larger|bigger)(?: than)?|above|over|exceeds?|exceeding';
const LESS = '(?:less|fewer|lower|smaller)(?: than)?|below|under';
const EQUAL = 'equals?(?: to)?|exactly|at';
const VERB = '(?:is|are|does|goes|gets|stays|rises|climbs|falls|drops) ';
const PERCENT = 'per ?cent|pct';

/** A space in `source` stands for any white space, and a word must end where the match does. */
function phrase(source: string): RegExp {
  const spaced = source.replaceAll(' ?', '\\s*').replaceAll(' ', '\\s+');
  return new RegExp(`(?:${spaced})(?!(?<=\\p{L})[\\p{L}_])`, 'iuy');
}

const orEqual = (words: string): string =>
  `(?:${words}) or (?:${EQUAL})|(?:${EQUAL}) or (?:${words})`;

/** The longer phrases come first. Each has its operator, and the one that it has after "not". */
const PHRASES = (
  [
    [`${orEqual(MORE)}|at least|reaches|gte|ge|=>|> ?=|[≥≧⩾]`, '>=', '<'],
    [`${orEqual(LESS)}|at most|up to|lte|le|=<|< ?=|[≤≦⩽]`, '<=', '>'],
    ['differs from|different from|neq?|!==?|<>|≠', '!=', '='],
    [`${MORE}|gt|[>＞]`, '>', '<='],
    [`${LESS}|lt|[<＜]`, '<', '>='],
    [`${EQUAL}|eq|={1,3}`, '=', '!='],
  ] satisfies [string, ComparisonOperator, ComparisonOperator][]
).map(([source, plain, negated]) => ({ pattern: phrase(source), plain, negated }));

const LEAD = phrase(`(?:${VERB})?(?:not|no)|(?:is|does)n['’]t|${VERB.trim()}`);
const BETWEEN = phrase('between');
const AND = phrase('and|to');
const PERCENT_WORD = phrase(PERCENT);
const NUMBER_IN_WORDS = phrase(`[\\d.]+ ?(?:${PERCENT})`);
const TRUTH = phrase('true|false');
const OPEN_ENDED = phrase(`-?[\\d.]+ ?(?:%|${PERCENT})? or (?:${MORE}|${LESS})(?= ?(?:$|[),]))`);
const AFTER_A_RANGE = phrase('$|\\)|,(?!\\d{3})|and|or|xor|for');
const VALID = /^(?:[<>=!]=|<>|[<>=])$/;

const withSign = (text: string): string => text.replace(new RegExp(`\\s*(?:${PERCENT})`, 'i'), '%');

/** The error is marked from `from`. A range's fix replaces its subject too, which begins at `start`. */
function failure(scanner: Scanner, from: number, meant: string, start = from): ParseFailure {
  const { text, end } = scanner;
  const gap = (at: number): string => (/[^\s(),]/.test(text.charAt(at)) ? ' ' : '');
  const insert = gap(start - 1) + meant + gap(end);
  const message = `Write ${meant} in place of "${text.slice(start, end)}".`;
  const label = start === from ? `Use ${meant}` : 'Compare with both ends';
  const fix = replacement({ from: start, to: end }, insert, label);
  return new ParseFailure({ from, to: end }, message, [fix]);
}

/** Reads the two ends after "between", and returns the condition that says the same. */
function range(scanner: Scanner, subject: Token, isNegated: boolean, read: () => unknown): string {
  const end = (): string => {
    const from = scanner.start;
    read();
    return scanner.text.slice(from, scanner.end) + (scanner.take(PERCENT_WORD) ? '%' : '');
  };
  const first = end();
  if (!scanner.take(AND)) throw unexpected(scanner, '"and" and the upper end');
  const high = end();
  if (!scanner.peek(AFTER_A_RANGE)) throw unexpected(scanner, 'an operator, such as AND');
  // In "between 20 and 50%" the sign serves both ends, but not in "between 0.2 and 50%".
  const low = high.endsWith('%') && Number(first) >= 1 ? `${first}%` : first;
  const both = isNegated
    ? `${subject.text} < ${low} OR ${subject.text} > ${high}`
    : `${subject.text} >= ${low} AND ${subject.text} <= ${high}`;
  const isAlone = !scanner.text.slice(0, subject.from).trim() && !scanner.next().text;
  return isAlone ? both : `(${both})`;
}

/**
 * Throws if such a comparison follows the value that began at `subjectFrom`. No name may stand
 * there, so a metric can still be called "over" or "is". `readValue` reads one more value.
 */
export function refuseWordedComparison(
  scanner: Scanner,
  subjectFrom: number,
  readValue: () => unknown,
): void {
  const { start: from, end: to, text } = scanner;
  const lead = scanner.take(LEAD)?.text ?? '';
  const isNegated = /(?:not?|n['’]t)$/i.test(lead);
  if (scanner.take(BETWEEN)) {
    const subject = { from: subjectFrom, to, text: text.slice(subjectFrom, to) };
    throw failure(scanner, from, range(scanner, subject, isNegated, readValue), subjectFrom);
  }

  const found = PHRASES.find(({ pattern }) => scanner.take(pattern));
  const isBareIs =
    /^(?:is|are)/i.test(lead) && scanner.peek(/[-\d.]|true\b|false\b/iy) !== undefined;
  if (found ? VALID.test(text.slice(from, scanner.end)) : !isBareIs) {
    scanner.end = to;
    return;
  }
  const { plain, negated } = found ?? PHRASES.at(-1)!;
  const operator = isNegated ? negated : plain;
  const openEnded = operator === '=' && scanner.take(OPEN_ENDED);
  if (openEnded) {
    const [bound = '', side = ''] = openEnded.text.split(/\s+or\s+/i);
    const sign = new RegExp(MORE, 'i').test(side) ? '>=' : '<=';
    throw failure(scanner, from, `${sign} ${withSign(bound)}`);
  }
  const value = (scanner.take(NUMBER_IN_WORDS) ?? scanner.take(TRUTH))?.text ?? '';
  const meant = withSign(value).replace(/true/i, '1').replace(/false/i, '0');
  throw failure(scanner, from, `${operator} ${meant}`.trim());
}
