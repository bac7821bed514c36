import { fieldOfHeading, keyOf } from '../table/headings';
import { isObject, type JsonObject } from '../table/object-rows';

const DEEPEST_ENVELOPE = 3;

const namesCi = (key: unknown): boolean =>
  typeof key === 'string' && fieldOfHeading(keyOf(key)) === 'ci_out';

/** Any other index, such as times, would be lost. */
const isRowNumber = (key: unknown): boolean => /^\d{1,8}$/.test(String(key));

function cellsOf(column: unknown, index: string): unknown[] | undefined {
  if (Array.isArray(column)) return column as unknown[];
  if (!isObject(column)) return undefined;
  const keys = Object.keys(column);
  return keys.every(isRowNumber) && keys.join() === index ? Object.values(column) : undefined;
}

export interface JsonTable {
  headings: string[];
  rows: unknown[][];
}

function byColumns(frame: JsonObject): JsonTable | undefined {
  const headings = Object.keys(frame);
  if (!headings.some(namesCi)) return undefined;
  const index = Object.keys(frame[headings[0]!] ?? {}).join();
  const columns = Object.values(frame).map((column) => cellsOf(column, index));
  const length = columns[0]?.length;
  if (!length || columns.some((cells) => cells?.length !== length)) return undefined;
  return { headings, rows: columns[0]!.map((_, row) => columns.map((cells) => cells![row])) };
}

function byRows({ columns, data, index = [] }: JsonObject): JsonTable | undefined {
  if (!Array.isArray(columns) || !Array.isArray(data) || !Array.isArray(index)) return undefined;
  const fits = (row: unknown): row is unknown[] =>
    Array.isArray(row) && row.length === columns.length;
  return columns.some(namesCi) && index.every(isRowNumber) && data.every(fits)
    ? { headings: columns.map(String), rows: data }
    : undefined;
}

/** A data frame with a CI column, as pandas and its like write one: by column, or `split`. */
export function dataFrameIn(value: JsonObject): JsonTable | undefined {
  return byColumns(value) ?? byRows(value);
}

/** What holds episodes inside a reply's envelope, such as `{"data": [...]}`, with its path. */
export function envelopedIn(
  value: JsonObject,
  above: string[] = [],
): { path: string; content: unknown }[] {
  if (above.length >= DEEPEST_ENVELOPE || Object.keys(value).some(namesCi)) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (isObject(inner)) return envelopedIn(inner, [...above, key]);
    const first: unknown = Array.isArray(inner) && inner[0];
    if (!isObject(first)) return [];
    const holdsEpisodes = Object.keys(first).some(namesCi);
    // Beside these two stand their names and times.
    if (key === 'episodes' || key === 'nodes') {
      const fits = holdsEpisodes || Array.isArray(first.episodes);
      return fits ? { path: above.join('.'), content: value } : [];
    }
    return holdsEpisodes ? { path: [...above, key].join('.'), content: inner } : [];
  });
}
