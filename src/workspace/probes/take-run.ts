import { usableAnswers, type Run } from '../../core/probes/run';
import type { SampleProgress } from '../../core/probes/sample';
import { settingsProblems, type ProbeSettings } from '../../core/probes/settings';
import type { Progress, Task } from '../../core/task';
import type { Connection } from '../../io/models/connection';
import { sampleMany } from '../../io/models/sampling/sample-many';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import { newId } from '../../io/storage/ids';
import { relateByMeaning, type RelatedRun } from '../changes';
import { batcher } from './batching';
import { withDriftByMeaning } from './drift';
import type { Workspace } from '../workspace';

const UPDATE_EVERY_MS = 60;

/**
 * A run reports the samples that changed, by index, and later the progress of the scoring. Before
 * the meaning model starts, it also reports itself as it is scored so far.
 */
export type SampleChanges = [number, SampleProgress][] | Progress | { unchecked: Run };

/** The model to probe and, for a method that needs an endpoint, the one that compares answers. */
export interface Connections extends Connection {
  scorer?: Connection;
}

/**
 * Samples, scores and compares with the baseline and the usual answers, but stores nothing. Given an `earlier` run, it
 * adds `settings.samples` to that one.
 */
export async function takeRun(
  workspace: Workspace,
  { scorer, ...connection }: Connections,
  settings: ProbeSettings,
  { signal, report }: Task<SampleChanges>,
  earlier?: Run,
): Promise<RelatedRun> {
  const { now, entailer } = workspace;
  const before = earlier?.samples ?? [];
  const [problem] = Object.values(settingsProblems(settings));
  if (problem) throw new Error(problem);
  const updates = batcher<number, SampleProgress>(report, UPDATE_EVERY_MS);
  const taken = await sampleMany(connection, settings, settings.samples, {
    signal,
    onUpdate: (index, progress) => updates.set(before.length + index, progress),
  }).finally(updates.flush);
  const samples = [...before, ...taken];
  const question = { ...settings, answers: usableAnswers(samples) };
  const { endpoint } = connection;
  const run = { ...(earlier ?? { id: newId(), time: now(), endpoint, settings }), samples };
  const onFirstScores = (pairs: Run['pairs']): void => report({ unchecked: { ...run, pairs } });
  const pairs = await scoreAnswers(
    question,
    scorer,
    { signal, report },
    { entailer, onFirstScores },
  );
  signal.throwIfAborted();
  const onModel = (): void => onFirstScores(pairs);
  // A run that grows has had its episode.
  const compare = earlier ? withDriftByMeaning : compareWithPast;
  return compare(workspace, { ...run, pairs }, { signal, report }, onModel);
}

/** Has the meaning model compare a new run with its baseline and with the usual answers. */
export async function compareWithPast(
  workspace: Workspace,
  run: Run,
  task: Task,
  onModel?: () => void,
): Promise<RelatedRun> {
  const scored = await withDriftByMeaning(workspace, run, task, onModel);
  return relateByMeaning(workspace, scored, task, { onModel });
}
