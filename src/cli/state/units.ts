import type { ReadSeries } from '../../core/formats/types';
import { convertUnits, factorBetween, type Units } from '../../core/formats/unit-conversion';
import { warn, type Terminal } from '../terminal';
import type { KeptSeries } from './format';

/**
 * Converts a series to the units of the earlier runs. Grafana picks a cell's unit by its size, so a
 * slow day in seconds would otherwise look fast to a rule that was written for milliseconds.
 */
export function inKeptUnits(
  read: ReadSeries,
  given: Units,
  before: KeptSeries | undefined,
  terminal: Terminal,
): { read: ReadSeries; units: KeptSeries['units'] } {
  const units = new Map(before?.units);
  for (const column of read.episodes.columns.keys()) {
    const [from, to] = [given.get(column), units.get(column)];
    if (to === undefined && from !== undefined) units.set(column, from);
    if (to === undefined || from === to) continue;
    const result = factorBetween(from, to)
      ? 'It was converted'
      : 'Its numbers were kept as they are';
    warn(
      terminal,
      `${column} of "${read.name}" is in ${from ?? 'no unit'}, and was in ${to} in earlier runs. ${result}.`,
    );
  }
  return {
    read: { ...read, episodes: convertUnits(read.episodes, given, units) },
    units: units.size > 0 ? [...units] : undefined,
  };
}
