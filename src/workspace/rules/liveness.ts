import { isWatched } from '../../core/rules/liveness';
import type { Draft } from '../../io/storage/draft';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

/** Whether the rules judge its new episodes. */
export function isLive(store: Store, series: SeriesRecord): boolean {
  // A transaction that makes a dataset cannot read it yet. Only an import sets `watchedFrom`.
  const origin = series.watchedFrom === undefined ? 'probe' : 'import';
  return isWatched(store.get('datasets', series.datasetId) ?? { origin }, series);
}

/** Makes probed series live from their next episode. Ids of series yet to be made are passed over. */
export function makeLive(store: Store, draft: Draft, seriesIds: readonly string[]): void {
  for (const id of seriesIds) {
    const series = store.get('series', id);
    if (series?.replayed) draft.put('series', { ...series, replayed: undefined });
  }
}

export function isMonitored(store: Store, seriesId: string): boolean {
  return store.all('monitors').some(({ seriesIds }) => seriesIds.includes(seriesId));
}

/**
 * Settles whether a probed series is live for the episode that is about to be added. A monitor's
 * series always is, and so is a prompt of a suite whose own series, `suiteSeriesId`, is live. Any
 * other new series is only replayed, since whoever ran it by hand is looking at the result.
 */
export function withLiveness(
  store: Store,
  series: SeriesRecord,
  suiteSeriesId: string = '',
): SeriesRecord {
  const suite = store.get('series', suiteSeriesId);
  const isCovered = suite && isLive(store, suite) && series.replayed !== 'by-choice';
  if (isCovered || isMonitored(store, series.id)) return { ...series, replayed: undefined };
  return store.get('series', series.id) ? series : { ...series, replayed: 'by-default' };
}
