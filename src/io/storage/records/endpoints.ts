import { z } from 'zod';
import { PRESET_IDS } from '../../../core/probes/presets';

export const endpointSchema = z.object({
  id: z.string(),
  name: z.string(),
  preset: z.enum(PRESET_IDS),
  baseUrl: z.string(),
  model: z.string(),
  extraBody: z.record(z.string(), z.unknown()),
});

export const endpointRecordSchema = endpointSchema.extend({
  createdAt: z.number(),
  /** Whether it was saved with a key or headers, so that their loss at a reload is noticed. */
  usesSecrets: z.boolean(),
});

/** Secrets are stored under the id of their endpoint, in a collection that no export may read. */
export const secretsSchema = z.object({
  id: z.string(),
  origin: z.string(),
  key: z.string(),
  headers: z.record(z.string(), z.string()),
});
