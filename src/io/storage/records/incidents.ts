import { z } from 'zod';

/** All of one series, under its id. */
export const incidentsSchema = z.object({
  id: z.string(),
  incidents: z.array(
    z.object({
      id: z.string(),
      axis: z.enum(['episode', 'time']),
      from: z.number(),
      to: z.number(),
    }),
  ),
});
