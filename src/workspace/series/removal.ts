import type { Draft } from '../../io/storage/draft';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

/** A year of history is too much for one transaction, and monitors must get their turns. */
const RECORDS_A_COMMIT = 2000;
const FEWEST_A_SERIES = 20;

type Removable = 'runs' | 'notices' | 'firings' | 'spells';
const ALERTS: Removable[] = ['notices', 'firings', 'spells'];

/** Drafts the removal of one commit's worth of these series' history. Returns whether that was all. */
async function removeSomeHistory(
  { history }: Store,
  draft: Draft,
  seriesIds: readonly string[],
  collections: readonly Removable[],
): Promise<boolean> {
  const limit = Math.max(FEWEST_A_SERIES, Math.ceil(RECORDS_A_COMMIT / seriesIds.length));
  const removeFrom = async (collection: Removable, seriesId: string): Promise<number> => {
    const lookup = { under: [seriesId], limit };
    if (collection !== 'runs')
      return (await history.removeFound(draft, collection, 'series', lookup)).length;
    const ids = await history.removeFound(draft, collection, 'episode', lookup);
    for (const id of ids) draft.removeBlob(id);
    return ids.length;
  };
  const counts = await Promise.all(
    collections.flatMap((collection) => seriesIds.map((id) => removeFrom(collection, id))),
  );
  return !counts.includes(limit);
}

/** A gap belongs to all the series of a monitor, and stays for those that remain. */
async function removeFromGaps({ history }: Store, draft: Draft, ids: string[]): Promise<void> {
  const found = await Promise.all(ids.map((id) => history.ids('gaps', 'series', { under: [id] })));
  const doomed = new Set(ids);
  for (const gap of await history.getMany('gaps', [...new Set(found.flat())])) {
    const seriesIds = gap.seriesIds.filter((id) => !doomed.has(id));
    if (seriesIds.length > 0) draft.put('gaps', { ...gap, seriesIds });
    else draft.remove('gaps', gap.id);
  }
}

function removeOwned(
  store: Store,
  draft: Draft,
  collection: 'watches' | 'marks' | 'recorded',
  seriesIds: ReadonlySet<string>,
): void {
  for (const { id, seriesId } of store.all(collection)) {
    if (!seriesIds.has(seriesId)) continue;
    draft.remove(collection, id);
    if (collection === 'recorded') draft.removeBlob(id);
  }
}

/** Removes history in as many commits as it takes. `alsoLast` joins the last of them. */
function removeHistory(
  store: Store,
  seriesIds: string[],
  collections: readonly Removable[],
  alsoLast: (draft: Draft) => void | Promise<void>,
): Promise<void> {
  const removeSome = async (draft: Draft): Promise<boolean> => {
    draft.deletionsSuffice = true;
    // A baseline must not outlive its run, which the next run of the series would read.
    if (collections.includes('runs')) for (const id of seriesIds) draft.remove('baselines', id);
    if (!(await removeSomeHistory(store, draft, seriesIds, collections))) return false;
    removeOwned(store, draft, 'watches', new Set(seriesIds));
    removeOwned(store, draft, 'marks', new Set(seriesIds));
    await alsoLast(draft);
    return true;
  };
  return store.bulk(async () => {
    for (let isDone = seriesIds.length === 0; !isDone;) isDone = await store.transact(removeSome);
  });
}

/** Removes all that the rules have stored about these series. */
export function removeAlerts(store: Store, seriesIds: string[]): Promise<void> {
  return removeHistory(store, seriesIds, ALERTS, () => {});
}

/**
 * Removes series with all that hangs on them, and any dataset that this leaves empty. The series go
 * last, so that a removal which is cut short leaves them in sight, to be deleted again.
 */
export function removeSeries(store: Store, seriesIds: string[]): Promise<void> {
  return removeHistory(store, seriesIds, ['runs', ...ALERTS], async (draft) => {
    const ids = new Set(seriesIds);
    const isDoomed = ({ id }: SeriesRecord): boolean => ids.has(id);
    const all = store.all('series');
    const inUse = new Set(all.filter((one) => !isDoomed(one)).map(({ datasetId }) => datasetId));
    for (const { id, chunks, datasetId } of all.filter(isDoomed)) {
      draft.remove('series', id);
      draft.remove('incidents', id);
      for (const chunk of chunks) draft.removeBlob(chunk.id);
      if (!inUse.has(datasetId)) draft.remove('datasets', datasetId);
    }
    removeOwned(store, draft, 'recorded', ids);
    await removeFromGaps(store, draft, seriesIds);
  });
}
