import { z } from 'zod';
import type { Collection } from './records';

/**
 * Raise this, with a migration and a fixture, when a released record or blob changes shape.
 * Format 1 lacks only the packed columns, so it is read as it stands.
 */
export const FORMAT_VERSION = 2;

export const META_KEY = 'meta';
export const RECORD = 'record/';
export const BLOB = 'blob/';
/** Marks a blob that no committed record refers to yet. */
export const STAGED = 'staged/';
/** An unreadable record, moved out of the way of a new one with the same key. */
export const ASIDE = 'aside/';

export const metaSchema = z.object({
  format: z.number().int(),
  revision: z.number().int(),
  /** The record keys that each of the latest commits wrote, so other tabs read only those. */
  recent: z.array(z.array(z.string())),
});
export type Meta = z.infer<typeof metaSchema>;

export function recordKey(collection: Collection, id: string): string {
  return `${RECORD}${collection}/${id}`;
}

export function splitRecordKey(key: string): { collection: string; id: string } {
  const [collection = '', ...id] = key.slice(RECORD.length).split('/');
  return { collection, id: id.join('/') };
}
