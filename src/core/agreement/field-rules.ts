/** How one field of JSON or of a call's arguments counts. A number is the difference that is allowed. */
export type FieldRule = 'ignore' | 'compare' | number;

/** The user's rules, each under a field's name or its path, such as `customer.id`. */
export type FieldRules = Record<string, FieldRule>;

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
