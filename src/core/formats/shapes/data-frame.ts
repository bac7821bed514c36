import { isJsonMap, type JsonObject } from '../../json';
import { namesAnswers } from '../answers/headings';
import { OWN_KINDS } from '../format-names';
import type { SpotFinder } from '../place';
import { namesCi } from '../table/headings';
import type { Shape } from './shape';

/** Only a frame indexed by row numbers is read, since an index of times would be lost. */
const isRowNumber = (key: unknown): boolean => /^\d{1,8}$/.test(String(key));

function isKnown(headings: string[]): boolean {
  return headings.some(namesCi) || namesAnswers(headings);
}

function cellsOf(column: unknown, index: string): unknown[] | undefined {
  if (Array.isArray(column)) return column as unknown[];
  if (!isJsonMap(column)) return undefined;
  const keys = Object.keys(column);
  return keys.every(isRowNumber) && keys.join() === index ? Object.values(column) : undefined;
}

interface JsonTable {
  headings: string[];
  rows: unknown[][];
  spotOf: SpotFinder;
}

function byColumns(frame: JsonObject): JsonTable | undefined {
  const headings = Object.keys(frame);
  if (!isKnown(headings)) return undefined;
  const index = Object.keys(frame[headings[0]!] ?? {}).join();
  const columns = Object.values(frame).map((column) => cellsOf(column, index));
  const length = columns[0]?.length;
  if (!length || columns.some((cells) => cells?.length !== length)) return undefined;
  return {
    headings,
    rows: columns[0]!.map((_, row) => columns.map((cells) => cells![row])),
    spotOf: (row, field) => ({ holder: frame, keys: [field, index.split(',')[row]!] }),
  };
}

function byRows({ columns, data, index = [] }: JsonObject): JsonTable | undefined {
  if (!Array.isArray(columns) || !Array.isArray(data) || !Array.isArray(index)) return undefined;
  const fits = (row: unknown): row is unknown[] =>
    Array.isArray(row) && row.length === columns.length;
  if (!isKnown(columns.map(String)) || !index.every(isRowNumber) || !data.every(fits))
    return undefined;
  const headings = columns.map(String);
  const spotOf: SpotFinder = (row, field) => ({
    holder: data,
    keys: [row, headings.indexOf(field)],
  });
  return { headings, rows: data, spotOf };
}

/** pandas and its like write a data frame by column, or `split` into headings and rows. */
export const dataFrame: Shape = {
  label: OWN_KINDS.dataFrame,
  isWholeDocument: true,
  open:
    ({ collector: { pass, episodes } }) =>
    (value) => {
      const frame = byColumns(value) ?? byRows(value);
      if (!frame) return false;
      const write = episodes.writerFor(frame.headings);
      pass.each(frame.rows, 'episode', (cells) => write(cells), frame.spotOf);
      return true;
    },
};
