import { z } from 'zod';

export const recordedSchema = z.object({ id: z.string(), seriesId: z.string() });
