import { labelledName, namedIfSeveral } from '../table/points';
import type { RowWriter } from '../table/table';
import type { Cell } from '../text/csv-records';
import type { TableLayout } from './layout';

const isHeader = ([name, tags, time]: readonly Cell[]): boolean =>
  name === 'name' && tags === 'tags' && time === 'time';

/** Splits `host=a,region=b`, in which a backslash escapes a comma, a space or an equals sign. */
function labelsIn(tags: string): [string, string][] {
  const plain = (text: string): string => text.replace(/\\([, =])/g, '$1');
  return tags.split(/(?<!\\),/).map((tag) => {
    const [key = '', ...value] = tag.split(/(?<!\\)=/);
    return [plain(key), plain(value.join('='))];
  });
}

/** InfluxQL's CSV has a series for each name and set of tags, and a header for each statement. */
export const influxQl: TableLayout = {
  label: 'InfluxDB',
  isNumeric: true,
  readsHeaders: true,
  fits: isHeader,
  open(_, { episodes, pass }) {
    const named = namedIfSeveral(pass);
    let table: { width: number; write: RowWriter } | undefined;
    return (cells) => {
      const [name, tags, ...values] = cells;
      if (isHeader(cells))
        table = { width: cells.length, write: episodes.writerFor(values.map(String)) };
      else if (!table) pass.doubtRow('title', 'a row above the header was left out');
      else if (cells.length !== table.width)
        pass.badRow(`there are ${cells.length} cells; expected ${table.width}, as in the header`);
      else table.write(values, named(labelledName(String(name), labelsIn(String(tags ?? '')))));
    };
  },
};
