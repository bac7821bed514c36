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
  recent: z.array(answerCounts.extend({ round: z.number() })),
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
