/**
 * What Waver's own results say beyond any log of answers. It all lies under one key of a row, so
 * that it cannot clash with a column of the user's.
 */
import { z } from 'zod';
import { METHOD_IDS } from '../../agreement/methods';
import { isJsonMap, type Json, type JsonMap } from '../../json';
import { plural } from '../../text';

export const NOTES_KEY = 'waver';
export const NOTES_VERSION = 1;

const SENT_AS_GIVEN = ['tools', 'toolChoice', 'responseFormat', 'extraBody'];

const jsonMap = z.custom<JsonMap>(isJsonMap);
const count = z.number().int().nonnegative();

/** These are the fields of a sample. One without a status is usable. */
const detailsSchema = z.object({
  status: z.enum(['empty', 'refused', 'failed']).optional(),
  error: z.string().optional(),
  /** What had arrived of a reply that is not usable. */
  text: z.string().optional(),
  cutOff: z.boolean().optional(),
  runaway: z.boolean().optional(),
  latencyMs: z.number().nonnegative().optional(),
  tokens: z.object({ prompt: z.number(), completion: z.number(), total: z.number() }).optional(),
  servedModel: z.string().optional(),
  fingerprint: z.string().optional(),
  used: z
    .object({
      temperature: z.number().optional(),
      maxTokens: z.number().optional(),
      seed: z.number().optional(),
      changes: z.array(z.string()),
    })
    .optional(),
});

const originSchema = z.object({
  suite: z.string(),
  /** The rows of one suite run share this id, and the time at which it began. */
  runId: z.string(),
  startedAt: z.number(),
  /** When the row's last sample ended. */
  time: z.number(),
  /** The prompt's position in its suite, from 0, and the number of prompts there. */
  index: count,
  prompts: count,
  /** The model's name on its server. The row's own `model` is the name of its column. */
  model: z.string(),
  baseUrl: z.string(),
  extraBody: z.record(z.string(), z.unknown()),
  settings: z.object({
    system: z.string(),
    samples: z.number(),
    temperature: z.number(),
    maxTokens: z.number(),
    seed: z.number().optional(),
    method: z.enum(METHOD_IDS),
    tools: z.array(jsonMap).optional(),
    toolChoice: z.union([z.string(), jsonMap]).optional(),
    responseFormat: jsonMap.optional(),
  }),
});

export const runNotesSchema = z.object({
  origin: originSchema.optional(),
  /** The wordings take turns among the responses, with the prompt itself first. */
  rewordings: z.array(z.string()).optional(),
  /** There is one for each response, in the same order. */
  details: z.array(detailsSchema).optional(),
});

export type SampleDetails = z.infer<typeof detailsSchema>;
export type RunNotes = z.infer<typeof runNotesSchema>;

export function isRunNotes(value: unknown): value is JsonMap & { version: number } {
  return isJsonMap(value) && typeof value.version === 'number';
}

/** A data frame gives every object the keys of all its like, with null where it had none. */
function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isJsonMap(value)) return value;
  const entries = Object.entries(value).flatMap(([key, inner]): [string, Json][] =>
    inner === null ? [] : [[key, SENT_AS_GIVEN.includes(key) ? inner : withoutNulls(inner)]],
  );
  return Object.fromEntries(entries);
}

/** Returns the notes of a row that has so many responses, or what is wrong with them. */
export function readRunNotes(given: unknown, responses: number): RunNotes | string {
  if (!isRunNotes(given)) return {};
  if (given.version > NOTES_VERSION)
    return `the results are version ${given.version}, from a newer Waver; this one reads version ${NOTES_VERSION}`;
  const { data, error } = runNotesSchema.safeParse(withoutNulls(given));
  if (error) return `${[NOTES_KEY, ...error.issues[0]!.path].join('.')} is not as Waver wrote it`;
  const { length = responses } = data.details ?? {};
  if (length === responses) return data;
  return `${NOTES_KEY}.details describes ${plural(length, 'answer')}, but responses holds ${responses}`;
}
