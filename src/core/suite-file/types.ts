import type { Endpoint } from '../probes/endpoint';
import type { Suite } from '../probes/suite';

export const SUITE_FORMAT = 'waver-suite';
export const SUITE_VERSION = 1;

export type SuiteSyntax = 'json' | 'yaml';

/** A model on a server. A file never holds its key. */
export interface FileEndpoint extends Omit<Endpoint, 'id' | 'name'> {
  /** The environment variable from which the command takes the key. */
  keyEnv?: string;
}

export interface FileModel extends FileEndpoint {
  /** No two models of a file have the same name. */
  name: string;
  /** What this model sets in place of the suite's settings. */
  settings: Partial<Suite['settings']>;
}

/** A suite as it travels between workspaces and to the command, with every default filled in. */
export interface SuiteFile extends Pick<Suite, 'name' | 'settings' | 'prompts'> {
  models: FileModel[];
  /** The endpoint that the methods `embedding` and `judge` ask. */
  scorer?: FileEndpoint;
}
