import { namesCi } from '../table/headings';
import { namedIfSeveral } from '../table/points';
import type { TableLayout } from './layout';

const isLong = (headings: readonly string[]): boolean => headings.join() === 'Time,Metric,Value';

/**
 * Grafana's CSV is an ordinary table, so its quoted `Time` is all that tells it. A cell may carry
 * any unit that a panel was given. Up to version 6 there was also a row for each point.
 */
export const grafana: TableLayout = {
  label: 'Grafana',
  isNumeric: true,
  fits: (headings, text = '') =>
    (/^"Time"[,;\t]"/.test(text) && !headings.some(namesCi)) ||
    /^("?)Series\1;\1Time\1;\1Value\1$/.test(text),
  open(headings, { episodes, pass }) {
    episodes.takesAnyUnit = true;
    if (!isLong(headings)) return episodes.writerFor(headings);
    const write = episodes.writerFor(['Time', 'Value']);
    const named = namedIfSeveral(pass);
    return ([time, metric, value]) => write([time, value], named(String(metric ?? 'Value')));
  },
};
