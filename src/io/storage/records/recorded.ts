import { z } from 'zod';
import { LOCAL_METHOD_IDS } from '../../../core/agreement/methods';

/** Imported answers of episodes `first` to `last`, from 1. They are the blob with the same id. */
export const recordedSchema = z.object({
  id: z.string(),
  seriesId: z.string(),
  first: z.number().int(),
  last: z.number().int(),
});

const storedRowSchema = z.object({
  episode: z.number().int(),
  prompt: z.string(),
  responses: z.array(z.string()),
  expected: z.string().optional(),
  /** What the episode was scored by. */
  method: z.enum(LOCAL_METHOD_IDS),
});

/** The rows are in the order of their episodes. An episode that came without answers has no row. */
export const recordedBlobSchema = z.array(storedRowSchema);

export type RecordedRecord = z.infer<typeof recordedSchema>;
export type StoredRow = z.infer<typeof storedRowSchema>;
