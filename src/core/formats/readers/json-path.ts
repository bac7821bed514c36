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
  if (typeof value !== 'object' || value === null) return [undefined];
  if (step === '*') return Object.values(value).flatMap((item) => valuesAt(item, rest));
  if (!Array.isArray(value)) {
    return Object.hasOwn(value, step)
      ? valuesAt((value as Record<string, unknown>)[step], rest)
      : [undefined];
  }
  if (/^-?\d+$/.test(step)) return valuesAt(value.at(Number(step)), rest);
  return value.flatMap((item) => valuesAt(item, [step, ...rest]));
}
