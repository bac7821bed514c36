import type { ReactNode } from 'react';
import { isWatched } from '../../core/rules/liveness';
import { plural } from '../../core/text';
import type { DatasetInfo } from '../../workspace/series';
import { Notice } from '../kit/Notice';
import { href } from '../shell/address';

/** Says that some series of these probed datasets raise no alerts, and how to change that. */
export function NotLive({ datasets }: { datasets: DatasetInfo[] }): ReactNode {
  const series = datasets.flatMap((one) => one.series.filter((each) => !isWatched(one, each)));
  return (
    <Notice>
      {plural(series.length, 'series', 'series')} from probes and suites run by hand{' '}
      {series.length === 1 ? 'is' : 'are'} replayed, not live: nothing is sent or counted. To make
      one live, <a href={href('probe')}>monitor its probe or suite</a>, or{' '}
      <a href={href('episodes', { series: series[0]?.id })}>watch the series</a>.
    </Notice>
  );
}
