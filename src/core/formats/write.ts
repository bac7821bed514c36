import type { Episodes } from '../episodes/columns';
import { FIELDS, inWritingOrder, isField, TIME } from '../episodes/fields';
import { defuse } from './table/headings';

export interface SeriesToWrite {
  name: string;
  episodes: Episodes;
  /** The number of the first episode, if these are a selection. */
  firstEpisode?: number;
}

const PIECE_LENGTH = 2 ** 16;

/** Joins short texts into pieces that are worth a write. */
export function* inPieces(texts: Iterable<string>): Generator<string> {
  let piece = '';
  for (const text of texts) {
    piece += text;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  if (piece) yield piece;
}

function spellingOf(name: string, timeQuote: string): (value: number) => string {
  if (name === TIME) return (time) => timeQuote + new Date(time).toISOString() + timeQuote;
  if (isField(name) && FIELDS[name].kind === 'flag') return (flag) => (flag ? 'true' : 'false');
  return String;
}

/** Yields each episode as a JSON object followed by `ending`. Missing values are left out. */
export function* jsonObjects(
  series: readonly SeriesToWrite[],
  ending: string = '',
): Generator<string> {
  for (const { name, episodes, firstEpisode = 1 } of series) {
    const opening = `{"series":${JSON.stringify(name)},"episode":`;
    const columns = inWritingOrder(episodes.columns.keys()).map((column) => ({
      key: `,${JSON.stringify(column)}:`,
      values: episodes.columns.get(column)!,
      spell: spellingOf(column, '"'),
    }));
    for (let index = 0; index < episodes.length; index++) {
      let text = opening + (firstEpisode + index);
      for (const { key, values, spell } of columns) {
        if (!Number.isNaN(values[index])) text += key + spell(values[index]!);
      }
      yield `${text}}${ending}`;
    }
  }
}

function* jsonArray(series: readonly SeriesToWrite[]): Generator<string> {
  let separator = '\n';
  yield '[';
  for (const object of jsonObjects(series)) {
    yield separator + object;
    separator = ',\n';
  }
  yield '\n]\n';
}

function csvText(text: string): string {
  const safe = defuse(text);
  return /^[\w.-]*$/.test(safe) ? safe : `"${safe.replaceAll('"', '""')}"`;
}

function* csvLines(series: readonly SeriesToWrite[]): Generator<string> {
  const names = inWritingOrder(series.flatMap(({ episodes }) => [...episodes.columns.keys()]));
  // Without a byte-order mark, Excel garbles any text that is not ASCII.
  const texts = [...names, ...series.map(({ name }) => name)];
  if (texts.some((text) => /\P{ASCII}/u.test(text))) yield '\uFEFF';
  yield `${['series', 'episode', ...names].map(csvText).join(',')}\r\n`;
  for (const { name, episodes, firstEpisode = 1 } of series) {
    const opening = `${csvText(name)},`;
    const columns = names.map((column) => ({
      values: episodes.columns.get(column),
      spell: spellingOf(column, ''),
    }));
    for (let index = 0; index < episodes.length; index++) {
      let line = opening + (firstEpisode + index);
      for (const { values, spell } of columns) {
        const value = values?.[index] ?? NaN;
        line += Number.isNaN(value) ? ',' : `,${spell(value)}`;
      }
      yield `${line}\r\n`;
    }
  }
}

/** Yields text that imports to the same values, in pieces of about 64 kB. */
export function writeEpisodes(
  format: 'json' | 'csv',
  series: readonly SeriesToWrite[],
): Iterable<string> {
  return inPieces(format === 'json' ? jsonArray(series) : csvLines(series));
}
