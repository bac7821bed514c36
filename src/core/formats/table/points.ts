/** The one way in which the metrics of other tools become episodes: a row for each point. */
import { shorten } from '../../text';
import { isMissing } from '../cells/numbers';
import { ReadAgain, type Pass } from '../pass';
import { quote } from '../refusal';
import type { Collector } from './collector';
import { headingWeight, namesCi } from './headings';
import { DEFAULT_SERIES } from './table';

/** Adds a point to a series, with one value for each metric. A missing value is a gap. */
export type PointWriter = (series: string, time: unknown, values: unknown[]) => void;

const INFINITE = /^[-+]?(inf|infinity|∞)$/i;
const LONGEST_REPORT = 300;

/** Spells a metric so that a rule can name it. One that has no name, or is a formula, is `value`. */
function headingOf(metric: unknown): string {
  if (typeof metric !== 'string' || !/^[\p{L}_][\p{L}\p{M}\d_.:/ -]*$/u.test(metric))
    return 'value';
  const name = metric.replace(/[.:/ -]+/g, '_');
  // A count called `fault` or `node` is not Waver's flag, nor the name of a series.
  const isOwn = namesCi(name) || /^(value|ci_ema_out|al_out)$/i.test(name);
  return headingWeight(name) > 0 && !isOwn ? `${name}_value` : name;
}

/** A query that divides by zero gives an infinite value, which no column can hold. */
export function finiteOrGap<Value>(pass: Pass, value: Value): Value | null {
  if (typeof value === 'number' ? Math.abs(value) < Infinity : !INFINITE.test(String(value)))
    return value;
  if (!Number.isNaN(value)) pass.doubtRow('infinite', 'an infinite value was read as a gap');
  return null;
}

/** `others` are the headings of further values, which are read as in any table. */
export function pointWriter(
  { pass, episodes }: Collector,
  metrics: unknown[],
  others: string[] = [],
): PointWriter {
  const write = episodes.writerFor(['time', ...metrics.map(headingOf), ...others]);
  return (series, time, values) => {
    if (isMissing(time)) return pass.badRow('a point has no time');
    write([time, ...values.map((value) => finiteOrGap(pass, value))], series);
  };
}

/**
 * Names a series by all its labels, as in `latency{job=gateway, model=alpha}`. Using only those that
 * differ would be shorter, but the name would then change with the other series in the file.
 */
export function labelledName(metric: string, labels: [string, unknown][]): string {
  const pairs = labels
    .filter(([, value]) => value !== '' && value !== null && value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, value]) => {
      const text = String(value);
      return `${key}=${/[,{}"]/.test(text) ? JSON.stringify(text) : text}`;
    });
  return pairs.length > 0 ? `${metric}{${pairs.join(', ')}}` : metric || DEFAULT_SERIES;
}

/** A table of one series leaves it unnamed, as a plain CSV does. Only several need their names. */
export function namedIfSeveral({ lateFacts }: Pass): (name: string) => string {
  if (lateFacts.hasSeveralSeries) return (name) => name;
  let only: string | undefined;
  return (name) => {
    if (name === (only ??= name)) return DEFAULT_SERIES;
    lateFacts.hasSeveralSeries = true;
    throw new ReadAgain();
  };
}

/** Reads a series' points, and says so if there is none. `times` is for points that are bare values. */
export function eachPoint(
  pass: Pass,
  series: string,
  points: unknown,
  read: (point: unknown, index: number) => void,
  times?: unknown[],
): void {
  if (!Array.isArray(points)) return pass.badRow(`${quote(series)} has no list of points`);
  if (points.length === 0) pass.doubtRow('no points', `${quote(series)} has no points`);
  pass.each(points, 'point', read, (index, field) => {
    const isTime = field === 'time';
    if (times) return { holder: isTime ? times : points, keys: [index] };
    const key = isTime ? 'Timestamp' : field;
    return { holder: points, keys: [index, Array.isArray(points[index]) ? Number(!isTime) : key] };
  });
}

/** Quotes an error or a warning that a tool sent in its reply. */
export function reported(tool: string, text: unknown): string {
  const said = typeof text === 'string' ? text : JSON.stringify(text);
  return `${tool} reported: "${shorten(said, LONGEST_REPORT)}".`;
}
