import { isMissing } from '../cells/numbers';
import { quote, Refusal } from '../refusal';
import type { Collector } from '../table/collector';
import { labelledName, pointWriter, reported } from '../table/points';
import type { Cell } from '../text/csv-records';
import type { RowReader, TableLayout } from './layout';

const LABEL = 'InfluxDB';
const BOOKKEEPING = ['', 'result', 'table', '_start', '_stop', '_time'];
const BOOLEANS = new Map<unknown, number>([
  ['true', 1],
  ['false', 0],
]);

/** The rows above a header, such as `#group`, by their first cell. */
type Annotations = Map<string, Cell[]>;

function isHeader(cells: readonly Cell[]): boolean {
  const has = (heading: string): boolean => cells.includes(heading);
  return (
    (has('_time') && has('_value')) ||
    (has('result') && has('table') && ['_time', '_value', '_stop'].some(has)) ||
    cells.join() === ',error,reference'
  );
}

const isNumber = (cell: Cell | undefined): boolean =>
  isMissing(cell) || BOOLEANS.has(cell) || /^[-+]?(inf|[\d.,]+(e[-+]?\d+)?)$/i.test(String(cell));

/** Reads the rows under one header. They may hold many tables, each of which is a series. */
function schemaReader(
  collector: Collector,
  headings: string[],
  annotations: Annotations,
  tableOfName: Map<string, Cell | undefined>,
): RowReader {
  const { pass } = collector;
  const [groups, types, defaults] = ['#group', '#datatype', '#default'].map((name) =>
    annotations.get(name),
  );
  const at = (heading: string): number => headings.indexOf(heading);
  const others = [...headings.keys()].filter((index) => !BOOKKEEPING.includes(headings[index]!));
  // An aggregate such as mean() has no time but the end of its range.
  const time = at('_time') >= 0 ? at('_time') : at('_stop');
  const holdsNumbers = (index: number, cells: Cell[]): boolean =>
    types
      ? /^(double|(unsigned)?long|boolean)$/i.test(String(types[index]))
      : isNumber(cells[index]);
  const isLabel = (index: number, cells: Cell[]): boolean => {
    if (headings[index] === '_value') return false;
    if (headings[index] === '_field' || headings[index] === '_measurement') return true;
    if (groups) return /^true$/i.test(String(groups[index]));
    return (at('_value') >= 0 && at('_field') >= 0) || !holdsNumbers(index, cells);
  };
  const nameOf = (cells: Cell[], labels: number[]): string => {
    const [result, table, start] = ['result', 'table', '_start'].map((each) => cells[at(each)]);
    const named = ['_measurement', '_field'].map(at);
    const metric = named.flatMap((index) => cells[index] || []).join('.');
    const tags = labels
      .filter((index) => !named.includes(index))
      .map((index): [string, unknown] => [headings[index]!, cells[index]]);
    if (result !== '_result') tags.push(['result', result]);
    const name = labelledName(metric, tags);
    // Where the labels of two tables are alike, only their numbers tell them apart.
    const key = `${name} ${start}`;
    if (!tableOfName.has(key)) tableOfName.set(key, table);
    return tableOfName.get(key) === table
      ? name
      : labelledName(metric, [...tags, ['table', table]]);
  };
  const openSeries = (cells: Cell[]): RowReader => {
    const labels = others.filter((index) => isLabel(index, cells));
    const rest = others.filter((index) => !labels.includes(index));
    const metricAt = (index: number): string =>
      headings[index] === '_value' ? String(cells[at('_field')] || 'value') : headings[index]!;
    const fields = rest.filter((index) => holdsNumbers(index, cells));
    for (const index of rest.filter((each) => !fields.includes(each)))
      pass.warn(`Left out ${quote(metricAt(index))}, which holds text.`);
    if (fields.length === 0) return () => undefined;
    const name = nameOf(cells, labels);
    const write = pointWriter(collector, fields.map(metricAt));
    return (row) => {
      const values = fields.map((index) => BOOLEANS.get(row[index]) ?? row[index]);
      write(name, row[time], values);
    };
  };

  // Without annotations a label may be a column that varies, so a table keeps its first name.
  const identityIn = (cells: Cell[]): number[] => [
    ...['result', 'table', '_measurement', '_field'].map(at),
    ...(groups || at('table') < 0 ? others.filter((index) => isLabel(index, cells)) : []),
  ];
  let identity: number[] | undefined;
  let table: { first: Cell[]; read: RowReader } | undefined;
  return (written) => {
    if (written.length !== headings.length) {
      const problem = `there are ${written.length} cells; expected ${headings.length}, as in the header`;
      return pass.badRow(problem);
    }
    const cells = written.map((cell, index) =>
      cell === '' && index > 0 ? (defaults?.[index] ?? '') : cell,
    );
    if (time < 0 && at('error') >= 0)
      throw new Refusal(`The query failed. ${reported(LABEL, cells[at('error')])}`);
    identity ??= identityIn(cells);
    if (!table || identity.some((index) => cells[index] !== table!.first[index]))
      table = { first: cells, read: openSeries(cells) };
    table.read(cells);
  };
}

/** Flux's CSV. A change of schema brings new annotations, if there are any, and a new header. */
export const influx: TableLayout = {
  label: LABEL,
  isNumeric: true,
  readsHeaders: true,
  fits: isHeader,
  open(_, collector) {
    const tableOfName = new Map<string, Cell | undefined>();
    let annotations: Annotations = new Map();
    let read: RowReader | undefined;
    return (cells) => {
      const [first] = cells;
      if (typeof first === 'string' && first.startsWith('#')) annotations.set(first, cells);
      else if (annotations.has('#datatype') || isHeader(cells)) {
        const headings = cells.map((cell) => String(cell ?? ''));
        read = schemaReader(collector, headings, annotations, tableOfName);
        annotations = new Map();
      } else if (read) read(cells);
      else if (!/^sep=/i.test(String(first)))
        collector.pass.doubtRow('title', 'a row above the header was left out');
    };
  },
};
