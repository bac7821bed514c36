import type { Draft } from '../io/storage/draft';
import type { SeriesRecord } from '../io/storage/records/series';
import type { Store } from '../io/storage/store';

/** Removes series with all that hangs on them, and any dataset that this leaves empty. */
export function removeSeries(store: Store, draft: Draft, doomed: readonly SeriesRecord[]): void {
  const ids = new Set(doomed.map(({ id }) => id));
  for (const series of doomed) {
    draft.remove('series', series.id);
    draft.remove('baselines', series.id);
    draft.remove('incidents', series.id);
    for (const { id } of series.chunks) draft.removeBlob(id);
  }
  for (const collection of ['runs', 'recorded'] as const) {
    for (const { id } of store.all(collection).filter(({ seriesId }) => ids.has(seriesId))) {
      draft.remove(collection, id);
      draft.removeBlob(id);
    }
  }
  for (const collection of ['watches', 'firings', 'spells', 'notices', 'marks'] as const) {
    for (const { id, seriesId } of store.all(collection))
      if (ids.has(seriesId)) draft.remove(collection, id);
  }
  const survivors = store.all('series').filter(({ id }) => !ids.has(id));
  const inUse = new Set(survivors.map(({ datasetId }) => datasetId));
  for (const { datasetId } of doomed) {
    if (!inUse.has(datasetId)) draft.remove('datasets', datasetId);
  }
}
