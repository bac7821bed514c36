import { isCanarySeries } from '../../core/canary';
import type { DatasetInfo, SeriesInfo } from '../../workspace/series';
import { href } from '../shell/address';

export function keepsAnswers(dataset: DatasetInfo, series: SeriesInfo): boolean {
  return dataset.origin === 'probe' ? !isCanarySeries(series) : series.hasAnswers === true;
}

/** Where the answers behind an episode are, if Waver has them. */
export function answersLink(
  dataset: DatasetInfo,
  series: SeriesInfo,
  episode: number,
): string | undefined {
  if (!keepsAnswers(dataset, series)) return undefined;
  return href(series.id.startsWith('suite-') ? 'suites' : 'probe', { series: series.id, episode });
}
