/** The runs of one imported series. They are worked out from its rows, and never stored. */
import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { askedKey, splitIntoRuns, type Asking } from '../../core/recorded-runs';
import type { StoredRow } from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
import { Memo } from '../memo';
import { eachRecorded, requireSeries } from '../series';
import type { Workspace } from '../workspace';

export interface SeriesRun {
  seriesId: string;
  /** The episodes of its rows, in order. */
  episodes: number[];
  /** The number of different prompts that it asked. */
  prompts: number;
  name?: string;
  time?: number;
}

const remembered = new Memo<Promise<SeriesRun[]>>();

async function findRuns({ store, cache }: Workspace, { id }: SeriesRecord): Promise<SeriesRun[]> {
  const columns = await cache.load(id);
  const keys = new Map<string, number>();
  const askings: (Asking & { episode: number })[] = [];
  for await (const row of eachRecorded(store, id)) {
    const { episode, responses } = row;
    const asked = askedKey(row);
    if (!keys.has(asked)) keys.set(asked, keys.size);
    const time = valueAt(columns, TIME, episode - 1);
    askings.push({ key: keys.get(asked)!, answers: responses.length, time, episode });
  }
  return splitIntoRuns(askings).map(({ rows, name, time }) => ({
    seriesId: id,
    episodes: rows.map((row) => askings[row]!.episode),
    prompts: new Set(rows.map((row) => askings[row]!.key)).size,
    name,
    time,
  }));
}

/** Oldest first. The rows are read once, and again only when the series has changed. */
export async function runsOfSeries(workspace: Workspace, seriesId: string): Promise<SeriesRun[]> {
  const series = requireSeries(workspace.store, seriesId);
  try {
    return await remembered.of(series, [], () => findRuns(workspace, series));
  } catch (error) {
    remembered.forget(series);
    // An append may have replaced the rows while they were being read.
    if (workspace.store.get('series', seriesId) === series) throw error;
    return runsOfSeries(workspace, seriesId);
  }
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
