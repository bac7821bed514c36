import { z } from 'zod';
import type { ChangeState } from '../../../core/change';

const answerCounts = z.object({ total: z.number(), counts: z.record(z.string(), z.number()) });

const promptHistory = z.object({
  key: z.string(),
  title: z.string(),
  rules: z.string(),
  baselineId: z.string().optional(),
  groups: z.array(
    z.object({
      id: z.string(),
      text: z.string(),
      label: z.string(),
      matches: z.number(),
      doubted: z.number(),
      doubts: z.array(z.string()),
    }),
  ),
  usual: answerCounts.extend({ runs: z.number() }),
  recent: z.array(answerCounts.extend({ round: z.number(), episode: z.number() })),
  byMeaning: z.array(answerCounts.extend({ episode: z.number() })).optional(),
  clumping: z
    .object({ pairs: z.number(), within: z.number(), across: z.number(), answers: z.number() })
    .optional(),
  lastRound: z.number(),
  lastEpisode: z.number(),
  isUnassessed: z.boolean().optional(),
  changedSince: z.number().optional(),
});

/** What change detection has learnt of one series. */
export const changeStateSchema: z.ZodType<ChangeState> = z.object({
  rounds: z.array(z.object({ number: z.number(), firstEpisode: z.number() })),
  prompts: z.array(promptHistory),
});

/** Says that a series has learnt something, under its id. What it has learnt is a blob. */
export const learntSchema = z.object({
  id: z.string(),
  /** Whether the blob is a `ChangeState`, or the state of another detector, such as a canary's. */
  kind: z.enum(['answers', 'other']),
  /** Whether the user has accepted a change since the series' last episode. */
  isAccepted: z.boolean().optional(),
  /** How many pinned baselines that acceptance moved to the latest run. */
  movedBaselines: z.number().optional(),
  /** The episode at which the blob was last found to be unreadable, and was begun again. */
  lostAt: z.number().optional(),
  /** A change whose evidence was lost with the blob. It stands until the user accepts it. */
  heldChange: z.object({ since: z.number(), sentence: z.string() }).optional(),
});

export type LearntRecord = z.infer<typeof learntSchema>;

export function learntBlobId(seriesId: string): string {
  return `learnt-${seriesId}`;
}
