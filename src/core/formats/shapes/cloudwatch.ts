import { groupBy } from '../../group-by';
import { isJsonMap, listIn, type JsonObject } from '../../json';
import { quote } from '../refusal';
import { eachPoint, pointWriter, reported } from '../table/points';
import { DEFAULT_SERIES } from '../table/table';
import { listingShape } from './listing';
import type { Shape } from './shape';

const LABEL = 'CloudWatch';
const STATISTICS = ['Average', 'Sum', 'Minimum', 'Maximum', 'SampleCount'];

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** `get-metric-data` gives parallel lists, newest first, and may give one query in several pages. */
const metricData = listingShape({
  label: LABEL,
  path: ['MetricDataResults'],
  noun: 'result',
  open(outline, _, { collector }) {
    const { pass } = collector;
    const write = pointWriter(collector, ['value']);
    const idOfLabel = new Map<string, string>();
    const passOn = (messages: unknown): void => {
      for (const message of listIn(messages))
        pass.warn(reported(LABEL, isJsonMap(message) ? (message.Value ?? message) : message));
    };
    collector.expectsDisorder = true;
    passOn(outline.Messages);
    if (outline.NextToken)
      pass.warn('The reply has a NextToken, so more points were left to fetch.');

    return (result) => {
      if (!isJsonMap(result)) return pass.badRow(`there is ${quote(result)}; expected a result`);
      const id = textOf(result.Id);
      const label = textOf(result.Label) || id || DEFAULT_SERIES;
      // Two statistics of one metric have the same label.
      if (!idOfLabel.has(label)) idOfLabel.set(label, id);
      const name = idOfLabel.get(label) === id ? label : `${label} (${id})`;
      const [times, values] = [listIn(result.Timestamps), listIn(result.Values)];
      if (times.length !== values.length)
        return pass.badRow(`${quote(name)} has ${times.length} times for ${values.length} values`);
      passOn(result.Messages);
      const status = textOf(result.StatusCode) || 'Complete';
      const incomplete = (code: string): string =>
        `${quote(name)} is incomplete: its status is ${quote(code)}.`;
      // Every page but a query's last is marked as partial.
      if (status === 'Complete') pass.warnings.delete(incomplete('PartialData'));
      else pass.warn(incomplete(status));
      eachPoint(
        pass,
        name,
        result.Values,
        (value, index) => write(name, times[index], [value]),
        times,
      );
    };
  },
});

function statisticsOf(point: JsonObject): JsonObject {
  const plain = Object.entries(point).filter(([key]) => STATISTICS.includes(key));
  const extended = isJsonMap(point.ExtendedStatistics) ? point.ExtendedStatistics : {};
  return { ...Object.fromEntries(plain), ...extended };
}

/** `get-metric-statistics` gives its points in no order, each with the statistics asked for. */
const metricStatistics: Shape = {
  label: LABEL,
  open:
    ({ collector }) =>
    ({ Label: label, Datapoints: points }) => {
      if (!Array.isArray(points)) return false;
      const objects = listIn(points).filter(isJsonMap);
      if (typeof label !== 'string' && !objects[0]?.Timestamp) return false;
      const metrics = [...new Set(objects.flatMap((point) => Object.keys(statisticsOf(point))))];
      const write = pointWriter(
        collector,
        metrics.map((metric) => metric.replace(/[^\w.]+/g, '_')),
      );
      // A metric that was put in several units has a point for each, at the same times.
      const hasSeveralUnits = groupBy(objects, ({ Unit }) => Unit).size > 1;
      const name = textOf(label) || DEFAULT_SERIES;
      collector.expectsDisorder = true;
      eachPoint(collector.pass, name, points, (item) => {
        const point = isJsonMap(item) ? item : {};
        const statistics = statisticsOf(point);
        const values = metrics.map((metric) => statistics[metric]);
        write(hasSeveralUnits ? `${name} (${textOf(point.Unit)})` : name, point.Timestamp, values);
      });
      return true;
    },
};

export const CLOUDWATCH: Shape[] = [metricData, metricStatistics];
