import { z } from 'zod';
import { METHOD_IDS } from '../../../core/agreement/methods';
import { isJsonMap, type JsonMap } from '../../../core/json';
import type { ChatMessage } from '../../../core/probes/request';
import type { Run } from '../../../core/probes/run';
import { WORDING_VERDICTS } from '../../../core/probes/wordings';
import { endpointSchema } from './endpoints';
import { pairSharesShape } from './series';

const method = z.enum(METHOD_IDS);

/** A row of the history. The run itself is the blob with the same id. */
export const runRecordSchema = z.object({
  id: z.string(),
  seriesId: z.string(),
  /** The number of the run's episode, from 1. */
  episode: z.number().int(),
  time: z.number(),
  endpointName: z.string(),
  model: z.string(),
  /** What tells the run's column of a suite from its plain endpoint. */
  variant: z.string().optional(),
  method,
  promptStart: z.string(),
  /** The start of each of the first few distinct answers. */
  answerStarts: z.array(z.string()),
  samples: z.number(),
  usable: z.number(),
  /** The CI is absent at a fault. */
  ci: z.number().optional(),
  ...pairSharesShape,
  correct: z.number().optional(),
  drift: z.number().optional(),
  /** Whether most pairs with the baseline's answers were compared by wording alone. */
  driftByWording: z.boolean().optional(),
  /** Whether the wording moves the answer. It is absent if the prompt has no rewordings. */
  wording: z.enum(WORDING_VERDICTS).optional(),
  ghostStreak: z.number().optional(),
  /** Each distinct value that the server gave, sorted and joined. */
  servedModel: z.string().optional(),
  fingerprint: z.string().optional(),
  /** How those two differ from the series' runs before, in words. */
  servedChange: z.string().optional(),
});

export type RunRecord = z.infer<typeof runRecordSchema>;

const jsonMap = z.custom<JsonMap>(isJsonMap);
export const toolCallsSchema = z.array(z.object({ name: z.string(), arguments: z.string() }));

const sampleSchema = z.object({
  status: z.enum(['usable', 'empty', 'refused', 'failed']),
  text: z.string(),
  reasoning: z.string(),
  toolCalls: toolCallsSchema.optional(),
  cutOff: z.boolean(),
  runaway: z.boolean().optional(),
  error: z.string().optional(),
  servedModel: z.string().optional(),
  fingerprint: z.string().optional(),
  replyId: z.string().optional(),
  latencyMs: z.number(),
  tokens: z.object({ prompt: z.number(), completion: z.number(), total: z.number() }).optional(),
  used: z.object({
    temperature: z.number().optional(),
    maxTokens: z.number().optional(),
    seed: z.number().optional(),
    changes: z.array(z.string()),
  }),
});

export const probeSettingsSchema = z.object({
  prompt: z.string(),
  rewordings: z.array(z.string()).optional(),
  system: z.string(),
  samples: z.number(),
  temperature: z.number(),
  maxTokens: z.number(),
  seed: z.number().optional(),
  method,
  messages: z
    .array(
      z.custom<ChatMessage>((message) => isJsonMap(message) && typeof message.role === 'string'),
    )
    .optional(),
  tools: z.array(jsonMap).optional(),
  toolChoice: z.union([z.string(), jsonMap]).optional(),
  responseFormat: jsonMap.optional(),
  expected: z.union([z.string(), z.array(z.string()), jsonMap]).optional(),
  fields: z.record(z.string(), z.union([z.enum(['ignore', 'compare']), z.number()])).optional(),
  scorer: z.object({ endpointId: z.string(), model: z.string() }).optional(),
});

const indexes = z.array(z.number().int());

export const pairScoresSchema = z.object({
  method,
  normalized: z.array(z.number().nullable()),
  unassessed: indexes.optional(),
  conflicts: indexes.optional(),
  claims: z
    .array(z.object({ text: z.string(), answers: indexes, conflictsWith: indexes }))
    .optional(),
  limit: z.string().optional(),
  byWording: z.number().optional(),
  problem: z.string().optional(),
});

export const runBlobSchema: z.ZodType<Run> = z.object({
  id: z.string(),
  time: z.number(),
  endpoint: endpointSchema,
  settings: probeSettingsSchema,
  variant: z.string().optional(),
  twin: z.number().int().optional(),
  samples: z.array(sampleSchema),
  pairs: pairScoresSchema,
  drift: z
    .object({
      value: z.number(),
      p: z.number(),
      departed: z.number(),
      unassessed: z.number().optional(),
      atMost: z.number().optional(),
      byMeaning: z.boolean().optional(),
      baselineId: z.string(),
    })
    .optional(),
});

/** A baseline is stored under the id of its series. */
export const baselineSchema = z.object({
  id: z.string(),
  runId: z.string(),
  /** The series that holds the run, if the baseline was carried over from it. */
  from: z.string().optional(),
});

/** How long runs are kept. Without this record they are kept for ever. */
export const retentionSchema = z.object({
  id: z.literal('settings'),
  days: z.number().int().positive(),
  /** When the older runs were last deleted. */
  prunedAt: z.number().optional(),
});
