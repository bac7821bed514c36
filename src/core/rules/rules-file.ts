/** The page writes rules files. Reading them needs zod, so that is in `read-rules-file.ts`. */
import type { Rule } from './rule';

export const RULES_FORMAT = 'waver-rules';
export const RULES_VERSION = 1;

/** The fields of a rule, in the order in which they are written. Leaving one out is a type error. */
export const RULE_FIELDS = Object.keys({
  name: true,
  when: true,
  for: true,
  keepFiringFor: true,
  clearWhen: true,
  severity: true,
  criticalWhen: true,
  cooldown: true,
  series: true,
  message: true,
  channels: true,
  enabled: true,
  snoozedUntil: true,
  validUntil: true,
  triggerLimit: true,
} satisfies Record<keyof Rule, true>);

export function writeRulesFile(rules: readonly Rule[]): string {
  // The list picks the fields and sets their order.
  const fields = ['format', 'version', 'rules', ...RULE_FIELDS];
  return `${JSON.stringify({ format: RULES_FORMAT, version: RULES_VERSION, rules }, fields, 2)}\n`;
}
