import { z } from 'zod';
import type { RuleState } from '../../../core/rules/engine/replay';
import type { Rule } from '../../../core/rules/rule';
import { rulesIn, type PackId } from '../../../core/rules/starters';

const span = z.union([z.number(), z.string()]);

/** The shape alone, which a draft with errors has too. `checkRule` judges the content. */
export const writtenRuleSchema = z.object({
  name: z.string(),
  when: z.string(),
  for: span.optional(),
  keepFiringFor: span.optional(),
  clearWhen: z.string().optional(),
  severity: z.enum(['warn', 'critical']).optional(),
  criticalWhen: z.string().optional(),
  cooldown: span.optional(),
  series: z.array(z.string()).optional(),
  message: z.string().optional(),
  channels: z.array(z.string()).optional(),
  enabled: z.boolean().optional(),
  snoozedUntil: z.string().optional(),
  validUntil: z.string().optional(),
  triggerLimit: z.number().optional(),
}) satisfies z.ZodType<Rule>;

const wait = z.object({ episodes: z.number(), since: z.number().nullable() });

export const ruleStateSchema = z.object({
  seen: z.number(),
  lastTime: z.number().nullable(),
  pendingFrom: z.number(),
  firingFrom: z.number(),
  criticalFrom: z.number(),
  firings: z.number(),
  everKnown: z.boolean(),
  unknowns: z.number(),
  breach: wait,
  calm: wait,
  sinceNotice: wait,
}) satisfies z.ZodType<RuleState>;

const version = z.object({
  id: z.string(),
  rule: writtenRuleSchema,
  version: z.number(),
  /** A starter rule that was never edited has no time of saving. */
  savedAt: z.number().optional(),
});

/** The fields that the inbox may change, by a snooze or a fix. */
const amendment = writtenRuleSchema.pick({
  for: true,
  keepFiringFor: true,
  clearWhen: true,
  snoozedUntil: true,
});

/** The current version of a rule. */
export const ruleSchema = version.extend({
  /** The rule's place in the list. */
  position: z.number(),
  /** A name that the user typed although it reads like an automatic one. It is never changed. */
  typedName: z.string().optional(),
  /** Only a starter rule leaves this behind, so that it does not come back. */
  deleted: z.literal(true).optional(),
  /** What was tried on the sample's items. It holds for the sample alone, and is removed with it. */
  onSample: amendment.optional(),
});

/** A version that a later one has replaced. */
export const ruleVersionSchema = version.extend({ ruleId: z.string() });

export type RuleRecord = z.infer<typeof ruleSchema>;
export type Amendment = z.infer<typeof amendment>;

/** The rules of a pack as a workspace begins with them, ahead of any that its user adds. */
export function packRecords(packId: PackId): RuleRecord[] {
  return rulesIn(packId).map(([id, rule], index, all) => ({
    id,
    rule,
    version: 1,
    position: index - all.length,
  }));
}

/**
 * The records that a new workspace begins with. Earlier releases stored none of their five starter
 * rules until it was edited, so a workspace has each of those unless a record says otherwise.
 */
export const FIRST_RULES: readonly RuleRecord[] = [
  ...packRecords('ci1t').map((record): RuleRecord => ({ ...record, deleted: true })),
  ...packRecords('starters'),
];
