import type { Task } from '../../core/task';
import { DAY_MS } from '../../core/time';
import { KEYS_A_DELETION } from '../../io/storage/backend';
import type { RunRecord } from '../../io/storage/records/runs';
import type { SuiteRunRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';

/** A run has a record, a blob and two places in indexes. */
const RUNS_A_COMMIT = KEYS_A_DELETION / 4;

interface Pruning {
  /** Asked inside each transaction, since the user may cancel or change the limit meanwhile. */
  isWanted: () => boolean;
  report?: Task['report'];
}

type IsEvidence = (seriesId: string, episode: number) => Promise<boolean>;

/** A firing's evidence is the episodes at which it began, peaked and turned critical. */
function evidenceFinder({ history }: Store): IsEvidence {
  const bySeries = new Map<string, Set<number | undefined>>();
  return async (seriesId, episode) => {
    let episodes = bySeries.get(seriesId);
    if (!episodes) {
      bySeries.set(seriesId, (episodes = new Set()));
      for await (const firings of history.batches('firings', 'series', { under: [seriesId] })) {
        for (const { from, peak, criticalFrom } of firings)
          episodes.add(from).add(peak?.episode).add(criticalFrom);
      }
    }
    return episodes.has(episode);
  };
}

async function isSuiteEvidence(
  { models }: SuiteRunRecord,
  isEvidence: IsEvidence,
): Promise<boolean> {
  for (const { place } of models)
    if (place && (await isEvidence(place.seriesId, place.episode))) return true;
  return false;
}

/** Returns the ids of the runs that make up the suite runs which stay. */
async function pruneSuiteRuns(
  store: Store,
  before: number,
  isEvidence: IsEvidence,
  { isWanted }: Pruning,
): Promise<Set<string>> {
  const keptCells = new Set<string>();
  for await (const suiteRuns of store.history.batches('suiteRuns', 'time', {
    to: before,
    limit: RUNS_A_COMMIT,
  })) {
    const doomed: string[] = [];
    for (const suiteRun of suiteRuns) {
      const stays = suiteRun.sample || (await isSuiteEvidence(suiteRun, isEvidence));
      if (!stays) doomed.push(suiteRun.id);
      else for (const id of suiteRun.models.flatMap(({ runIds }) => runIds)) keptCells.add(id);
    }
    await store.transact((draft) => {
      if (isWanted()) for (const id of doomed) draft.remove('suiteRuns', id);
    });
  }
  return keptCells;
}

/** Deletes the runs and suite runs older than `days`, but for baselines, evidence and the sample. */
export function pruneRuns(
  { store, now }: Workspace,
  days: number,
  pruning: Pruning,
): Promise<void> {
  return store.bulk(async () => {
    const before = now() - days * DAY_MS;
    const isEvidence = evidenceFinder(store);
    const keptCells = await pruneSuiteRuns(store, before, isEvidence, pruning);
    const total = await store.history.count('runs', 'time', { to: before });
    let done = 0;
    for await (const runs of store.history.batches('runs', 'time', {
      to: before,
      limit: RUNS_A_COMMIT,
    })) {
      const doomed: RunRecord[] = [];
      for (const run of runs)
        if (!keptCells.has(run.id) && !(await isEvidence(run.seriesId, run.episode)))
          doomed.push(run);
      await store.transact((draft) => {
        if (!pruning.isWanted()) return;
        const pinned = new Set(store.all('baselines').map(({ runId }) => runId));
        for (const { id } of doomed) {
          if (pinned.has(id)) continue;
          draft.remove('runs', id);
          draft.removeBlob(id);
        }
      });
      if (!pruning.isWanted()) return;
      pruning.report?.({ label: 'Deleting', fraction: (done += runs.length) / (total || 1) });
    }
  });
}
