/** Reads a bounded, evenly spread choice of one prompt's runs, wherever a series keeps its answers. */
import type { ChartedRun } from '../../core/change';
import { observationOf as observationOfRow } from '../../core/formats/scoring/recorded-changes';
import type { Run } from '../../core/probes/run';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { answerRecords, recordedAt } from '../series';
import { answersOf, readRuns } from './observations';

const MOST_RUNS = 120;
const MOST_ROWS = 600;
/** A blob of imported answers holds about half a million characters. */
const MOST_BLOBS = 12;
const MOST_CHARACTERS = 1_000_000;

/** The episodes from `first` to `last`, both included. */
export interface EpisodeRange {
  first: number;
  last: number;
}

export interface Charted {
  runs: ChartedRun[];
  /** Whether runs were left out to bound the work. */
  isSample: boolean;
}

function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, at) =>
    length > 1 ? Math.round((at * (count - 1)) / (length - 1)) : count - 1,
  );
}

function spreadOf<Item>(items: readonly Item[], most: number): Item[] {
  return spread(items.length, most).map((index) => items[index]!);
}

async function readRows(
  store: Store,
  seriesId: string,
  key: string,
  { first, last }: EpisodeRange,
): Promise<Charted> {
  const records = answerRecords(store, seriesId).filter(
    (one) => one.first <= last && one.last >= first,
  );
  const runs: ChartedRun[] = [];
  // A digest is slow, and a prompt that is no conversation needs only one.
  const keys = new Map<string, string>();
  for (const record of spreadOf(records, MOST_BLOBS)) {
    // Asking for one episode gives all the rows of its blob.
    for (const row of (await recordedAt(store, seriesId, [record.first])).values()) {
      const known = row.messages ? undefined : keys.get(row.prompt);
      if (row.episode < first || row.episode > last || (known ?? key) !== key) continue;
      const { key: own, prompt, fields, answers } = observationOfRow(row);
      if (!row.messages) keys.set(prompt, own);
      if (own === key) runs.push({ episode: row.episode, prompt, fields, answers });
    }
  }
  const isSample = records.length > MOST_BLOBS || runs.length > MOST_ROWS;
  return { runs: spreadOf(runs, MOST_ROWS), isSample };
}

/** Returns a function that finds the id of a prompt's run at an episode of its own series or of a suite's. */
function runFinder(
  { history }: Store,
  seriesId: string,
  key: string,
): (episode: number) => Promise<string | undefined> {
  let row = 0;
  return async (episode) => {
    const lookup = { under: [seriesId, episode] };
    if (key === seriesId) return (await history.ids('runs', 'episode', lookup))[0];
    const suiteRun = (await history.find('suiteRuns', 'episode', lookup)).at(-1);
    const { runIds = [] } =
      suiteRun?.models.find(({ place }) => place?.seriesId === seriesId) ?? {};
    // A prompt keeps its row unless the suite was reordered.
    for (const ids of [runIds.slice(row, row + 1), runIds]) {
      const run = (await history.getMany('runs', ids)).find((one) => one.seriesId === key);
      if (!run) continue;
      row = runIds.indexOf(run.id);
      return run.id;
    }
    return undefined;
  };
}

async function readProbed(
  store: Store,
  seriesId: string,
  key: string,
  range: EpisodeRange,
): Promise<Charted> {
  const find = runFinder(store, seriesId, key);
  const count = range.last - range.first + 1;
  const episodes = new Map<string, number>();
  for (const index of spread(count, MOST_RUNS)) {
    const id = await find(range.first + index);
    if (id) episodes.set(id, range.first + index);
  }
  const charted = (run: Run): ChartedRun => {
    const { prompt, fields } = run.settings;
    return { episode: episodes.get(run.id)!, prompt, fields, answers: answersOf(run) };
  };
  const runs = await readRuns(store, [...episodes.keys()]);
  return { runs: runs.map(charted), isSample: count > MOST_RUNS };
}

export async function readChartedRuns(
  store: Store,
  series: SeriesRecord,
  key: string,
  range: EpisodeRange,
): Promise<Charted> {
  const found = await (series.hasAnswers ? readRows : readProbed)(store, series.id, key, range);
  const given = found.runs.some(({ answers }) => answers.length > 0) ? found.runs : [];
  const size = given.flatMap(({ answers }) => answers).reduce((sum, { length }) => sum + length, 0);
  const runs = spreadOf(given, Math.ceil((given.length * MOST_CHARACTERS) / (size || 1)));
  return { runs, isSample: found.isSample || runs.length < given.length };
}
