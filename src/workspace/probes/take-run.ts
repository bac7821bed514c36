import { usableAnswers, type Run } from '../../core/probes/run';
import type { Sample, SampleProgress } from '../../core/probes/sample';
import { settingsProblems, type ProbeSettings } from '../../core/probes/settings';
import type { Progress, Task } from '../../core/task';
import type { Connection } from '../../io/models/connection';
import { sampleMany } from '../../io/models/sample-many';
import { scoreAnswers } from '../../io/models/score-answers';
import { newId } from '../../io/storage/ids';
import { batcher } from './batching';
import type { Workspace } from '../workspace';

const UPDATE_EVERY_MS = 60;

/**
 * A run reports the samples that changed, by index, and later the progress of the scoring. Before
 * the meaning model starts, it also reports itself as `answer` scores it.
 */
export type SampleChanges = [number, SampleProgress][] | Progress | { unchecked: Run };

/** The model to probe and, for a method that needs an endpoint, the one that compares answers. */
export interface Connections extends Connection {
  scorer?: Connection;
}

/** Samples and scores, but stores nothing. New samples follow any `earlier` ones. */
export async function takeRun(
  { now, entailer }: Workspace,
  { scorer, ...connection }: Connections,
  settings: ProbeSettings,
  { signal, report }: Task<SampleChanges>,
  earlier: readonly Sample[] = [],
): Promise<Run> {
  const [problem] = Object.values(settingsProblems(settings));
  if (problem) throw new Error(problem);
  const updates = batcher<number, SampleProgress>(report, UPDATE_EVERY_MS);
  const taken = await sampleMany(connection, settings, settings.samples, {
    signal,
    onUpdate: (index, progress) => updates.set(earlier.length + index, progress),
  }).finally(updates.flush);
  const samples = [...earlier, ...taken];
  const question = { ...settings, answers: usableAnswers(samples) };
  const run = { id: newId(), time: now(), endpoint: connection.endpoint, settings, samples };
  const onFirstScores = (pairs: Run['pairs']): void => report({ unchecked: { ...run, pairs } });
  const pairs = await scoreAnswers(
    question,
    scorer,
    { signal, report },
    { entailer, onFirstScores },
  );
  signal.throwIfAborted();
  return { ...run, pairs };
}
