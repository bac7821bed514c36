/** How one field of JSON or of a call's arguments counts. A number is the difference that is allowed. */
export type FieldRule = 'ignore' | 'compare' | number;

/** The user's rules, each under a field's name or its path, such as `customer.id`. */
export type FieldRules = Record<string, FieldRule>;

export const RULES_IN_WORDS = '"ignore", "compare" or a tolerance of 0 or more';

/** Reads a rule as it was given. A spreadsheet may have capitalised it, or made a tolerance text. */
function readRule(given: unknown): FieldRule | undefined {
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  const text = String(given).trim().toLowerCase();
  if (text === 'ignore' || text === 'compare') return text;
  const tolerance = text ? Number(text) : NaN;
  return tolerance >= 0 && Number.isFinite(tolerance) ? tolerance : undefined;
}

/** Returns the rules that can be read, and the first entry that cannot. */
export function readRules(given: object): { rules?: FieldRules; bad?: [string, unknown] } {
  // A data frame gives every row the keys of all rows, with null where the row had none.
  const entries = Object.entries(given).filter(([, rule]) => rule !== null);
  const read = entries.flatMap(([name, written]) => {
    const rule = readRule(written);
    return rule === undefined ? [] : [[name, rule] as const];
  });
  return {
    rules: read.length > 0 ? Object.fromEntries(read) : undefined,
    bad: entries.find(([, rule]) => readRule(rule) === undefined),
  };
}

/** Returns the rules with one of them set, or taken out if `rule` is undefined. */
export function withRule(
  rules: FieldRules | undefined,
  name: string,
  rule: FieldRule | undefined,
): FieldRules | undefined {
  const entries = Object.entries(rules ?? {}).filter(([other]) => other !== name);
  if (rule !== undefined) entries.push([name, rule]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
