/**
 * The meaning model is too slow to work under the store's lock. It compares a run with its baseline
 * beforehand, and the transaction takes that drift if the baseline is still the same.
 */
import { driftFrom, driftOfPool, poolAnswers } from '../../core/probes/assessment';
import { seriesIdOf } from '../../core/probes/identity';
import type { Run } from '../../core/probes/run';
import type { Task } from '../../core/task';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import type { Store } from '../../io/storage/store';
import { readRun } from './history';
import type { Workspace } from '../workspace';

const COMPARING = 'Comparing with the baseline';

/** A stored run stays with the baseline that it had when it ran. */
async function baselineIdOf(store: Store, run: Run): Promise<string | undefined> {
  const isStored = await store.history.get('runs', run.id);
  return isStored ? run.drift?.baselineId : store.get('baselines', seriesIdOf(run))?.runId;
}

/**
 * Returns the run with its drift by meaning, if the model scored the run itself. Only a cancel
 * throws. `onModel` is called before the model is first needed.
 */
export async function withDriftByMeaning(
  { store, entailer }: Workspace,
  given: Run,
  { signal, report }: Task,
  onModel?: () => void,
): Promise<Run> {
  // The answers or their rules may have changed since any drift that the run brings along.
  const run = { ...given, drift: given.drift && { ...given.drift, byMeaning: undefined } };
  if (run.pairs.method !== 'meaning' || run.pairs.problem) return run;
  // A baseline may have been pruned. One that cannot be read is reported when the run is saved.
  const baseline = await baselineIdOf(store, run)
    .then((id) => (id === undefined ? undefined : readRun(store, id)))
    .catch(() => undefined);
  const pool = baseline && poolAnswers(baseline, run);
  if (!pool) return run;
  const pairs = await scoreAnswers(
    { ...pool, method: 'meaning' },
    undefined,
    { signal, report: ({ fraction }) => report({ label: COMPARING, fraction }) },
    { entailer, onFirstScores: onModel },
  );
  signal.throwIfAborted();
  if (pairs.normalized.includes(null)) return run;
  return { ...run, drift: { ...driftOfPool(baseline, run, pairs)!, byMeaning: true } };
}

/** Returns the run's drift from a stored baseline, without calling a model. */
export async function driftAtHand(
  store: Store,
  baselineId: string,
  run: Run,
): Promise<Run['drift']> {
  if (run.drift?.byMeaning && run.drift.baselineId === baselineId) return run.drift;
  return driftFrom(await readRun(store, baselineId), run);
}
