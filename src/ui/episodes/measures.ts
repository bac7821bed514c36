import { isCanarySeries } from '../../core/canary';
import { ANSWERS_CHANGED, CORRECT, isField, isMetric, isScore } from '../../core/episodes/fields';
import { columnLabel, isInPercent, isShare, isShareName } from '../../core/episodes/shares';
import type { DatasetInfo, SeriesInfo } from '../../workspace/series';
import type { Option } from '../kit/Field';

const MOST_PANELS = 40;
// Each panel scans its series, so a larger one starts with a single metric.
const SMALL_SERIES = 100_000;

/** Whether Waver added the metric to qualify a CI. Badges and notices already tell of those. */
function isQualifier(name: string, { columns, hasAnswers }: SeriesInfo): boolean {
  return (
    name === ANSWERS_CHANGED || isShare(name, columns) || (isShareName(name) && hasAnswers === true)
  );
}

/** The metrics that say something of their own, `correct` first. */
function tellingMetrics(series: readonly SeriesInfo[]): string[] {
  const names = series.flatMap((one) =>
    one.columns.filter((name) => isMetric(name) && !isQualifier(name, one)),
  );
  return [...new Set([...names.filter((name) => name === CORRECT), ...names])];
}

/** The metrics that have a panel until the user chooses others. */
export function metricsChartedAtFirst(series: readonly SeriesInfo[]): string[] {
  const metrics = tellingMetrics(series);
  if (series.every(({ length }) => length <= SMALL_SERIES)) return metrics.slice(0, MOST_PANELS);
  const hasScores = series.some(({ columns }) => columns.some(isScore));
  return metrics.slice(0, 1).filter((name) => !hasScores || name === CORRECT);
}

/** The columns that have a mean and a line: CI first, or else the metric that says most. */
export function measuresOf(series: readonly SeriesInfo[]): string[] {
  const columns = [...new Set(series.flatMap((one) => one.columns))];
  const measures = [
    ...['ci_out', 'ci_ema_out', 'al_out'].filter((name) => columns.includes(name)),
    ...new Set([...tellingMetrics(series), ...columns.filter(isMetric)]),
  ];
  // A series of nothing but faults still gets the chart on which its first CI will appear.
  return measures.every((name) => isShare(name, columns) || name === ANSWERS_CHANGED)
    ? ['ci_out', ...measures]
    : measures;
}

/** Whether every series that has the metric shows it in percent, so that they can share a scale. */
export function allInPercent(name: string, series: readonly SeriesInfo[]): boolean {
  return series.every(({ columns }) => !columns.includes(name) || isInPercent(name, columns));
}

/** Names a column of these series, with the metric's unit if all the series that have the metric share one. */
export function measureLabel(name: string, series: readonly SeriesInfo[]): string {
  const having = series.filter(({ columns }) => columns.includes(name));
  const units = new Set(having.map((one) => new Map(one.units).get(name)));
  const unit = units.size > 1 ? 'mixed units' : [...units][0];
  if (unit) return `${name} (${unit})`;
  const labels = new Set(having.map(({ columns }) => columnLabel(name, columns)));
  return labels.size === 1 ? [...labels][0]! : columnLabel(name);
}

/** Whether it is about stability at all, rather than a plain series of some other metric. */
export function isStabilitySeries({ id, columns, latest }: SeriesInfo): boolean {
  if (isCanarySeries({ id })) return false;
  // Rows with one recorded answer each have a fault flag, but only their metrics say anything.
  const hasFlagsAlone = !columns.some(isMetric) && columns.some(isField);
  return columns.some(isScore) || hasFlagsAlone || latest.fault || latest.ghost;
}

export function columnOptions(
  names: readonly string[],
  series: readonly SeriesInfo[],
): Option<string>[] {
  return names.map((value) => ({ value, label: measureLabel(value, series) }));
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
