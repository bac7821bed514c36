/** Finding stored runs. None is kept in memory: each question is one look-up in an index. */
import type { Run } from '../../core/probes/run';
import { runBlobSchema, type RunRecord } from '../../io/storage/records/runs';
import type { Store } from '../../io/storage/store';
import { pageStart, type Page, type PageRequest } from '../../core/paging';

export async function readRun(store: Store, id: string): Promise<Run> {
  const [blob] = await store.readBlobs([id]);
  const run = runBlobSchema.safeParse(blob).data;
  if (!run) throw new Error('This run cannot be read from storage. It was left as it is.');
  return run;
}

export async function findRun(
  { history }: Store,
  seriesId: string,
  episode: number,
): Promise<RunRecord | undefined> {
  return (await history.find('runs', 'episode', { under: [seriesId, episode] }))[0];
}

/** A page of all runs, newest first. */
export async function readRunPage(store: Store, page: PageRequest): Promise<Page<RunRecord>> {
  const total = await store.countRuns();
  const offset = pageStart(total, page);
  const limit = Math.min(page.size, total - offset);
  const older = total - offset - limit;
  // Skipping takes time by the run, so a late page is counted from the other end.
  const backwards = offset <= older;
  const lookup = { backwards, skip: backwards ? offset : older, limit };
  const rows = limit > 0 ? await store.history.find('runs', 'time', lookup) : [];
  return { rows: backwards ? rows : rows.reverse(), offset, total };
}

/** The episodes at which the server named another model or fingerprint than before. */
export function findServedChanges({ history }: Store, seriesId: string): Promise<number[]> {
  return history.numbers('runs', 'servedChange', [seriesId]);
}
