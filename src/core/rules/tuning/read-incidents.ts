import { keyOf } from '../../formats/table/headings';
import { csvRecords, jsonEntries, type JsonEntry } from '../../formats/text/small-file';
import { delimitersFor, syntaxOf } from '../../formats/text/syntax';
import { noLateFacts, Pass, ReadAgain, type LateFacts } from '../../formats/pass';
import { quote, Refusal } from '../../formats/refusal';
import { TimeReader } from '../../formats/cells/times';
import type { Axis } from '../../episodes/axis';
import { isContainer } from '../../json';
import type { IncidentPeriod } from './incident';

const HEADINGS = {
  start: /^(start|started|starts|begin|began|from|since|first)(_?(at|time|date|episode))?$/,
  end: /^(end|ended|ends|stop|to|until|last|resolved)(_?(at|time|date|episode))?$/,
};
// Larger whole numbers are dates such as 20260301, or epoch times.
const HIGHEST_EPISODE = 19_000_000;

export interface WrittenPeriod {
  /** The place in the file, such as "line 3". A period that was typed into fields has none. */
  place?: string;
  start: unknown;
  end: unknown;
}

function columnsIn(headings: readonly unknown[]): [number, number] | undefined {
  const find = (pattern: RegExp): number =>
    headings.findIndex((heading) => pattern.test(keyOf(String(heading))));
  const [start, end] = [find(HEADINGS.start), find(HEADINGS.end)];
  return start >= 0 && end >= 0 ? [start, end] : undefined;
}

function csvRows(text: string): WrittenPeriod[] {
  const delimiters = delimitersFor(text);
  const delimiter = [...text].find((character) => delimiters.includes(character));
  const rows = csvRecords(text, delimiter ?? ',');
  const columns = columnsIn(rows[0]?.cells ?? []);
  if (!columns && rows[0] && !/\d/.test(rows[0].cells.join())) {
    throw new Refusal(`At line ${rows[0].line}, no columns are headed start and end. Rename them.`);
  }
  const [start, end] = columns ?? [0, 1];
  return rows
    .slice(columns ? 1 : 0)
    .map(({ cells, line }) => ({ place: `line ${line}`, start: cells[start], end: cells[end] }));
}

function jsonRow({ value: item, place }: JsonEntry): WrittenPeriod {
  const fields = isContainer(item) ? item : {};
  const columns = Array.isArray(item) ? [0, 1] : columnsIn(Object.keys(fields));
  if (!columns) throw new Refusal(`At ${place}, expected an object with a start and an end.`);
  const [start, end] = columns.map((column): unknown => Object.values(fields)[column]);
  return { place, start, end };
}

/** A document is one incident, a list of them, or an object around such a list. */
function incidentsIn(document: unknown): unknown[] {
  const fields = document as object;
  const isWrapper = !Array.isArray(document) && !columnsIn(Object.keys(fields));
  const lists = isWrapper ? Object.values(fields).filter(Array.isArray) : [];
  if (lists.length > 1) {
    throw new Refusal('This JSON holds several lists. Keep only the incidents of this series.');
  }
  const list: unknown = lists[0] ?? document;
  return Array.isArray(list) && (list.length === 0 || typeof list[0] === 'object') ? list : [list];
}

/** Returns the starts and ends in CSV, JSON or JSON Lines, as they are written. */
export function incidentRows(text: string): WrittenPeriod[] {
  const body = text.replace(/^\uFEFF/, '');
  const rows =
    syntaxOf(body) === 'other' ? csvRows(body) : jsonEntries(body, incidentsIn).map(jsonRow);
  if (rows.length === 0)
    throw new Refusal('There is no incident in this. Give a start and an end.');
  return rows;
}

function readPeriod({ place, start, end }: WrittenPeriod, times: TimeReader): IncidentPeriod {
  const refuse = (problem: string): never => {
    throw new Refusal(place ? `At ${place}, the ${problem}.` : `The ${problem}.`);
  };
  const point = (name: string, cell: unknown): [Axis, number] => {
    const text = typeof cell === 'string' || typeof cell === 'number' ? String(cell).trim() : '';
    const number = Number(text.replace(/,(?=\d{3}\b)/g, ''));
    const expected = 'a time such as 2026-03-01 10:00, or an episode number from 1';
    if (text === '') refuse(`${name} is missing; expected ${expected}`);
    const isEpisode = number <= HIGHEST_EPISODE;
    if (isEpisode && number >= 1 && Number.isInteger(number)) return ['episode', number];
    const time = isEpisode ? NaN : times.read(cell);
    if (typeof time === 'number' && !Number.isNaN(time)) return ['time', time];
    return refuse(`${name} is ${quote(cell)}; expected ${expected}`);
  };
  const [[axis, from], [endAxis, to]] = [point('start', start), point('end', end)];
  if (axis !== endAxis) refuse('start and the end must both be times, or both episode numbers');
  if (to < from) refuse('end comes before the start. Swap them');
  return { axis, from, to };
}

/** Returns one period for each row, or refuses with the place of the first bad one. */
export function readPeriods(
  rows: readonly WrittenPeriod[],
  zone?: string,
  lateFacts: LateFacts = noLateFacts(),
): IncidentPeriod[] {
  const times = new TimeReader(new Pass({ zone }, lateFacts));
  let periods: IncidentPeriod[];
  try {
    periods = rows.map((row) => readPeriod(row, times));
  } catch (error) {
    if (error instanceof ReadAgain) return readPeriods(rows, zone, lateFacts);
    throw error;
  }
  for (const { place, start, end } of lateFacts.dateOrder ? [] : rows) {
    const doubtful = [start, end].find(isAmbiguousDate);
    if (doubtful === undefined) continue;
    const subject = place ? `At ${place}, ${quote(doubtful)}` : quote(doubtful);
    throw new Refusal(`${subject} may have the day or the month first. Write it as 2026-03-01.`);
  }
  return periods;
}

function isAmbiguousDate(cell: unknown): boolean {
  const [dayFirst, monthFirst] = (['dmy', 'mdy'] as const).map((dateOrder) =>
    new TimeReader(new Pass({ dateOrder }, noLateFacts())).read(cell),
  );
  return !Object.is(dayFirst, monthFirst);
}
