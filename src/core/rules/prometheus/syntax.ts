import { literally } from '../../text';

/** The pieces of PromQL's grammar that the export writes. */

/** The export throws this when PromQL cannot say a rule exactly. Its message says why. */
export class Inexpressible extends Error {}

const BINDING = {
  or: 1,
  and: 2,
  unless: 2,
  '>': 3,
  '>=': 3,
  '<': 3,
  '<=': 3,
  '==': 3,
  '!=': 3,
  '+': 4,
  '-': 4,
  '*': 5,
  '/': 5,
};
const TIGHTEST = 6;

// XOR repeats its operands, so a long chain of them doubles in length at every link.
const LONGEST_QUERY = 20_000;

export type Operator = keyof typeof BINDING;

export interface PromQuery {
  text: string;
  binding: number;
  /** A number; a value for each series that the rule covers; or one value without labels. */
  shape: 'scalar' | 'each' | 'single';
}

export function atom(text: string, shape: PromQuery['shape']): PromQuery {
  return { text, binding: TIGHTEST, shape };
}

export function scalar(value: number): PromQuery {
  return atom(String(value), 'scalar');
}

export function functionCall(name: string, { text, shape }: PromQuery): PromQuery {
  return atom(`${name}(${text})`, shape);
}

function matching(left: PromQuery, operator: Operator, right: PromQuery): string {
  if (left.shape === right.shape || left.shape === 'scalar' || right.shape === 'scalar') return '';
  if (BINDING[operator] <= BINDING.and) return ' on ()';
  return left.shape === 'each' ? ' on () group_left ()' : ' on () group_right ()';
}

/** With `bool`, a comparison gives 0 or 1 instead of filtering. */
export function binary(
  left: PromQuery,
  operator: Operator,
  right: PromQuery,
  bool = false,
): PromQuery {
  const binding = BINDING[operator];
  const text = [
    left.binding < binding ? `(${left.text})` : left.text,
    `${operator}${bool ? ' bool' : ''}${matching(left, operator, right)}`,
    right.binding <= binding ? `(${right.text})` : right.text,
  ].join(' ');
  if (text.length > LONGEST_QUERY)
    throw new Inexpressible('Its query would be too long. Split it into smaller rules.');
  const shape = left.shape === 'scalar' || right.shape === 'each' ? right.shape : left.shape;
  return { text, binding, shape };
}

/** Prometheus takes a replacement character, even an escaped one, for broken UTF-8. */
export function canQuote(text: string): boolean {
  return !/[\ufffd\p{Cs}]/u.test(text);
}

export function quoteLabel(text: string): string {
  if (!canQuote(text))
    throw new Inexpressible('PromQL refuses a broken character in one of its names.');
  return JSON.stringify(text);
}

export function seriesMatcher(names: readonly string[], excludes = false): string {
  if (names.length === 1) return `series${excludes ? '!=' : '='}${quoteLabel(names[0]!)}`;
  const literals = names.map(literally);
  return `series${excludes ? '!~' : '=~'}${quoteLabel(literals.join('|'))}`;
}

/** A Go template that prints `text` and runs nothing in it. */
export function literalTemplate(text: string): string {
  return text.replaceAll('{{', '{{ "{{" }}');
}

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

export function duration(ms: number): string {
  if (!Number.isInteger(ms))
    throw new Inexpressible('Prometheus counts time in whole milliseconds.');
  if (ms > 100 * 365 * UNITS.d) throw new Inexpressible('It has a span of over a century.');
  let text = '';
  let rest = ms;
  for (const [unit, size] of Object.entries(UNITS)) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text || '0s';
}
