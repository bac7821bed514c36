import { KEYS_A_DELETION } from '../../io/storage/backend';
import type { Draft } from '../../io/storage/draft';
import type { AppendRecord } from '../../io/storage/records/appends';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { removeLearnt } from '../changes';

/** A record of history comes with about three more keys: its blob and its places in indexes. */
const RECORDS_A_COMMIT = KEYS_A_DELETION / 4;

type Removable = 'runs' | 'notices' | 'firings' | 'spells';
const REMOVABLE: Removable[] = ['runs', 'notices', 'firings', 'spells'];

/** The records of one kind that one series has. */
interface Pile {
  collection: Removable;
  seriesId: string;
}

async function findPiles({ history }: Store, seriesIds: readonly string[]): Promise<Pile[]> {
  const ifAny = async (collection: Removable, seriesId: string): Promise<Pile[]> => {
    const lookup = { under: [seriesId], limit: 1 };
    const ids = await (collection === 'runs'
      ? history.ids(collection, 'episode', lookup)
      : history.ids(collection, 'series', lookup));
    return ids.map(() => ({ collection, seriesId }));
  };
  const looks = seriesIds.flatMap((id) => REMOVABLE.map((collection) => ifAny(collection, id)));
  return (await Promise.all(looks)).flat();
}

/** Drafts the removal of one commit's worth of records, and returns the piles that may hold more. */
async function removeFromPiles({ history }: Store, draft: Draft, piles: Pile[]): Promise<Pile[]> {
  let limit = RECORDS_A_COMMIT;
  for (const [index, { collection, seriesId }] of piles.entries()) {
    const lookup = { under: [seriesId], limit };
    const ids = await (collection === 'runs'
      ? history.removeFound(draft, collection, 'episode', lookup)
      : history.removeFound(draft, collection, 'series', lookup));
    if (collection === 'runs') for (const id of ids) draft.removeBlob(id);
    if ((limit -= ids.length) === 0) return piles.slice(index);
  }
  return [];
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

function removeBaselines(store: Store, draft: Draft, seriesIds: ReadonlySet<string>): void {
  for (const id of seriesIds) draft.remove('baselines', id);
  for (const { id, from } of store.all('baselines'))
    if (from && seriesIds.has(from)) draft.remove('baselines', id);
}

/** Removes history in as many commits as it takes. `alsoLast` joins the last of them. */
function removeHistory(
  store: Store,
  seriesIds: string[],
  alsoLast: (draft: Draft) => void | Promise<void>,
): Promise<void> {
  let left: Pile[] = [];
  const removeSome = async (draft: Draft): Promise<boolean> => {
    draft.deletionsSuffice = true;
    // A baseline must not outlive its run, which the next run of the series would read.
    removeBaselines(store, draft, new Set(seriesIds));
    // A monitor may add records between two commits, so only one that has looked afresh can be the last.
    const looksAfresh = left.length === 0;
    if (looksAfresh) left = await findPiles(store, seriesIds);
    left = await removeFromPiles(store, draft, left);
    if (!looksAfresh || left.length > 0) return false;
    await alsoLast(draft);
    return true;
  };
  return store.bulk(async () => {
    for (let isDone = seriesIds.length === 0; !isDone;) isDone = await store.transact(removeSome);
  });
}

/** Drops what an undo would need, so the append can no longer be undone in that series. */
export function forgetAppend(draft: Draft, { id, keptBlobs }: AppendRecord): void {
  draft.remove('appends', id);
  for (const blob of [id, ...keptBlobs]) draft.removeBlob(blob);
}

/** Drafts the removal of series that have no history left, and of any dataset that this leaves empty. */
export async function dropSeries(store: Store, draft: Draft, seriesIds: string[]): Promise<void> {
  const ids = new Set(seriesIds);
  const isDoomed = ({ id }: SeriesRecord): boolean => ids.has(id);
  const all = store.all('series');
  const inUse = new Set(all.filter((one) => !isDoomed(one)).map(({ datasetId }) => datasetId));
  for (const { id, chunks, datasetId } of all.filter(isDoomed)) {
    draft.remove('series', id);
    draft.remove('incidents', id);
    removeLearnt(draft, id);
    for (const chunk of chunks) draft.removeBlob(chunk.id);
    if (!inUse.has(datasetId)) draft.remove('datasets', datasetId);
  }
  for (const collection of ['watches', 'marks', 'recorded'] as const)
    removeOwned(store, draft, collection, ids);
  for (const record of store.all('appends'))
    if (ids.has(record.seriesId)) forgetAppend(draft, record);
  await removeFromGaps(store, draft, seriesIds);
}

/**
 * Removes series with all that hangs on them. The series go last, so that a removal which is cut
 * short leaves them in sight, to be deleted again.
 */
export function removeSeries(store: Store, seriesIds: string[]): Promise<void> {
  return removeHistory(store, seriesIds, (draft) => dropSeries(store, draft, seriesIds));
}
