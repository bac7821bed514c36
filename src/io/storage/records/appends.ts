import { z } from 'zod';
import { learntSchema } from './changes';
import { firingSchema, phaseSchema, watchSchema } from './firings';
import { recordedSchema } from './recorded';
import { seriesSchema } from './series';

/** What one append did to one series, for undoing it. The rest is the blob with the same id. */
export const appendSchema = z.object({
  id: z.string(),
  /** The records of one append share this number, which is higher for a later append. */
  serial: z.number(),
  time: z.number(),
  datasetId: z.string(),
  seriesId: z.string(),
  /** The names of the files. Pasted text has none. */
  files: z.array(z.string()),
  added: z.number(),
  isNewSeries: z.boolean(),
  /** The series' last chunk after the append. With another, the series has changed since. */
  lastChunk: z.string(),
  /** The blobs that a merge replaced, which stay for as long as this record does. */
  keptBlobs: z.array(z.string()),
});

/** Where the live rules stood on a series, and the ids of what they raised from there. */
const liveMarkSchema = z.object({
  watches: z.array(watchSchema),
  firings: z.array(firingSchema),
  spells: z.array(phaseSchema),
  raised: z.record(z.enum(['firings', 'spells', 'notices']), z.array(z.string())),
});

/** A series as it was before an append. It refers to episodes and answers, and copies none. */
export const beforeAppendSchema = z.object({
  series: seriesSchema,
  recorded: z.array(recordedSchema),
  /** It is absent if the append left alone what the series had learnt. */
  learning: z.object({ record: learntSchema.optional(), state: z.unknown() }).optional(),
  /** Whether a change that stood before the append still stood after it. */
  keptChange: z.boolean(),
  live: liveMarkSchema,
  /** How a merge moved the earlier episodes: from each old number on, how far. */
  shifts: z.array(z.tuple([z.number(), z.number()])).optional(),
});

export type AppendRecord = z.infer<typeof appendSchema>;
export type BeforeAppend = z.infer<typeof beforeAppendSchema>;
export type LiveMark = z.infer<typeof liveMarkSchema>;
