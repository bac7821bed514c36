import { z } from 'zod';
import { OFFLINE_METHOD_IDS } from '../../../core/agreement/methods';
import { pairScoresSchema, probeSettingsSchema, toolCallsSchema } from './runs';

/** Imported answers of episodes `first` to `last`, from 1. They are the blob with the same id. */
export const recordedSchema = z.object({
  id: z.string(),
  seriesId: z.string(),
  first: z.number().int(),
  last: z.number().int(),
});

const replySchema = z.object({
  text: z.string(),
  toolCalls: toolCallsSchema.optional(),
  refusal: z.string().optional(),
});

const storedRowSchema = probeSettingsSchema
  .pick({ prompt: true, messages: true, expected: true, fields: true })
  .extend({
    episode: z.number().int(),
    responses: z.array(z.union([z.string(), replySchema])),
    /** What the episode was scored by. */
    method: z.enum(OFFLINE_METHOD_IDS),
    pairs: pairScoresSchema.optional(),
  });

/** The rows are in the order of their episodes. An episode that came without answers has no row. */
export const recordedBlobSchema = z.array(storedRowSchema);

export type RecordedRecord = z.infer<typeof recordedSchema>;
export type StoredRow = z.infer<typeof storedRowSchema>;
