import { isCanarySeries } from '../../core/canary';
import {
  ANSWERS_CHANGED,
  columnLabel,
  isField,
  isMetric,
  isScore,
} from '../../core/episodes/fields';
import { isShare } from '../../core/episodes/shares';
import type { DatasetInfo, SeriesInfo } from '../../workspace/series';
import type { Option } from '../kit/Field';

/** The columns that have a mean and a line, CI first. */
export function measuresOf(series: readonly SeriesInfo[]): string[] {
  const columns = [...new Set(series.flatMap((one) => one.columns))];
  const measures = [
    ...['ci_out', 'ci_ema_out', 'al_out'].filter((name) => columns.includes(name)),
    ...columns.filter(isMetric),
  ];
  // A series of nothing but faults still gets the chart on which its first CI will appear.
  return measures.every((name) => isShare(name, columns) || name === ANSWERS_CHANGED)
    ? ['ci_out', ...measures]
    : measures;
}

/** Whether it is about stability at all, rather than a plain series of some other metric. */
export function isStabilitySeries({ id, columns, latest }: SeriesInfo): boolean {
  if (isCanarySeries({ id })) return false;
  // Rows with one recorded answer each have a fault flag, but only their metrics say anything.
  const hasFlagsAlone = !columns.some(isMetric) && columns.some(isField);
  return columns.some(isScore) || hasFlagsAlone || latest.fault || latest.ghost;
}

export function columnOptions(columns: readonly string[]): Option<string>[] {
  return columns.map((value) => ({ value, label: columnLabel(value) }));
}

export function seriesOptions(
  datasets: readonly DatasetInfo[],
): (Option<string> & { length: number })[] {
  return datasets.flatMap((dataset) =>
    dataset.series.map(({ id, name, length }) => ({
      value: id,
      length,
      label: name === dataset.name ? name : `${name} (${dataset.name})`,
    })),
  );
}
