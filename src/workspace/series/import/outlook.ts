/** What an import would do to each series, as the preview tells it. */
import type { OfflineMethodId } from '../../../core/agreement/methods';
import { spanOf } from '../../../core/episodes/axis';
import { viewOf } from '../../../core/episodes/columns';
import { TIME } from '../../../core/episodes/fields';
import { countDuplicates, periodOf, type Period } from '../../../core/episodes/joining';
import type { Store } from '../../../io/storage/store';
import type { Filling } from './batch';
import type { Piece } from './files';
import { seriesByName } from './names';
import { batchOf, loadFrom, startsEarlier } from './plan';
import { seriesIn, type Place, type Route } from './routes';
import { inUnits, unitChanges, type UnitChange } from './units';
import { answerRecords, readAnswers } from '../recorded';
import type { Workspace } from '../../workspace';

export interface Outlook {
  place: Place;
  name: string;
  /** The series of the input that go here. */
  incoming: { name: string; isNamed: boolean; files: string[]; length: number; period?: Period }[];
  /** It is absent for a new series. */
  stored?: {
    length: number;
    hasTimeAxis: boolean;
    isWatched: boolean;
    isMerged: boolean;
    /** How many stored episodes lie within the times of the new ones. */
    overlap: number;
    duplicates: number;
    /** The methods that scored its last answers and the new ones, if they differ. */
    methods?: { stored: OfflineMethodId; added: OfflineMethodId };
  };
  /** Whether files that go here overlap in time, and how many episodes one repeats of another. */
  filesOverlap: boolean;
  repeatedInFiles: number;
  filling: Filling;
  hasTimes: boolean;
  strangers: string[];
  unitChanges: UnitChange[];
}

export interface ImportPlan {
  outlooks: Outlook[];
  /** Whether more than one file was read, so that their grouping can be chosen. */
  hasSeveralFiles: boolean;
  /** For an import into a new dataset, a stored one that knows a name in the input. */
  known?: { datasetId: string; dataset: string; name: string };
}

function periodOfAll(pieces: Piece[]): Period | undefined {
  const periods = pieces.flatMap(({ period }) => period ?? []);
  const last = Math.max(
    ...pieces.flatMap(({ period, lastAnswered }) => lastAnswered ?? period?.last ?? []),
  );
  return periods[0] && { first: periods[0].first, last };
}

/** Sets each piece against the earlier one that reaches furthest. */
function betweenFiles(pieces: Piece[]): Pick<Outlook, 'filesOverlap' | 'repeatedInFiles'> {
  let [furthest, filesOverlap, repeatedInFiles] = [pieces[0]!, false, 0];
  for (const piece of pieces.slice(1)) {
    const end = furthest.period?.last ?? -Infinity;
    filesOverlap ||= (piece.period?.first ?? Infinity) < end;
    repeatedInFiles += countDuplicates(furthest.read.episodes, piece.read.episodes);
    if ((piece.period?.last ?? Infinity) > end) furthest = piece;
  }
  return { filesOverlap, repeatedInFiles };
}

async function differingMethods(
  store: Store,
  seriesId: string,
  pieces: Piece[],
): Promise<NonNullable<Outlook['stored']>['methods']> {
  const added = pieces.find(({ read }) => read.answers)?.read.answers?.method;
  if (!added) return undefined;
  const stored = (await readAnswers(store, answerRecords(store, seriesId).slice(-1))).at(
    -1,
  )?.method;
  return stored && stored !== added ? { stored, added } : undefined;
}

async function againstStored(workspace: Workspace, route: Route): Promise<Outlook['stored']> {
  const { stored: series, pieces } = route;
  if (!series) return undefined;
  const { episodes: added } = batchOf(workspace, route);
  const period = pieces[0]!.period && periodOf(added);
  const end = await loadFrom(workspace, series, period?.first, added.length);
  const shared =
    period && series.times
      ? viewOf(end, spanOf(end, 'time', { from: period.first, to: period.last }))
      : undefined;
  // Times that were all filled in say nothing of whether the episodes are known.
  const own = new Map([...added.columns].filter(([name]) => period ?? name !== TIME));
  return {
    length: series.length,
    hasTimeAxis: series.times !== undefined,
    isWatched: series.watchedFrom !== undefined,
    isMerged: startsEarlier(added, end),
    overlap: shared?.length ?? 0,
    duplicates: countDuplicates(shared ?? end, { ...added, columns: own }),
    methods: await differingMethods(workspace.store, series.id, pieces),
  };
}

export async function outlookOf(workspace: Workspace, route: Route): Promise<Outlook> {
  const { place, name, groups, pieces, filling, strangers, units } = route;
  return {
    place,
    name,
    incoming: groups.map((group) => ({
      name: group.name,
      isNamed: group.pieces[0]!.isNamed,
      files: group.pieces.flatMap(({ file }) => file || []),
      length: group.pieces.reduce((sum, { read }) => sum + read.episodes.length, 0),
      period: periodOfAll(group.pieces),
    })),
    stored: await againstStored(workspace, route),
    ...betweenFiles(pieces.length > 1 ? pieces.map((piece) => inUnits(piece, units)) : pieces),
    filling,
    hasTimes: pieces[0]!.period !== undefined,
    strangers,
    unitChanges: unitChanges(pieces, units),
  };
}

/** Finds the newest of the user's datasets that knows one of the names. */
export function datasetKnowing(store: Store, pieces: readonly Piece[]): ImportPlan['known'] {
  const own = store.all('datasets').filter(({ origin, sample }) => origin === 'import' && !sample);
  for (const { id, name } of own.sort((a, b) => b.createdAt - a.createdAt)) {
    const find = seriesByName(seriesIn(store, id));
    const piece = pieces.find(({ label }) => find(label));
    if (piece) return { datasetId: id, dataset: name, name: piece.label };
  }
  return undefined;
}
