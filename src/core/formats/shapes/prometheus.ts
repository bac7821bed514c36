/** The replies of Prometheus' query API, which Thanos, Mimir, Loki and VictoriaMetrics share. */
import { isJsonMap, listIn, type JsonObject } from '../../json';
import { quote, Refusal } from '../refusal';
import type { Collector } from '../table/collector';
import { eachPoint, labelledName, pointWriter, reported } from '../table/points';
import { DEFAULT_SERIES } from '../table/table';
import { listingShape } from './listing';
import type { Shape } from './shape';

const LABEL = 'Prometheus';

function readSeries(collector: Collector, item: unknown): void {
  const { pass } = collector;
  if (!isJsonMap(item) || !isJsonMap(item.metric))
    return pass.badRow(`there is ${quote(item)}; expected a series with its labels under metric`);
  const { __name__: metric, ...labels } = item.metric;
  const name = labelledName(typeof metric === 'string' ? metric : '', Object.entries(labels));
  const points = item.values ?? (item.value && [item.value]);
  if (item.histograms ?? item.histogram) {
    const problem = `${quote(name)} holds native histograms; query a number, such as histogram_quantile gives`;
    pass.badRow(problem);
    if (!points) return;
  }
  const write = pointWriter(collector, [metric]);
  eachPoint(pass, name, points, (point) => {
    const [time, value] = listIn(point);
    write(name, time, [value]);
  });
}

const hasSeries = (data: unknown): boolean =>
  isJsonMap(data) && (data.resultType === 'matrix' || data.resultType === 'vector');

const reply = listingShape({
  label: LABEL,
  path: ['data', 'result'],
  noun: 'series',
  open(outline, _, { collector }) {
    if (!hasSeries(outline.data)) return undefined;
    for (const warning of listIn(outline.warnings)) collector.pass.warn(reported(LABEL, warning));
    if (outline.isPartial === true) collector.pass.warn('The reply says that it is partial.');
    return (item) => readSeries(collector, item);
  },
});

/** What is left of a reply after `jq .data`. */
const data = listingShape({
  label: LABEL,
  path: ['result'],
  noun: 'series',
  open: (outline, _, { collector }) =>
    hasSeries(outline) ? (item) => readSeries(collector, item) : undefined,
});

/** `promtool query -o json` prints the series without the reply around them. */
const bareSeries: Shape = {
  label: LABEL,
  open:
    ({ collector }) =>
    (item) => {
      const point = item.value ?? listIn(item.values)[0];
      if (!isJsonMap(item.metric) || listIn(point).length !== 2) return false;
      readSeries(collector, item);
      return true;
    },
};

function isError({ status, errorType, error, ...rest }: JsonObject): boolean {
  const hasNumbers = Object.values(rest).some((value) => typeof value === 'number');
  return status === 'error' && typeof errorType === 'string' && !!error && !hasNumbers;
}

const scalarOrError: Shape = {
  label: LABEL,
  textKeys: ['errorType'],
  isWholeDocument: true,
  open:
    ({ collector }) =>
    (value) => {
      if (isError(value)) throw new Refusal(`The query failed. ${reported(LABEL, value.error)}`);
      if (!isJsonMap(value.data) || value.data.resultType !== 'scalar') return false;
      const [time, scalar] = listIn(value.data.result);
      pointWriter(collector, ['value'])(DEFAULT_SERIES, time, [scalar]);
      return true;
    },
};

export const PROMETHEUS: Shape[] = [scalarOrError, reply, data, bareSeries];
