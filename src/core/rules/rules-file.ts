/** The page writes rules files. Reading them needs zod, so that is in `read-rules-file.ts`. */
import type { Rule } from './rule';

export const RULES_FORMAT = 'waver-rules';
export const RULES_VERSION = 1;

/** The fields of a rule, in the order in which they are written. */
export const RULE_FIELDS: (keyof Rule)[] = [
  'name',
  'when',
  'for',
  'keepFiringFor',
  'clearWhen',
  'severity',
  'criticalWhen',
  'cooldown',
  'series',
  'message',
  'channels',
  'enabled',
  'snoozedUntil',
  'validUntil',
  'triggerLimit',
];

export function writeRulesFile(rules: readonly Rule[]): string {
  // The list picks the fields and sets their order.
  const fields = ['format', 'version', 'rules', ...RULE_FIELDS];
  return `${JSON.stringify({ format: RULES_FORMAT, version: RULES_VERSION, rules }, fields, 2)}\n`;
}
