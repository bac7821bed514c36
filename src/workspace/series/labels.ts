import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

/** A prompt gives each model a series of the same name, so the label of a probed series adds the model. */
export function labelOf(store: Store, { name, datasetId }: SeriesRecord): string {
  const dataset = store.get('datasets', datasetId);
  return dataset?.origin === 'probe' ? `${name} (${dataset.name})` : name;
}
