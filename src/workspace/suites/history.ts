import { KEYS_A_DELETION } from '../../io/storage/backend';
import type { SuiteRunRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';

const RUNS_LISTED = 50;
const REMOVED_A_COMMIT = KEYS_A_DELETION / 4;

/**
 * A suite's latest runs and, if the one on screen is among its runs, those that led up to that one.
 * They come newest first. Choosing the oldest therefore lists older ones still.
 */
export async function findSuiteRuns(
  { history }: Store,
  suiteId: string,
  shown?: SuiteRunRecord,
): Promise<SuiteRunRecord[]> {
  const lookup = { under: [suiteId], backwards: true, limit: RUNS_LISTED };
  const runs = await history.find('suiteRuns', 'suite', lookup);
  if (shown?.suiteId === suiteId)
    runs.push(shown, ...(await history.find('suiteRuns', 'suite', { ...lookup, to: shown.time })));
  return [...new Map(runs.map((run) => [run.id, run])).values()];
}

/** The suite run behind an episode. It is the newest, since a deleted series numbers from 1 again. */
export async function findSuiteRunAt(
  { history }: Store,
  seriesId: string,
  episode: number,
): Promise<SuiteRunRecord | undefined> {
  return (await history.find('suiteRuns', 'episode', { under: [seriesId, episode] })).at(-1);
}

/** Removes a suite and its grids. Its cells stay in the history, and its series under Episodes. */
export function removeSuite(store: Store, suiteId: string): Promise<void> {
  const lookup = { under: [suiteId], limit: REMOVED_A_COMMIT };
  return store.bulk(async () => {
    for (let isDone = false; !isDone;) {
      isDone = await store.transact(async (draft) => {
        const ids = await store.history.removeFound(draft, 'suiteRuns', 'suite', lookup);
        if (ids.length < REMOVED_A_COMMIT) draft.remove('suites', suiteId);
        return ids.length < REMOVED_A_COMMIT;
      });
    }
  });
}
