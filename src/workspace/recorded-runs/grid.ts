/** Reads and scores the answers that one grid of imported answers shows. */
import { promptKeyOf } from '../../core/formats/scoring/recorded-changes';
import { samplesOf } from '../../core/formats/scoring/recorded-samples';
import { expectedInWords } from '../../core/probes/expected';
import { textOf } from '../../core/probes/request';
import { usableAnswers } from '../../core/probes/run';
import { askedIn } from '../../core/recorded-runs';
import type { SuitePrompt } from '../../core/probes/suite';
import { unwatchedTask } from '../../core/task';
import { wordPatterns } from '../../core/text';
import type { StoredRow } from '../../io/storage/records/recorded';
import type { Store } from '../../io/storage/store';
import { pacer } from '../pacing';
import { eachRecorded, scoreRows } from '../series';
import { gridCell, gridColumn, gridRow, type WholeGrid } from '../suites';
import type { Chosen } from './choice';
import type { Line } from './layout';

/** Gives each cell of these lines with its rows, as soon as the last of those has been read. */
async function* eachCell(
  store: Store,
  { columns }: Chosen,
  lines: readonly Line[],
): AsyncGenerator<{ line: number; column: number; rows: StoredRow[] }> {
  const pace = pacer(unwatchedTask().signal);
  for (const [column, { series }] of columns.entries()) {
    const lineOf = new Map<number, number>();
    lines.forEach((cells, line) => cells[column]?.forEach((episode) => lineOf.set(episode, line)));
    const episodes = [...lineOf.keys()].sort((a, b) => a - b);
    const begun = new Map<number, StoredRow[]>();
    for await (const row of eachRecorded(store, series.id, episodes)) {
      const line = lineOf.get(row.episode)!;
      const rows = begun.get(line) ?? [];
      begun.set(line, rows);
      if (rows.push(row) < lines[line]![column]!.length) continue;
      begun.delete(line);
      await pace();
      yield { line, column, rows };
    }
  }
}

export async function readRecordedGrid(store: Store, chosen: Chosen): Promise<WholeGrid> {
  const { columns, layout, datasetId, run, group, part } = chosen;
  const { start, end } = layout.parts[part - 1]!;
  const lines = layout.lines.slice(start, end);
  const cells = lines.map((line): WholeGrid['rows'][number]['cells'] =>
    line.map((episodes) => (episodes ? 'unreadable' : 'not-run')),
  );
  const asked = lines.map((): SuitePrompt => ({ prompt: '' }));
  for await (const { line, column, rows } of eachCell(store, chosen, lines)) {
    const last = rows.at(-1)!;
    // A comparison names pooled rows by the last of them too.
    const address = { seriesId: columns[column]!.series.id, episode: last.episode };
    cells[line]![column] = { ...gridCell(scoreRows(rows), address), promptKey: promptKeyOf(last) };
    asked[line] = { ...askedIn(last), expected: last.expected ?? asked[line]!.expected };
  }
  return {
    id: [datasetId, run, group, part].join(' '),
    complete: true,
    columns: columns.map(({ series, run: { episodes } }, column) =>
      gridColumn(
        { label: series.name, seriesId: series.id, episode: episodes.at(-1) },
        cells.map((line) => line[column]!),
      ),
    ),
    rows: cells.map((line, position) => gridRow(start + position, asked[position]!, line)),
  };
}

/** The prompts of a whole run, in its order. Where models differ in one, the last has its way. */
export async function readPrompts(store: Store, chosen: Chosen): Promise<StoredRow[]> {
  const prompts: StoredRow[] = [];
  for await (const { line, rows } of eachCell(store, chosen, chosen.layout.lines))
    prompts[line] = { ...rows.at(-1)!, responses: [] };
  return prompts;
}

/** For each part of a run, the number of its prompts in whose rows all the words are found. */
export async function countMatches(
  store: Store,
  chosen: Chosen,
  search: string,
): Promise<number[]> {
  const { lines, parts } = chosen.layout;
  const words = wordPatterns(search).map((pattern) => ({
    pattern,
    found: new Uint8Array(lines.length),
  }));
  for await (const { line, rows } of eachCell(store, chosen, lines)) {
    const texts = rows.flatMap(textsOf);
    for (const { pattern, found } of words)
      if (texts.some((text) => pattern.test(text))) found[line] = 1;
  }
  return parts.map(({ start, end }) => {
    let count = 0;
    for (let line = start; line < end; line++) if (words.every(({ found }) => found[line])) count++;
    return count;
  });
}

function textsOf(row: StoredRow): string[] {
  const { prompt, messages = [], rewordings = [], expected } = row;
  const answers = usableAnswers(samplesOf(row));
  return [
    prompt,
    ...rewordings,
    ...messages.map(textOf),
    expected ? expectedInWords(expected, 'fields') : '',
    ...answers,
  ];
}
