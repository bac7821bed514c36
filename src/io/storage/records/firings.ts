import { z } from 'zod';
import { ruleStateSchema, writtenRuleSchema } from './rules';

/** A period of one rule on one series. An episode without a time counts as of its arrival. */
const period = z.object({
  id: z.string(),
  ruleId: z.string(),
  seriesId: z.string(),
  /** The period's first episode. */
  from: z.number(),
  fromTime: z.number(),
  /** The first episode after the period. It is absent while the period lasts. */
  to: z.number().optional(),
  toTime: z.number().optional(),
});

export const firingSchema = period.extend({
  /** The rule that raised it, as it then was. */
  rule: writtenRuleSchema,
  version: z.number(),
  /** The id of the event that it shares with the firings it overlaps. Older firings have none. */
  event: z.string().optional(),
  /** The episode of this series at which that event began. */
  began: z.number().optional(),
  /** What had changed in the answers, if its rule reads `answers_changed`. */
  change: z.string().optional(),
  /** The series of the suite whose runs fed it. Open firings that have the same one share an event. */
  suiteSeriesId: z.string().optional(),
  /** The id of the notice that a snooze holds back, to be sent when the snooze is over. */
  withheld: z.string().optional(),
  /** By channel, the id of the latest reminder that went out. A channel may have missed the start. */
  reminded: z.record(z.string(), z.string()).optional(),
  pendingFrom: z.number(),
  /** The episode at which the firing turned critical, if it did. */
  criticalFrom: z.number().optional(),
  criticalTime: z.number().optional(),
  /** The value furthest past the bound. It is absent for a rule with no single bound. */
  peak: z
    .object({
      value: z.number(),
      episode: z.number(),
      threshold: z.number(),
      direction: z.enum(['above', 'below']),
      isScore: z.boolean(),
      isOffScale: z.literal(true).optional(),
    })
    .optional(),
  /** It ended because its rule was disabled, deleted or expired, not because it recovered. */
  stopped: z.literal(true).optional(),
});

/** A period in which a rule was pending, blind or snoozed. Its stored collection is `spells`. */
export const phaseSchema = period.extend({ kind: z.enum(['pending', 'blind', 'snoozed']) });

/** Where one rule stands on one live series. */
export const watchSchema = z.object({
  id: z.string(),
  ruleId: z.string(),
  seriesId: z.string(),
  /** The first episode that it saw. Before that, the series was unwatched. */
  from: z.number(),
  fromTime: z.number(),
  state: ruleStateSchema,
  /** The event whose firing ended in the latest suite run. A later cell of that run may carry it on. */
  ended: z.object({ event: z.string(), suiteRunId: z.string() }).optional(),
  /** The ids of the phases that still last, by kind. */
  spells: z.object({ pending: z.string(), blind: z.string(), snoozed: z.string() }).partial(),
});

export type FiringRecord = z.infer<typeof firingSchema>;
export type PhaseRecord = z.infer<typeof phaseSchema>;
export type WatchRecord = z.infer<typeof watchSchema>;
