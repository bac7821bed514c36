import { z } from 'zod';

export const checkSchema = z.object({
  id: z.literal('settings'),
  ci_threshold: z.number().min(0).max(1),
  ema_threshold: z.number().min(0).max(1),
  al_threshold: z.number().int().min(0).max(4),
  ghost_alert: z.boolean(),
  fault_alert: z.boolean(),
});
