/** The keys of the store. docs/development/architecture.md has them as a table. */
import { z } from 'zod';
import type { Collection } from './records';

/** Raise this, with a step in `migrations/migrate.ts` and a fixture, when what is stored changes shape. */
export const FORMAT_VERSION = 3;

export const META_KEY = 'meta';
export const LOG_KEY = 'log';
/** A restore writes a whole workspace into a new folder under this prefix. */
export const RESTORED = 'restored/';
/** Marks a folder that a restore has not finished. */
export const UNFINISHED = 'unfinished/';

export const RECORD = 'record/';
export const INDEX = 'index/';
export const BLOB = 'blob/';
/** Marks a blob that no committed record refers to yet. */
export const STAGED = 'staged/';
/** Holds an unreadable record that was moved out of the way of a new one with the same key. */
export const ASIDE = 'aside/';
/** The prefixes of everything in a workspace's folder. */
export const WORKSPACE_PREFIXES = [RECORD, INDEX, BLOB, STAGED, ASIDE];

export const metaSchema = z.object({
  format: z.number().int(),
  /** The prefix of the workspace's keys. It is empty until the first restore. */
  folder: z.string().default(''),
});
export type Meta = z.infer<typeof metaSchema>;

/**
 * Every commit rewrites the log, which is how other tabs learn of it. A full disk takes deletions
 * only, so a commit there deletes the log instead, and a tab that finds none reads its records anew.
 */
export const logSchema = z.object({
  /** A log that was deleted and begun again has another id. */
  id: z.string(),
  revision: z.number().int(),
  /** The record keys that each of the latest commits wrote, so other tabs read only those. */
  recent: z.array(z.array(z.string())),
  /** The number of stored runs, since counting them takes time. It is absent until counted. */
  runs: z.number().int().optional(),
});
export type CommitLog = z.infer<typeof logSchema>;

export function recordKey(collection: Collection, id = ''): string {
  return `${RECORD}${collection}/${id}`;
}

export function splitRecordKey(key: string): { collection: string; id: string } {
  const [collection = '', ...id] = key.slice(RECORD.length).split('/');
  return { collection, id: id.join('/') };
}
