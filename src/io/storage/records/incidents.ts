import { z } from 'zod';

/** One record holds all the incidents of a series, under the id of the series. */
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
