import type { JsonMap } from '../json';

/** One text, a list of texts of which any is acceptable, or part of a JSON object. */
export type Expected = string | string[] | JsonMap;

export function expectedInWords(expected: Expected): string {
  if (typeof expected === 'string') return expected;
  return Array.isArray(expected) ? expected.join(' or ') : JSON.stringify(expected);
}
