import { FIELDS, TIME } from '../../episodes/fields';
import {
  fieldOfHeading,
  keyOf,
  metricName,
  SERIES_HEADINGS,
  splitZone,
  TIME_HEADINGS,
} from './headings';
import { quote, Refusal } from '../refusal';

/** What each position in a row stands for. */
export interface Layout {
  /** Positions that may name the series, the preferred first. */
  series: { index: number; isId: boolean }[];
  /** The position of a date whose time of day is in the time column. */
  date?: number;
  /** The zone that the heading of the times names. */
  zone?: string;
  kept: { index: number; heading: string; name: string; isShort: boolean }[];
  unread: { index: number; warning: string }[];
}

export function layoutOf(headings: readonly string[]): Layout {
  const keys = headings.map(keyOf);
  const among = (wanted: string[]) => wanted.filter((key) => keys.includes(key));
  const seriesKeys = among(SERIES_HEADINGS);
  const zones = headings.map((heading) => splitZone(heading).zone);
  const [timeKey] = among(TIME_HEADINGS);
  // Where the time is given in several zones, the plain heading is taken, or else the one in UTC.
  const timeAt = [undefined, 'UTC', ...zones]
    .map((zone) => keys.findIndex((key, index) => key === timeKey && zones[index] === zone))
    .find((index) => index >= 0);
  const layout: Layout = {
    zone: zones[timeAt ?? -1] ?? (timeKey === 'time' ? zones[keys.indexOf('date')] : undefined),
    series: seriesKeys.map((key) => ({ index: keys.indexOf(key), isId: key === 'node_id' })),
    kept: [],
    unread: [],
  };
  const taken = new Set<string>();
  keys.forEach((key, index) => {
    const heading = headings[index]!.trim();
    const field = fieldOfHeading(key);
    const leaveOut = (why: string) => {
      layout.unread.push({ index, warning: `The column ${quote(heading)} was left out: ${why}.` });
    };
    // A node's id says no more than its name, but a model may run on several nodes.
    if (key === 'episode' || (key === 'node_id' && !['model', 'agent'].includes(seriesKeys[0]!)))
      return;
    if (/^(unnamed:_\d+)?$/.test(key)) {
      layout.unread.push({
        index,
        warning: `Column ${index + 1} was left out: it has no heading.`,
      });
    } else if (seriesKeys.includes(key)) {
      if (index !== layout.series[0]!.index) leaveOut(`${seriesKeys[0]} names the series`);
    } else if (key === 'date' && timeKey === 'time') layout.date = index;
    else if (TIME_HEADINGS.includes(key) && key !== timeKey) leaveOut(`${timeKey} gives the time`);
    else if (key === timeKey && zones[index] !== zones[timeAt!])
      leaveOut(`${headings[timeAt!]} gives the time`);
    else if (field && key !== field && keys.includes(field)) leaveOut(`${field} is there too`);
    else {
      const name = field ?? (key === timeKey ? TIME : metricName(heading));
      if (taken.has(name)) {
        throw new Refusal(`Two columns stand for ${quote(name)}. Rename or remove one.`);
      }
      taken.add(name);
      layout.kept.push({ index, heading, name, isShort: !!field && key === FIELDS[field].short });
    }
  });
  return layout;
}
