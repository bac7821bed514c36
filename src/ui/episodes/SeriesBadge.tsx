import type { ReactNode } from 'react';
import type { SeriesInfo } from '../../workspace/series';
import { StateBadge } from '../kit/Badge';
import { isStabilitySeries } from './measures';

/** Shows how a series stands at its latest episode. A plain series of metrics has no state. */
export function SeriesBadge({ series }: { series: SeriesInfo }): ReactNode {
  const { latest, change } = series;
  if (!change && !isStabilitySeries(series)) return null;
  return <StateBadge {...latest} ci={latest.ci} changed={change !== undefined} />;
}
