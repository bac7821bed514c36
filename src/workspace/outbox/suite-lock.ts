import type { Workspace } from '../workspace';

const lockOf = (suiteRunId: string): string => `suite-run/${suiteRunId}`;

/**
 * Keeps a suite run's notices from people while `work` runs, so that they are told together. A lock
 * does this because it is let go however the run ends, even if its tab crashes.
 */
export function gatherNotices<T>(
  { tabs }: Workspace,
  suiteRunId: string,
  work: () => Promise<T>,
): Promise<T> {
  return tabs.exclusively(lockOf(suiteRunId), work);
}

/** Finds which of the records' suite runs may still raise more notices. */
export async function findRunsUnderWay(
  { store, tabs }: Workspace,
  records: readonly { suiteRunId?: string }[],
): Promise<Set<string | undefined>> {
  const underWay = new Set<string>();
  for (const id of new Set(records.flatMap(({ suiteRunId }) => suiteRunId ?? []))) {
    // The lock outlasts the run's last commit, after which nothing would prompt another look.
    if ((await tabs.isTaken(lockOf(id))) && !(await store.history.get('suiteRuns', id))?.complete)
      underWay.add(id);
  }
  return underWay;
}
