/** The runs of one imported series. They are worked out from its rows, and never stored. */
import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { characterCount } from '../../core/formats/shapes/recorded-rows';
import {
  askedKey,
  runNamedBy,
  saidKey,
  splitIntoRuns,
  type Asking,
} from '../../core/recorded-runs';
import type { StoredRow } from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
import { Memo } from '../memo';
import { eachRecorded, requireSeries } from '../series';
import type { Workspace } from '../workspace';

/** What is kept in memory of a series' rows: a few numbers each, and none of their text. */
interface RowIndex {
  /** For each episode, the number of its prompt. */
  promptOf: Uint32Array;
  /** For each episode, about how many characters its scoring reads. */
  workOf: Float32Array;
  /** For each prompt, the key by which it meets the same prompt of another model. */
  saidKeys: string[];
}

export interface SeriesRun {
  seriesId: string;
  /** The episodes of its rows, in order. */
  episodes: number[];
  /** The number of different prompts that it asked. */
  prompts: number;
  /** The number of prompts in its suite, where the rows say so. */
  planned?: number;
  name?: string;
  time?: number;
  index: RowIndex;
}

/** Up to this many answers, a row costs its length. Beyond, the pairs cost more than the text. */
const FEW_ANSWERS = 5;

const remembered = new Memo<Promise<SeriesRun[]>>();

async function findRuns({ store, cache }: Workspace, { id }: SeriesRecord): Promise<SeriesRun[]> {
  const columns = await cache.load(id);
  const index: RowIndex = {
    promptOf: new Uint32Array(columns.length + 1),
    workOf: new Float32Array(columns.length + 1),
    saidKeys: [],
  };
  const numbers = new Map<string, number>();
  const askings: (Asking & { episode: number; planned?: number })[] = [];
  for await (const row of eachRecorded(store, id)) {
    const { episode, origin } = row;
    const asked = askedKey(row);
    if (!numbers.has(asked)) numbers.set(asked, index.saidKeys.push(saidKey(row)) - 1);
    const key = (index.promptOf[episode] = numbers.get(asked)!);
    const answers = row.responses.length;
    index.workOf[episode] = characterCount(row) * Math.max(1, answers / FEW_ANSWERS);
    const time = origin?.startedAt ?? valueAt(columns, TIME, episode - 1);
    askings.push({
      key,
      answers,
      time,
      episode,
      run: runNamedBy(row, episode - 1),
      planned: origin?.prompts,
    });
  }
  return splitIntoRuns(askings).map(({ rows, name, time }) => ({
    seriesId: id,
    episodes: rows.map((row) => askings[row]!.episode),
    prompts: new Set(rows.map((row) => askings[row]!.key)).size,
    planned: askings[rows[0]!]!.planned,
    name,
    time,
    index,
  }));
}

/** Oldest first. The rows are read once, and again only when the series has changed. */
export async function runsOfSeries(workspace: Workspace, seriesId: string): Promise<SeriesRun[]> {
  const { store } = workspace;
  const series = requireSeries(store, seriesId);
  let runs: SeriesRun[] | undefined;
  try {
    runs = await remembered.awaited(series, [], () => findRuns(workspace, series));
  } catch (error) {
    if (store.get('series', seriesId) === series) throw error;
  }
  // An append may have replaced the rows while they were being read.
  return runs && store.get('series', seriesId) === series
    ? runs
    : runsOfSeries(workspace, seriesId);
}

/** The id of a run as one side of a comparison. It still holds when rows are appended. */
export function recordedSideId({ seriesId, episodes }: SeriesRun): string {
  return `recorded:${seriesId}:${episodes[0]}`;
}

/** The run that holds an episode, with its rows. It is absent if that episode has no answers. */
export async function readRecordedRun(
  workspace: Workspace,
  seriesId: string,
  episode: number,
): Promise<(SeriesRun & { number: number; of: number; rows: StoredRow[] }) | undefined> {
  const runs = await runsOfSeries(workspace, seriesId);
  const index = runs.findIndex(({ episodes }) => episodes.includes(episode));
  const run = runs[index];
  if (!run) return undefined;
  const rows: StoredRow[] = [];
  for await (const row of eachRecorded(workspace.store, seriesId, run.episodes)) rows.push(row);
  return { ...run, number: index + 1, of: runs.length, rows };
}

/** The episodes that asked the same as this one in its run, itself included. */
export async function episodesBeside(
  workspace: Workspace,
  seriesId: string,
  episode: number,
): Promise<number[]> {
  const runs = await runsOfSeries(workspace, seriesId);
  const run = runs.find(({ episodes }) => episodes.includes(episode));
  if (!run) return [];
  const { promptOf } = run.index;
  return run.episodes.filter((other) => promptOf[other] === promptOf[episode]);
}
