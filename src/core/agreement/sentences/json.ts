export interface JsonAnswer {
  /** Equal for equal data, whatever its spacing and the order of its keys. */
  canonical: string;
  /** The value of its only field, or of its field "answer". */
  value?: string;
}

function sortKeys(_: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that is the whole answer, fills its code fence, or is an object after a line of introduction. */
export function jsonIn(text: string): JsonAnswer | undefined {
  const fenced = text.split('```')[1]?.replace(/^json/i, '');
  const body = (fenced ?? text).trim().replace(/^[^{["]{1,120}:\s+(?=\{)/, '');
  if (!/^[{[]/.test(body)) return undefined;
  try {
    const data = JSON.parse(body) as object;
    const fields: [string, unknown][] = Object.entries(data);
    const value = (
      fields.length === 1 ? fields[0] : fields.find(([key]) => /^answer$/i.test(key))
    )?.[1];
    const isScalar = ['string', 'number', 'boolean'].includes(typeof value);
    return {
      canonical: JSON.stringify(data, sortKeys),
      value: isScalar ? String(value) : undefined,
    };
  } catch {
    return undefined;
  }
}
