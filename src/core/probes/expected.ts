import type { JsonMap } from '../json';

/** One text, a list of texts of which any is acceptable, or part of a JSON object. */
export type Expected = string | string[] | JsonMap;

/** A grid shows JSON answers as `fields`, so it shows what was expected in the same way. */
export function expectedInWords(expected: Expected, objectAs: 'json' | 'fields' = 'json'): string {
  if (typeof expected === 'string') return expected;
  if (Array.isArray(expected)) return expected.join(' or ');
  if (objectAs === 'json') return JSON.stringify(expected);
  return Object.entries(expected)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(', ');
}
