/** Decides where each series of an import goes. The preview and the import itself both ask here. */
import type { Units } from '../../../core/formats/unit-conversion';
import { DEFAULT_SERIES } from '../../../core/formats/table/table';
import { groupBy } from '../../../core/group-by';
import { freeName, inOneForm } from '../../../core/text';
import type { SeriesRecord } from '../../../io/storage/records/series';
import type { Store } from '../../../io/storage/store';
import { requireSeries } from '../cache';
import { fillingFor, type BlankTimes, type Filling } from './batch';
import { groupPieces, inTimeOrder, type FileGrouping, type Group, type Piece } from './files';
import { namesAModel, namesInFilesOf, seriesByName } from './names';
import { unitChooser } from './units';

/** A stored series by its id, or the new series that the incoming one of that name makes. */
export type Place = `stored:${string}` | `new:${string}`;

export type ImportTarget = (
  | { kind: 'new'; name: string }
  /** Series that the dataset knows by name are appended to; the others join it. */
  | { kind: 'dataset'; id: string }
  /** An input of several series goes to the dataset of this one. */
  | { kind: 'series'; id: string }
) & {
  /** These three overrule what Waver would do. `places` goes by the name of the incoming series. */
  files?: FileGrouping;
  places?: [name: string, place: Place][];
  blankTimes?: BlankTimes;
};

/** One series that an import writes, with all that goes into it. */
export interface Route {
  place: Place;
  stored?: SeriesRecord;
  /** The name that the series has, or will have. */
  name: string;
  groups: Group[];
  /** The pieces of all the groups, in time order. */
  pieces: Piece[];
  filling: Filling;
  units: Units;
  /** The names among the pieces that stand for something other than this series. */
  strangers: string[];
  /** The names by which the series is to be found from now on. */
  learntNames: string[];
}

export function datasetIdOf(store: Store, target: ImportTarget): string | undefined {
  if (target.kind === 'new') return undefined;
  const id = target.kind === 'series' ? requireSeries(store, target.id).datasetId : target.id;
  if (store.get('datasets', id)?.origin !== 'import')
    throw new Error('That dataset cannot be added to.');
  return id;
}

export function seriesIn(store: Store, datasetId: string | undefined): SeriesRecord[] {
  return store
    .all('series')
    .filter((series) => series.datasetId === datasetId)
    .sort((a, b) => a.position - b.position);
}

const labelsOf = (pieces: Piece[]): string[] =>
  [...new Set(pieces.map(({ label }) => label))].filter(Boolean);

/** A file's name only counts as the name of a model if it looks like one. */
const isTelling = ({ isNamed, label }: Piece): boolean => isNamed || namesAModel(label);

/** Each stored series is proposed for one group at most, so that groups which are apart stay so. */
function propose(
  groups: Group[],
  siblings: SeriesRecord[],
  target: ImportTarget,
): Map<Group, SeriesRecord> {
  const [only] = groups;
  if (target.kind === 'series' && groups.length === 1)
    return new Map([[only!, siblings.find(({ id }) => id === target.id)!]]);
  const find = seriesByName(siblings);
  const taken = new Map<SeriesRecord, Group>();
  const offer = (group: Group, series: SeriesRecord | undefined): void => {
    if (series && !taken.has(series)) taken.set(series, group);
  };
  for (const group of groups) {
    const names = [group.name, ...labelsOf(group.pieces)];
    offer(group, names.map(find).find(Boolean));
  }
  if (groups.length === 1 && taken.size === 0 && !only!.pieces.some(isTelling))
    offer(only!, siblings.length === 1 ? siblings[0] : find(DEFAULT_SERIES));
  return new Map([...taken].map(([series, group]) => [group, series]));
}

export function routesOf(store: Store, pieces: readonly Piece[], target: ImportTarget): Route[] {
  const siblings = seriesIn(store, datasetIdOf(store, target));
  const groups = groupPieces(pieces, target.files);
  const proposed = propose(groups, siblings, target);
  const storedAt = new Map(siblings.map((series) => [`stored:${series.id}`, series]));
  const foundedBy = new Map(groups.map((group) => [`new:${group.name}`, group]));
  const chosen = new Map(target.places);
  const placeOf = (group: Group): Place => {
    const place = chosen.get(group.name);
    if (place && (storedAt.has(place) || foundedBy.has(place))) return place;
    const series = proposed.get(group);
    return series ? `stored:${series.id}` : `new:${group.name}`;
  };

  const find = seriesByName(siblings);
  const taken = new Set(siblings.map(({ name }) => inOneForm(name)));
  const unitsFor = unitChooser(siblings, pieces);
  const placed = groupBy(groups, placeOf);
  const newName = (place: Place): string => {
    const { name, pieces: own } = foundedBy.get(place)!;
    const takesDatasetName = target.kind === 'new' && placed.size === 1 && !own[0]!.isNamed;
    const wanted = (takesDatasetName && target.name.trim()) || name;
    const free = taken.has(wanted) ? freeName(wanted, taken) : wanted;
    taken.add(free);
    return free;
  };
  return [...placed].map(([place, members]): Route => {
    const stored = storedAt.get(place);
    const all = inTimeOrder(members.flatMap((group) => group.pieces));
    const isStranger = (piece: Piece): boolean => {
      if (!stored) return isTelling(piece) && piece.label !== all.find(isTelling)!.label;
      const known = find(piece.label);
      if (known) return known !== stored;
      return piece.isNamed || (isTelling(piece) && namesInFilesOf(stored).some(namesAModel));
    };
    return {
      place,
      stored,
      name: stored?.name ?? newName(place),
      groups: members,
      pieces: all,
      filling: fillingFor(all, stored, target.blankTimes),
      units: unitsFor(all, stored),
      strangers: labelsOf(all.filter(isStranger)),
      // A name that a stored series answers to is not taken from it by one append elsewhere.
      learntNames: labelsOf(all).filter((name) => !stored || !find(name)),
    };
  });
}
