import { FIELDS, inWritingOrder, isField, TIME } from './fields';

/** NaN is a missing value, so it fails every comparison and never passes for zero. */
export type Column = Float32Array | Float64Array;

/** A series, a column at a time. Every column has `length` values; an absent one is all missing. */
export interface Episodes {
  length: number;
  /** Keyed by `time`, a field's CI-1T name or a metric's name. Flags are 0 or 1. */
  columns: Map<string, Column>;
}

/** One episode by the same keys, less what is missing. */
export type Episode = Record<string, number | boolean | undefined>;

/** Positions from `start` up to but not including `end`, counted from 0. */
export interface Span {
  start: number;
  end: number;
}

export function missingColumn(name: string, length: number): Column {
  return (isField(name) ? new Float32Array(length) : new Float64Array(length)).fill(NaN);
}

export function wholeSpan(episodes: Episodes): Span {
  return { start: 0, end: episodes.length };
}

export function mapColumns(
  episodes: Episodes,
  length: number,
  change: (column: Column, name: string) => Column,
): Episodes {
  const columns = new Map<string, Column>();
  for (const [name, column] of episodes.columns) columns.set(name, change(column, name));
  return { length, columns };
}

/** A view that shares memory with `episodes`. */
export function viewOf(episodes: Episodes, { start, end }: Span): Episodes {
  const length = Math.max(0, Math.min(end, episodes.length) - start);
  return mapColumns(episodes, length, (column) => column.subarray(start, end));
}

export function concatenate(parts: readonly Episodes[]): Episodes {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const columns = new Map<string, Column>();
  let offset = 0;
  for (const part of parts) {
    for (const [name, values] of part.columns) {
      const column = columns.get(name) ?? missingColumn(name, length);
      column.set(values, offset);
      columns.set(name, column);
    }
    offset += part.length;
  }
  return { length, columns };
}

export function fromRows(rows: readonly Episode[]): Episodes {
  const columns = new Map<string, Column>();
  rows.forEach((row, index) => {
    for (const [name, value] of Object.entries(row)) {
      if (value === undefined) continue;
      const column = columns.get(name) ?? missingColumn(name, rows.length);
      column[index] = Number(value);
      columns.set(name, column);
    }
  });
  return { length: rows.length, columns };
}

export function valueAt(episodes: Episodes, name: string, index: number): number | undefined {
  const value = episodes.columns.get(name)?.[index];
  return value === undefined || Number.isNaN(value) ? undefined : value;
}

export function rowAt(episodes: Episodes, index: number): Episode {
  const entries: [string, number | boolean][] = [];
  for (const name of inWritingOrder(episodes.columns.keys())) {
    const value = valueAt(episodes, name, index);
    if (value === undefined) continue;
    entries.push([name, isField(name) && FIELDS[name].kind === 'flag' ? value === 1 : value]);
  }
  return Object.fromEntries(entries);
}

/** The last value that is not missing. */
export function latestValue(episodes: Episodes, name: string): number | undefined {
  const column = episodes.columns.get(name) ?? [];
  for (let index = column.length - 1; index >= 0; index--) {
    if (!Number.isNaN(column[index])) return column[index];
  }
  return undefined;
}

/** Whether every episode has a time, and they never run backwards. */
export function isTimed(episodes: Episodes): boolean {
  const times = episodes.columns.get(TIME);
  if (!times) return false;
  let previous = -Infinity;
  for (let index = 0; index < times.length; index++) {
    if (!(times[index]! >= previous)) return false;
    previous = times[index]!;
  }
  return true;
}

/**
 * A stable sort by time, in which an episode without a time stays behind the one before it.
 * Returns `episodes` itself if they are in order already.
 */
export function sortByTime(episodes: Episodes): Episodes {
  const times = episodes.columns.get(TIME);
  if (!times || isTimed(episodes)) return episodes;
  let carried = -Number.MAX_VALUE;
  const keys = times.map((time) => (carried = Number.isNaN(time) ? carried : time));
  if (keys.every((key, index) => index === 0 || key >= keys[index - 1]!)) return episodes;
  const order = new Uint32Array(episodes.length).map((_, index) => index);
  order.sort((a, b) => keys[a]! - keys[b]! || a - b);
  return mapColumns(episodes, episodes.length, (column) =>
    column.map((_, index) => column[order[index]!]!),
  );
}
