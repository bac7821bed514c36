import type { ReactNode } from 'react';
import { groupBy } from '../../../core/group-by';
import { nameParts } from '../../../core/probes/name-parts';
import type { DatasetInfo, SeriesInfo } from '../../../workspace/series';
import { href } from '../../shell/address';
import { SeriesBadge } from '../SeriesBadge';
import { shortNames } from '../short-names';

interface Label {
  title: string;
  detail?: string;
}

/** A probe's name ends in its settings, which a row shows only to tell it from the same prompt's others. */
export function labelsOf(listed: SeriesInfo[], { origin, series }: DatasetInfo): Label[] {
  const titleOf = ({ name }: SeriesInfo): string =>
    origin === 'probe' ? nameParts(name).title : name;
  const namesakes = groupBy(series, titleOf);
  const titles = shortNames(listed.map(titleOf));
  return listed.map((one, index) => {
    const title = titleOf(one);
    const settings = origin === 'probe' ? nameParts(one.name).settings : '';
    return { title: titles[index]!, detail: namesakes.get(title)!.length > 1 ? settings : '' };
  });
}

interface Props {
  series: SeriesInfo;
  label: Label;
  /** The id of the dataset or series on screen. */
  current: string | undefined;
}

export function SeriesLink({ series, label, current }: Props): ReactNode {
  return (
    <a
      href={href('episodes', { series: series.id })}
      aria-current={series.id === current}
      title={series.name}
    >
      <span className="dataset-name">{label.title}</span>
      {label.detail && <span className="dataset-name muted small">{label.detail}</span>}
      <SeriesBadge series={series} brief />
    </a>
  );
}
