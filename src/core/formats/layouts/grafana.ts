import { FIELDS } from '../../episodes/fields';
import { namesAnswers } from '../answers/headings';
import { isMissing } from '../cells/numbers';
import { amountIn } from '../cells/units';
import { ReadAgain } from '../pass';
import type { Collector } from '../table/collector';
import { fieldOfHeading, keyOf, metricName, namesCi } from '../table/headings';
import { finiteOrGap, labelledName, namedIfSeveral } from '../table/points';
import type { Cell } from '../text/csv-records';
import type { RowReader, TableLayout } from './layout';

const GAP = /^(-|no data)$/i;
const VALUE = /^Value( #\w+)?$/;
const PROMETHEUS_LABEL = /^(__name__|instance|job)$/;

const isMeasurement = (cell: Cell): boolean =>
  isMissing(cell) || Number.isFinite(Number(cell)) || amountIn(cell, false) !== undefined;

/** Any program may quote its headings, so a table of CIs or of answers is not taken for Grafana's. */
function isPanel(headings: readonly string[], firstRow: readonly Cell[] = []): boolean {
  const mayHoldAnswers = namesAnswers(headings) || headings.map(keyOf).includes('responses');
  return !headings.some(namesCi) && (!mayHoldAnswers || firstRow.slice(1).every(isMeasurement));
}

/** Several lines of a panel may have one legend, so the later ones are numbered. */
function numbered(headings: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return headings.map((heading) => {
    const count = (counts.get(metricName(heading)) ?? 0) + 1;
    counts.set(metricName(heading), count);
    return count > 1 && heading ? `${heading}_${count}` : heading;
  });
}

/** A line called `warn` or `fault` that goes beyond 0 and 1 is a count, and not Waver's flag. */
function joinedReader(headings: readonly string[], { episodes, pass }: Collector): RowReader {
  const { numericColumns } = pass.lateFacts;
  const asCount = (heading: string): string => `${keyOf(heading)}_value`;
  const names = numbered(headings).map((each) =>
    numericColumns.has(asCount(each)) ? asCount(each) : each,
  );
  const flags = [...names.keys()].filter((index) => {
    const field = fieldOfHeading(keyOf(names[index]!));
    return field && FIELDS[field].kind === 'flag';
  });
  const write = episodes.writerFor(names);
  return (cells) => {
    const count = flags.find((index) => /^(?![01](\.0+)?$)[\d-]/.test(String(cells[index])));
    if (count === undefined) return write(cells);
    numericColumns.add(asCount(names[count]!));
    throw new ReadAgain();
  };
}

/** Reads a table that has a row for each point, with what names its series beside the values. */
function longReader(headings: readonly string[], { episodes, pass }: Collector): RowReader {
  const values = [...headings.keys()].filter((index) => VALUE.test(headings[index]!));
  const labels = [...headings.keys()].filter((index) => index > 0 && !values.includes(index));
  const metric = labels.find((index) => /^(Metric|__name__)$/.test(headings[index]!));
  const tags = labels.filter((index) => index !== metric);
  const write = episodes.writerFor(['Time', ...values.map((index) => headings[index]!)]);
  const named = namedIfSeveral(pass);
  return (cells) => {
    const pairs = tags.map((index): [string, unknown] => [headings[index]!, cells[index]]);
    const name = labelledName(String(cells[metric ?? -1] ?? ''), pairs);
    write([cells[0], ...values.map((index) => cells[index])], named(name));
  };
}

const isLong = (headings: readonly string[]): boolean =>
  headings.join() === 'Time,Metric,Value' ||
  (VALUE.test(headings.at(-1)!) && headings.some((each) => PROMETHEUS_LABEL.test(each)));

/**
 * Grafana's CSV is an ordinary table, so its quoted `Time` is all that tells it. A cell may carry
 * any unit that a panel was given. Up to version 6 there was also a row for each point.
 */
export const grafana: TableLayout = {
  label: 'Grafana',
  isNumeric: true,
  fits: (headings, text = '', firstRow) =>
    (/^"Time"[,;\t]"/.test(text) && isPanel(headings, firstRow)) ||
    /^("?)Series\1;\1Time\1;\1Value\1$/.test(text),
  open(headings, collector) {
    const { episodes, pass } = collector;
    episodes.takesAnyUnit = true;
    // Grafana takes the locale's separator, but writes a decimal point in every locale.
    // R quotes its headings too, and writes a decimal comma between semicolons.
    if (episodes.usualMark === 'comma')
      episodes.usualMark = headings[0] === 'Time' ? 'written' : 'point';
    pass.lateFacts.answerRows = 'no';
    const read = (isLong(headings) ? longReader : joinedReader)(headings, collector);
    return (cells) =>
      read(cells.map((cell) => (GAP.test(String(cell)) ? '' : finiteOrGap(pass, cell))));
  },
};
