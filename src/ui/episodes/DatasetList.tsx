import { Layers, Plus, Radar } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { formatCount } from '../../core/text';
import type { DatasetInfo, SeriesInfo } from '../../workspace/series';
import { Button } from '../kit/Button';
import { ListPanel } from '../kit/ListPanel';
import { href } from '../shell/address';
import { openImport } from './import/store';
import { SeriesBadge } from './SeriesBadge';
import { shortNames } from './short-names';

const SERIES_LISTED = 8;

interface Props {
  datasets: DatasetInfo[];
  /** The id of the dataset or series on screen. */
  current: string | undefined;
}

function SeriesLink({
  series,
  label = series.name,
  current,
}: {
  series: SeriesInfo;
  label?: string;
  current: Props['current'];
}): ReactNode {
  return (
    <a
      href={href('episodes', { series: series.id })}
      aria-current={series.id === current}
      title={series.name}
    >
      <span className="truncate">{label}</span>
      <SeriesBadge series={series} />
    </a>
  );
}

function DatasetItem({
  dataset,
  current,
}: {
  dataset: DatasetInfo;
  current: Props['current'];
}): ReactNode {
  const { id, name, origin, series } = dataset;
  if (series.length === 1 && series[0]!.name === name)
    return <SeriesLink series={series[0]!} current={current} />;
  const changed = series.filter(({ change }) => change).slice(-SERIES_LISTED);
  const listed = series.filter(
    (one, index) => index < SERIES_LISTED || one.id === current || changed.includes(one),
  );
  const labels = shortNames(listed.map((one) => one.name));
  const Icon = origin === 'probe' ? Radar : Layers;
  return (
    <>
      <a
        className="dataset-link"
        href={href('episodes', { dataset: id })}
        aria-current={id === current}
        title={name}
      >
        <Icon aria-hidden />
        <span className="truncate">{name}</span>
      </a>
      <ul className="plain-list">
        {listed.map((one, index) => (
          <li key={one.id}>
            <SeriesLink series={one} label={labels[index]} current={current} />
          </li>
        ))}
        {series.length > listed.length && (
          <li>
            <a className="muted" href={href('episodes', { dataset: id })}>
              {formatCount(series.length - listed.length)} more…
            </a>
          </li>
        )}
      </ul>
    </>
  );
}

export const DatasetList = memo(function DatasetList({ datasets, current }: Props): ReactNode {
  return (
    <ListPanel
      title="Datasets"
      className="dataset-list"
      current={current}
      action={
        <Button compact icon={Plus} onClick={() => openImport()}>
          Add data
        </Button>
      }
    >
      <ul className="plain-list">
        {datasets.map((dataset) => (
          <li key={dataset.id}>
            <DatasetItem dataset={dataset} current={current} />
          </li>
        ))}
      </ul>
    </ListPanel>
  );
});
