import { z } from 'zod';

/** What a person has said about a rule on a series, or with `test` about the whole series. */
export const markSchema = z.object({
  id: z.string(),
  seriesId: z.string(),
  ruleId: z.string().optional(),
  /** `known` acknowledges that the rule flaps or is blind there. */
  kind: z.enum(['acknowledged', 'addressed', 'known', 'noise', 'test']),
  /** The last episode that they had seen. */
  through: z.number(),
  /** The marks that one item of the inbox received share this, and are restored together. */
  item: z.string().optional(),
});

export type MarkRecord = z.infer<typeof markSchema>;
export type Mark = Omit<MarkRecord, 'id'>;

/** Acknowledged and addressed share an id, so that one replaces the other. */
export function markId({ kind, seriesId, ruleId }: Omit<Mark, 'through'>): string {
  return [kind === 'addressed' ? 'acknowledged' : kind, seriesId, ruleId ?? ''].join('.');
}
