import { z } from 'zod';
import { GAP_CAUSES, HOLDS, type Schedule } from '../../../core/probes/schedule';
import { probeSettingsSchema } from './runs';
import { pairSharesShape } from './series';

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
    z.object({
      suiteId: z.string(),
      /** The name is shown once the suite has been deleted. */
      name: z.string(),
      /** Whether it asks the suite's columns, once there are any, instead of its own endpoints. */
      followsColumns: z.boolean().optional(),
    }),
    z.object({ canary: z.literal(true) }),
  ]),
  /** A single probe has one endpoint. A suite has one for each column, so one may recur. */
  endpointIds: z.array(z.string()).min(1),
  /** The series that it feeds: first one for each of `endpointIds`, then those of a suite's prompts. */
  seriesIds: z.array(z.string()),
  schedule: scheduleSchema,
  last: z
    .object({
      time: z.number(),
      /** The id of the run or suite run, or of a canary's series. It is absent if none was stored. */
      id: z.string().optional(),
      /** The CI of the run, or of a suite's least stable prompt. It is absent at any fault. */
      ci: z.number().optional(),
      ...pairSharesShape,
      ghostStreak: z.number().optional(),
      error: z.string().optional(),
      /** When the first of the runs ended that, like this one, stored nothing. */
      failingSince: z.number().optional(),
    })
    .optional(),
});

/**
 * A monitor runs on schedule only while it has a permit, stored under its id. Pausing deletes the
 * permit, which works even on a full disk, where the monitor's own record cannot be rewritten.
 */
export const permitSchema = z.object({ id: z.string() });

/** A time in which a monitor should have run and did not. It outlives the monitor. */
export const gapSchema = z.object({
  id: z.string(),
  seriesIds: z.array(z.string()),
  from: z.number(),
  to: z.number(),
  cause: z.enum(GAP_CAUSES),
  /** A full disk was the cause. It is a field of its own, as version 1 of the backup fixes the causes. */
  full: z.literal(true).optional(),
});

export type MonitorRecord = z.infer<typeof monitorSchema>;
