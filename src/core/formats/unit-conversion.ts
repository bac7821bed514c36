/** Brings metrics that were read at different times to one unit. */
import { mapColumns, type Episodes } from '../episodes/columns';
import { measureOf, scaled } from './cells/units';

/** The unit of each metric that has one. */
export type Units = ReadonlyMap<string, string>;

/** Returns undefined if either unit is missing, or the two do not convert. */
export function factorBetween(from?: string, to?: string): number | undefined {
  if (from === undefined || to === undefined) return undefined;
  const [given, wanted] = [measureOf(from), measureOf(to)];
  return given.family === wanted.family ? given.size / wanted.size : undefined;
}

/** A metric whose unit does not convert keeps its numbers. */
export function convertUnits(episodes: Episodes, from: Units, to: Units): Episodes {
  if (from.size === 0) return episodes;
  return mapColumns(episodes, episodes.length, (values, column) => {
    const factor = factorBetween(from.get(column), to.get(column)) ?? 1;
    return factor === 1 ? values : values.map((value) => scaled(value, factor));
  });
}
