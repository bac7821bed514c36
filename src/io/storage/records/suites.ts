import { z } from 'zod';

export const suiteSchema = z.object({ id: z.string() });
export const suiteRunSchema = z.object({ id: z.string() });
