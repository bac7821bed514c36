import { z } from 'zod';
import type { CanaryFault, CanaryState } from '../../../core/canary';

const reading = z.record(z.string(), z.number());

export interface StoredCanary extends CanaryState {
  /** Why the latest round could not be judged. */
  fault?: CanaryFault;
}

/** What a canary has learnt of its endpoint. */
export const canarySchema: z.ZodType<StoredCanary> = z.object({
  usual: z.array(z.object({ readings: z.array(reading), noise: z.number() })),
  needed: z.number(),
  streak: z.array(
    z.object({ episode: z.number(), readings: z.array(reading.nullable()), chance: z.number() }),
  ),
  strays: z.number().optional(),
  change: z.object({ since: z.number(), distance: z.number(), usualRounds: z.number() }).optional(),
  fault: z.enum(['down', 'no-logprobs']).optional(),
});
