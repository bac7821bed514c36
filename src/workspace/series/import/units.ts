/** Keeps each metric of a series in one unit, since Grafana picks a cell's unit by its size. */
import { measureOf } from '../../../core/formats/cells/units';
import { convertUnits, factorBetween, type Units } from '../../../core/formats/unit-conversion';
import type { SeriesRecord } from '../../../io/storage/records/series';
import type { Piece } from './files';

/** A metric that arrives in another unit than its series has. Either side may have none. */
export interface UnitChange {
  column: string;
  from?: string;
  to?: string;
  isConverted: boolean;
}

function unitsOf({ read, units }: Piece): [string, string][] {
  return [...units].filter(([column]) => read.episodes.columns.has(column));
}

/**
 * Returns a look-up of the units that a series has once some of `all` the pieces are in it. A stored
 * metric stays as it is. A new one takes the unit that it has elsewhere in the dataset, so that an
 * overlay is on one scale, or else the smallest in the input.
 */
export function unitChooser(
  siblings: readonly SeriesRecord[],
  all: readonly Piece[],
): (pieces: readonly Piece[], stored?: SeriesRecord) => Units {
  const keyOf = (column: string, unit: string): string => `${measureOf(unit).family}\n${column}`;
  const incoming = all
    .flatMap(unitsOf)
    .sort(([, a], [, b]) => measureOf(b).size - measureOf(a).size);
  const ranked = [...incoming, ...siblings.flatMap(({ units = [] }) => units)];
  const preferred = new Map(ranked.map(([column, unit]) => [keyOf(column, unit), unit]));
  return (pieces, stored) => {
    const units = new Map(stored?.units);
    for (const [column, unit] of pieces.flatMap(unitsOf)) {
      if (units.has(column) || stored?.columns.includes(column)) continue;
      units.set(column, preferred.get(keyOf(column, unit))!);
    }
    return units;
  };
}

export function inUnits(piece: Piece, units: Units): Piece {
  const { read } = piece;
  return { ...piece, read: { ...read, episodes: convertUnits(read.episodes, piece.units, units) } };
}

export function unitChanges(pieces: readonly Piece[], units: Units): UnitChange[] {
  const changes = new Map<string, UnitChange>();
  for (const piece of pieces) {
    for (const column of piece.read.episodes.columns.keys()) {
      const [from, to] = [piece.units.get(column), units.get(column)];
      const factor = factorBetween(from, to);
      if (from === to || factor === 1) continue;
      changes.set(`${from}\n${column}`, { column, from, to, isConverted: factor !== undefined });
    }
  }
  return [...changes.values()];
}
