import type { JSONPath } from 'jsonc-parser';
import { isContainer } from '../../json';
import type { SpotFinder } from '../place';

/** Returns the keys and positions in `data.total`, `$.rows[0].n`, `rows[*].n` or `["a.b"]`. */
export function parsePath(path: string): string[] {
  const steps = path
    .trim()
    .replace(/^\$(?=[.[]|$)/, '')
    .matchAll(/\[["'](.*?)["']\]|[^.[\]]+/gs);
  return [...steps].map(([step, quoted]) => quoted ?? step);
}

/** Finds all values at the path. A key applies to each item of a list, and one without it is a gap. */
export function valuesAt(value: unknown, [step, ...rest]: string[]): unknown[] {
  if (step === undefined) return Array.isArray(value) ? value.flat(Infinity) : [value];
  if (!isContainer(value)) return [undefined];
  if (step === '*') return Object.values(value).flatMap((item) => valuesAt(item, rest));
  if (!Array.isArray(value)) {
    return Object.hasOwn(value, step)
      ? valuesAt((value as Record<string, unknown>)[step], rest)
      : [undefined];
  }
  if (/^-?\d+$/.test(step)) return valuesAt(value.at(Number(step)), rest);
  return value.flatMap((item) => valuesAt(item, [step, ...rest]));
}

/** Copies some JSON, with each number, text or null replaced by the keys that lead to it, as text. */
function withKeysForValues(value: unknown, keys: JSONPath): unknown {
  if (!isContainer(value)) return JSON.stringify(keys);
  if (Array.isArray(value)) return value.map((item, at) => withKeysForValues(item, [...keys, at]));
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, withKeysForValues(inner, [...keys, key])]),
  );
}

/** Says where in `document` each value lies that `valuesAt` has found at `path`. */
export function spotsAt(document: unknown, path: string[], found: unknown[]): SpotFinder {
  let keysOfValues: unknown[] | undefined;
  return (index, field) => {
    const value = found[index];
    if (isContainer(value)) return { holder: value, keys: [field] };
    const keys = (keysOfValues ??= valuesAt(withKeysForValues(document, []), path))[index];
    return { keys: typeof keys === 'string' ? (JSON.parse(keys) as JSONPath) : [] };
  };
}
