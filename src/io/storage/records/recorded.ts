import { z } from 'zod';
import { OFFLINE_METHOD_IDS } from '../../../core/agreement/methods';
import { runNotesSchema } from '../../../core/formats/cells/run-notes';
import type { RecordedLearning } from '../../../core/formats/scoring/recorded-changes';
import { changeStateSchema } from './changes';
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
    ...runNotesSchema.shape,
    hasNoPrompt: z.literal(true).optional(),
    episode: z.number().int(),
    responses: z.array(z.union([z.string(), replySchema])),
    /** What the episode was scored by. */
    method: z.enum(OFFLINE_METHOD_IDS),
    pairs: pairScoresSchema.optional(),
    /** The last three fields are those of a `NumberedRow`. */
    hasOwnMetric: z.literal(true).optional(),
    followsAcceptance: z.literal(true).optional(),
    change: z.string().optional(),
  });

/** The rows are in the order of their episodes. An episode that came without answers has no row. */
export const recordedBlobSchema = z.array(storedRowSchema);

const waitingSchema = z.array(
  z.object({ key: z.string(), episode: z.number(), answers: z.array(z.string()) }),
);

export const recordedLearningSchema: z.ZodType<RecordedLearning> = changeStateSchema.and(
  z.object({
    waiting: z.object({ early: waitingSchema, late: waitingSchema }),
    told: z.object({ sentence: z.string(), until: z.number() }).optional(),
  }),
);

export type RecordedRecord = z.infer<typeof recordedSchema>;
export type StoredRow = z.infer<typeof storedRowSchema>;
