/** Turns runs, new or stored, into what the detector takes in. */
import { relateFrom, type Finding, type Observation } from '../../core/change';
import { promptTitle, seriesIdOf } from '../../core/probes/identity';
import { isMostlyUnusable, usableAnswers, type Run } from '../../core/probes/run';
import { samplesOfRun } from '../../core/probes/settings';
import { runBlobSchema } from '../../io/storage/records/runs';
import type { Store } from '../../io/storage/store';

const TITLE_LENGTH = 160;

/** A run with what the meaning model found for its answers and the usual ones. That is not stored. */
export interface RelatedRun extends Run {
  relations?: Finding[];
}

export type Baseline = NonNullable<Observation['baseline']> & { time: number };

/** Leaves out the runs that have been deleted or cannot be read. */
export async function readRuns(store: Store, ids: readonly string[]): Promise<Run[]> {
  const blobs = await store.readBlobs(ids);
  return blobs.flatMap((blob) => runBlobSchema.safeParse(blob).data ?? []);
}

/** Returns the answers of a run's episode. Samples that were added later are no part of it. */
export function answersOf({ samples, settings }: Run): string[] {
  const first = samples.slice(0, samplesOfRun(settings));
  return isMostlyUnusable(first) ? [] : usableAnswers(first);
}

export async function baselineOf(store: Store, seriesId: string): Promise<Baseline | undefined> {
  const pinned = store.get('baselines', seriesId);
  const [run] = pinned ? await readRuns(store, [pinned.runId]) : [];
  return run && { id: run.id, time: run.time, answers: usableAnswers(run.samples) };
}

/** A prompt is known by the id of its own series, in a suite's series too. */
export function observationOf(run: RelatedRun): Observation {
  const { prompt, fields } = run.settings;
  const answers = answersOf(run);
  return {
    key: seriesIdOf(run),
    title: promptTitle(run.settings, TITLE_LENGTH),
    prompt,
    fields,
    answers,
    relate: run.relations && relateFrom(run.relations, answers),
  };
}
