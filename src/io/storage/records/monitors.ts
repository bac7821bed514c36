import { z } from 'zod';
import { GAP_CAUSES, HOLDS, type Schedule } from '../../../core/probes/schedule';
import { probeSettingsSchema } from './runs';

const scheduleSchema: z.ZodType<Schedule> = z.object({
  everyMs: z.number().positive(),
  dailyCap: z.number(),
  dueAt: z.number(),
  spent: z.object({ day: z.number(), requests: z.number() }),
  hold: z.enum(HOLDS).optional(),
  accountedTo: z.number(),
  runningSince: z.number().optional(),
  asked: z.boolean().optional(),
});

export const monitorSchema = z.object({
  id: z.string(),
  createdAt: z.number(),
  subject: z.union([
    z.object({ settings: probeSettingsSchema }),
    // The name is shown once the suite has been deleted.
    z.object({ suiteId: z.string(), name: z.string() }),
  ]),
  /** A probe has one. */
  endpointIds: z.array(z.string()).min(1),
  /** The series that it feeds: one an endpoint, and after those a suite's prompts'. */
  seriesIds: z.array(z.string()),
  schedule: scheduleSchema,
  last: z
    .object({
      time: z.number(),
      /** Of a run, or of a suite run. Absent if none was stored. */
      id: z.string().optional(),
      /** Of a suite's least stable prompt. Absent at any fault. */
      ci: z.number().optional(),
      ghostStreak: z.number().optional(),
      error: z.string().optional(),
    })
    .optional(),
});

/** A time in which a monitor should have run and did not. It outlives the monitor. */
export const gapSchema = z.object({
  id: z.string(),
  seriesIds: z.array(z.string()),
  from: z.number(),
  to: z.number(),
  cause: z.enum(GAP_CAUSES),
});

export type MonitorRecord = z.infer<typeof monitorSchema>;
