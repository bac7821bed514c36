import type { ReactNode } from 'react';
import { isCanarySeries } from '../../core/canary';
import type { SeriesInfo } from '../../workspace/series';
import { StateBadge } from '../kit/Badge';
import { CanaryBadge } from '../monitors/CanaryStatus';
import { isStabilitySeries } from './measures';
import { useSeveralPrompts } from './SeveralPrompts';

/** A plain series of metrics has no state. */
export function hasState(series: SeriesInfo): boolean {
  return isStabilitySeries(series) || isCanarySeries(series) || series.change !== undefined;
}

/** Shows how a series stands at its latest episode. */
export function SeriesBadge({ series, brief }: { series: SeriesInfo; brief?: boolean }): ReactNode {
  const { latest, change } = series;
  const isOfOnePrompt = useSeveralPrompts([series]) === false;
  if (!hasState(series)) return null;
  // The last row's prompt cannot speak for the others.
  if (!isOfOnePrompt) return change && <StateBadge ci={undefined} changed />;
  if (isCanarySeries(series)) return <CanaryBadge seriesId={series.id} />;
  return <StateBadge {...latest} brief={brief} ci={latest.ci} changed={change !== undefined} />;
}
