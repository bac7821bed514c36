import type { Run } from '../core/probes/run';
import type { Store } from '../io/storage/store';

export interface RecordedRow {
  /** From 1. */
  episode: number;
  prompt: string;
  responses: string[];
  expected?: string;
}

/** The imported answers behind a series, in its order. */
export function readRecorded(store: Store, seriesId: string): Promise<RecordedRow[]> {
  void [store, seriesId];
  return Promise.resolve([]);
}

/** One row in the shape of a run, for the result screen. */
export function recordedRun(
  store: Store,
  seriesId: string,
  episode: number,
): Promise<Run | undefined> {
  void [store, seriesId, episode];
  return Promise.resolve(undefined);
}
