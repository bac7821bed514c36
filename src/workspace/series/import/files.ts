/** Works out which series of the files that were dropped together are one and the same. */
import { spanOf } from '../../../core/episodes/axis';
import { TIME } from '../../../core/episodes/fields';
import {
  countDuplicates,
  fillBlankTimes,
  periodOf,
  type Period,
} from '../../../core/episodes/joining';
import { DEFAULT_SERIES } from '../../../core/formats/table/table';
import type { Reading, ReadSeries } from '../../../core/formats/types';
import { groupBy } from '../../../core/group-by';
import { freeName, inOneForm } from '../../../core/text';
import { byFileName, namesAModel, stemOf, subjectOf } from './names';

/** Files with unlike names are taken for days of one series only if they start this far apart. */
const DAYS_APART_MS = 12 * 3_600_000;

/** One series of one file. */
export interface Piece {
  read: ReadSeries;
  /** The units in which the file's metrics were read. */
  units: ReadonlyMap<string, string>;
  /** The name of the file, which is empty for pasted text. */
  file: string;
  /** The file's place when all are ordered by name. */
  fileRank: number;
  /** Whether the file names the series. */
  isNamed: boolean;
  /** That name or else, if there is one, the subject of the file's name. */
  label: string;
  period?: Period;
  /** The time of its latest answer, which may lie days after the start of its last episode. */
  lastAnswered?: number;
}

/** Pieces that are taken for one series. No two groups share a name. */
export interface Group {
  name: string;
  pieces: Piece[];
}

/** Overrules the guess: `together` joins all that one name or no name stands for, `apart` nothing. */
export type FileGrouping = 'together' | 'apart';

/** Those without times come last, in the order of their files' names. */
export function inTimeOrder(pieces: readonly Piece[]): Piece[] {
  const startOf = ({ period }: Piece): number => period?.first ?? Number.MAX_VALUE;
  return [...pieces].sort((a, b) => startOf(a) - startOf(b) || a.fileRank - b.fileRank);
}

export function piecesOf(files: readonly { name: string; reading: Reading }[]): Piece[] {
  const byName = [...files].sort((a, b) => byFileName(a.name, b.name));
  return files.flatMap((one) => {
    const { name: file, reading } = one;
    const { units = new Map<string, string>() } = reading;
    const fileRank = byName.indexOf(one);
    return reading.series.map((read) => {
      const isNamed = read.name !== DEFAULT_SERIES || reading.series.length > 1;
      const label = isNamed ? inOneForm(read.name) : subjectOf(file);
      const period = periodOf(read.episodes);
      const lastAnswered = reading.lastAnswered?.get(read.name);
      return { read, units, file, fileRank, isNamed, label, period, lastAnswered };
    });
  });
}

/** Whether two pieces mostly cover the same times with other values, as two models' would. */
function runSideBySide(earlier: Piece, later: Piece): boolean {
  if (!earlier.period || !later.period || later.period.first > earlier.period.last) return false;
  const shared = { from: later.period.first, to: Math.min(earlier.period.last, later.period.last) };
  const [a, b] = [earlier, later].map(({ read }) => fillBlankTimes(read.episodes));
  const duplicates = countDuplicates(a!, b!);
  return [a!, b!].some((episodes) => {
    const { start, end } = spanOf(episodes, 'time', shared);
    return end - start - duplicates > episodes.length / 2;
  });
}

/** Splits files of one subject wherever they run side by side. */
function lanesOf(pieces: Piece[]): Piece[][] {
  const lanes: Piece[][] = [];
  for (const piece of inTimeOrder(pieces)) {
    const lane = lanes.find((one) => !runSideBySide(one.at(-1)!, piece));
    if (lane) lane.push(piece);
    else lanes.push([piece]);
  }
  return lanes;
}

/** Whether files with unlike names, such as `a.csv` and `b.csv`, read as the days of one log. */
function followOneAnother(pieces: Piece[]): boolean {
  const unnumbered = ({ label }: Piece): string => label.replace(/\d+/g, '');
  const sharesColumn = (a: Piece, b: Piece): boolean =>
    [...a.read.episodes.columns.keys()].some(
      (name) => name !== TIME && b.read.episodes.columns.has(name),
    );
  return inTimeOrder(pieces).every((piece, index, all) => {
    const before = all[index - 1];
    if (!before) return true;
    if (!before.period || !piece.period) return false;
    if (piece.label === before.label) return !runSideBySide(before, piece);
    const isLater = piece.period.first - before.period.first >= DAYS_APART_MS;
    return (
      piece.period.first >= before.period.last &&
      !runSideBySide(before, piece) &&
      sharesColumn(before, piece) &&
      (isLater || unnumbered(before) === unnumbered(piece))
    );
  });
}

function guessUnnamed(pieces: Piece[]): Piece[][] {
  const plain = pieces.filter(({ label }) => !namesAModel(label));
  const joined = new Set(followOneAnother(plain) ? plain : []);
  const subjects = groupBy(pieces, (piece) => !joined.has(piece) && piece.label.toLowerCase());
  return [...subjects].flatMap(([subject, some]) => (subject === false ? [some] : lanesOf(some)));
}

function nameOf(pieces: Piece[]): string {
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  if (first.isNamed) return first.label;
  if (first === last) return stemOf(first.file) || DEFAULT_SERIES;
  const isShared = pieces.every(({ label }) => label.toLowerCase() === first.label.toLowerCase());
  return (isShared && first.label) || `${stemOf(first.file)} to ${stemOf(last.file)}`;
}

/** The groups come in the order in which the files first show them. */
export function groupPieces(pieces: readonly Piece[], grouping?: FileGrouping): Group[] {
  const unnamed = pieces.filter(({ isNamed }) => !isNamed);
  const named = pieces.filter(({ isNamed }) => isNamed);
  const lists =
    grouping === 'apart'
      ? pieces.map((piece) => [piece])
      : [
          ...groupBy(named, ({ label }) => label).values(),
          ...(grouping === 'together' ? [unnamed] : guessUnnamed(unnamed)),
        ];
  const listOf = new Map(lists.flatMap((list) => list.map((piece) => [piece, list] as const)));
  const taken = new Set<string>();
  return [...new Set(pieces.map((piece) => listOf.get(piece)!))].map(inTimeOrder).map((list) => {
    let name = nameOf(list);
    if (taken.has(name)) name = freeName(`${name} (${list[0]!.file})`, taken);
    taken.add(name);
    return { name, pieces: list };
  });
}
