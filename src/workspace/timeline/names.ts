import type { RuleOnSeries } from '../../core/triage/history';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { labelOf } from '../series';

export function namesOf(
  store: Store,
  series: SeriesRecord,
): Pick<RuleOnSeries, 'series' | 'probe' | 'sample'> {
  const dataset = store.get('datasets', series.datasetId);
  const prompt = series.id.startsWith('suite-') ? undefined : series.name;
  return {
    series: labelOf(store, series),
    sample: dataset?.sample,
    probe: dataset?.origin === 'probe' ? { prompt, model: dataset.name } : undefined,
  };
}
