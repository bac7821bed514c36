import { z } from 'zod';
import { probeSettingsSchema } from './runs';

const sharedSchema = probeSettingsSchema.omit({
  prompt: true,
  rewordings: true,
  expected: true,
  messages: true,
});

const columnSchema = z.object({
  id: z.string(),
  name: z.string().optional(),
  importedLabel: z.string().optional(),
  endpointId: z.string(),
  model: z.string().optional(),
  settings: sharedSchema.partial().optional(),
});

export const suiteSchema = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.number(),
  prompts: z.array(
    probeSettingsSchema.pick({
      prompt: true,
      rewordings: true,
      messages: true,
      tools: true,
      toolChoice: true,
      responseFormat: true,
      expected: true,
      fields: true,
    }),
  ),
  settings: sharedSchema,
  columns: z.array(columnSchema).optional(),
  copies: z
    .array(z.object({ columnId: z.string(), asks: z.string(), number: z.number().int() }))
    .optional(),
  /** The variables in which an imported file said that the keys are. Each holds for one origin. */
  keyEnvs: z
    .array(z.object({ endpointId: z.string(), origin: z.string(), name: z.string() }))
    .optional(),
  /** Part of the sample workspace, and removed with it. */
  sample: z.boolean().optional(),
});

/** Which stored runs make up one grid. It outlives them, and later edits of its suite. */
export const suiteRunSchema = z.object({
  id: z.string(),
  suiteId: z.string(),
  /** When it began. */
  time: z.number(),
  complete: z.boolean(),
  promptStarts: z.array(z.string()),
  /** The ids of the runs with unassessed pairs. Only earlier releases read it, and they require it. */
  byWording: z.array(z.string()),
  models: z.array(
    z.object({
      endpointId: z.string(),
      /** The column's id. Earlier releases stored none, and it is then the endpoint's. */
      columnId: z.string().optional(),
      label: z.string(),
      /** What stopped the column, with its fix. */
      error: z.string().optional(),
      /** Whether that was a rejected or missing key. */
      needsKey: z.boolean().optional(),
      /** The scorer's endpoint, if the error is that one's. */
      scorerId: z.string().optional(),
      /**
       * The runs in the order of the prompts. The list is shorter if the column stopped early, and a
       * prompt that was still being asked, or never was, has an empty id.
       */
      runIds: z.array(z.string()),
      /** The episode that it added to the suite's series. */
      place: z.object({ seriesId: z.string(), episode: z.number().int() }).optional(),
    }),
  ),
  sample: z.boolean().optional(),
});

export type SuiteRecord = z.infer<typeof suiteSchema>;
export type SuiteRunRecord = z.infer<typeof suiteRunSchema>;
