import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

/** Whether the rules judge its new episodes. */
export function isLive(store: Store, { watchedFrom, datasetId }: SeriesRecord): boolean {
  return watchedFrom !== undefined || store.get('datasets', datasetId)?.origin === 'probe';
}

/** A prompt gives each model a series of the same name, so the label of a probed series adds the model. */
export function labelOf(store: Store, { name, datasetId }: SeriesRecord): string {
  const dataset = store.get('datasets', datasetId);
  return dataset?.origin === 'probe' ? `${name} (${dataset.name})` : name;
}
