import { isContainer } from '../json';
import { shorten } from '../text';
import type { ImportChoices, Remark } from './types';

/** How the refusal of an input without episodes begins, for a caller that expects silence. */
export const EMPTY_INPUT = 'The input is empty';

/** How the refusal of text in no known format begins. It may still be a table to point at. */
export const UNKNOWN_INPUT = 'The input starts with';

/** How the refusal of a suite file begins, for the app, which can take the file where it belongs. */
export const MISPLACED_SUITE = 'This is a suite file';

/** The input cannot be read as it stands. `choice` is what would settle it, and `line` is where. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly choice?: keyof ImportChoices,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Keeps only the parts that apply. Line 0 stands for no line, as it does in a `Pass`. */
export function remarkOf({ message, choice, line }: Remark): Remark {
  return { message, ...(choice && { choice }), ...(line ? { line } : {}) };
}

/**
 * An expectation says what a bad cell should have held. It is returned rather than thrown, since
 * throwing is slow and a file may have a million bad rows.
 */
export type Expectation = string;

export function quote(value: unknown): string {
  if (typeof value === 'string') return `"${shorten(value, 40)}"`;
  if (!isContainer(value)) return String(value);
  return Array.isArray(value) ? 'a list' : 'an object';
}

export function quotePath(path: string): string {
  return `"${shorten(path, 100)}"`;
}
