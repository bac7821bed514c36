import type { Draft } from '../../io/storage/draft';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

/** All that the rules and monitors have stored about these series. */
export function removeAlerts(store: Store, draft: Draft, ids: ReadonlySet<string>): void {
  for (const collection of ['watches', 'firings', 'spells', 'notices', 'marks'] as const) {
    for (const { id, seriesId } of store.all(collection))
      if (ids.has(seriesId)) draft.remove(collection, id);
  }
  for (const gap of store.all('gaps')) {
    const seriesIds = gap.seriesIds.filter((id) => !ids.has(id));
    if (seriesIds.length === gap.seriesIds.length) continue;
    if (seriesIds.length > 0) draft.put('gaps', { ...gap, seriesIds });
    else draft.remove('gaps', gap.id);
  }
}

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
  removeAlerts(store, draft, ids);
  const survivors = store.all('series').filter(({ id }) => !ids.has(id));
  const inUse = new Set(survivors.map(({ datasetId }) => datasetId));
  for (const { datasetId } of doomed) {
    if (!inUse.has(datasetId)) draft.remove('datasets', datasetId);
  }
}
