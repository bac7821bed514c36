import { z } from 'zod';
import { FIELD_NAMES } from '../../../core/episodes/fields';

export const datasetSchema = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.enum(['import', 'probe']),
  createdAt: z.number(),
  /** Part of the sample workspace, and removed with it. */
  sample: z.boolean().optional(),
  /** Made-up values, which every screen labels as such. */
  synthetic: z.boolean().optional(),
});

/** The shares of pairs that qualify a stored CI. */
export const pairSharesShape = {
  unassessed: z.number().optional(),
  conflict: z.number().optional(),
};

/** The manifest of a series. Its values are in blobs, one a chunk, which never change. */
export const seriesSchema = z.object({
  id: z.string(),
  datasetId: z.string(),
  name: z.string(),
  /** What imported files have called the series. They find it by these, whatever it is named. */
  namesInFiles: z.array(z.string()).optional(),
  /** The series' place in its dataset. */
  position: z.number(),
  length: z.number(),
  chunks: z.array(z.object({ id: z.string(), length: z.number() })),
  columns: z.array(z.string()),
  /** Each imported metric whose cells had a unit, with the unit in which it is kept. */
  units: z.array(z.tuple([z.string(), z.string()])).optional(),
  /** The fields that Waver computed rather than read. */
  computed: z.array(z.enum(FIELD_NAMES)),
  /** The first and last time, if every episode has one. */
  times: z.object({ first: z.number(), last: z.number() }).optional(),
  /** How many episodes came without a time, and were given one so that there is a time axis. */
  filledTimes: z.number().optional(),
  /** Whether imported answers are kept for any of its episodes. */
  hasAnswers: z.literal(true).optional(),
  /** An imported series' episodes are live after this many. */
  watchedFrom: z.number().optional(),
  /** A probed series is live unless it has only been run by hand, or its user stopped watching it. */
  replayed: z.enum(['by-default', 'by-choice']).optional(),
  /** What the next episode of a probed series goes on from. It may lie far back in the chunks. */
  carry: z.object({ ema: z.number().optional(), ghostStreak: z.number() }).optional(),
  /** The served model and fingerprint that the series' runs last reported, and the earlier ones. */
  served: z
    .object({
      servedModel: z.string(),
      fingerprint: z.string(),
      seen: z
        .object({ servedModel: z.array(z.string()), fingerprint: z.array(z.string()) })
        .partial(),
      mixesModels: z.boolean(),
    })
    .partial()
    .optional(),
  /** What has changed, while `answers_changed` is 1. `since` is the first changed episode. */
  change: z.object({ since: z.number(), sentence: z.string() }).optional(),
  /** The last episode, so that lists need no chunk. */
  latest: z.object({
    ci: z.number().optional(),
    ...pairSharesShape,
    fault: z.boolean(),
    ghost: z.boolean(),
    suspect: z.boolean().optional(),
  }),
});

export type DatasetRecord = z.infer<typeof datasetSchema>;
export type SeriesRecord = z.infer<typeof seriesSchema>;
