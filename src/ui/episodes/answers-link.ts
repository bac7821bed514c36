import type { DatasetInfo, SeriesInfo } from '../../workspace/series';
import { href } from '../shell/address';

/** Where the answers behind an episode are, if Waver has them. */
export function answersLink(
  dataset: DatasetInfo,
  series: SeriesInfo,
  episode: number,
): string | undefined {
  if (dataset.origin !== 'probe' && !series.hasAnswers) return undefined;
  const tab = series.id.startsWith('suite-') ? 'suites' : undefined;
  return href('probe', { tab, series: series.id, episode });
}
