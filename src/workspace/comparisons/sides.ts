/**
 * Reads what can be compared. A side's id is `suite:RUN:COLUMN`, `run:ID`, `series:ID` for a whole
 * import, or `recorded:SERIES:EPISODE` for the run of an import that holds that episode.
 */
import { settingsInWords, type Side } from '../../core/comparison';
import { sharedSettings } from '../../core/comparison/shared-settings';
import { sideOfRecorded } from '../../core/formats/scoring/recorded-side';
import { endpointLabel } from '../../core/probes/identity';
import type { Run } from '../../core/probes/run';
import { formatCount, shorten } from '../../core/text';
import { formatUtc } from '../../core/time';
import type { StoredRow } from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readRun } from '../probes';
import { readRecordedRun } from '../recorded-runs';
import { eachRecorded } from '../series';
import type { Workspace } from '../workspace';

const PROMPT_IN_TITLE = 80;

/** The parameters of the probe screen that show one prompt's answers. */
export type AnswersAddress = { run: string } | { series: string; episode: number };

export interface StoredSide extends Side<AnswersAddress> {
  /** The suite, the dataset or the prompt. */
  subject: string;
  /** What tells it from another side of the same name. */
  occasion: string;
  usedMeaning: boolean;
  /** Why its suite run stopped asking it. */
  error?: string;
}

type Pace = () => Promise<void>;

export function parseSideId(side: string): { kind: string; id: string; place: number } {
  const [kind = '', id = '', place] = side.split(':');
  return { kind, id, place: Number(place) };
}

/** Returns the imported series that a side reads, if it reads one. */
export function seriesOfSide(store: Store, side: string): SeriesRecord | undefined {
  const { kind, id } = parseSideId(side);
  return kind === 'series' || kind === 'recorded' ? store.get('series', id) : undefined;
}

const occasionAt = (time: number): string => formatUtc(time, 'second');

function answersOf(runs: readonly Run[]): Pick<StoredSide, 'settings' | 'rows' | 'usedMeaning'> {
  return {
    settings: sharedSettings(
      runs.map(({ endpoint, settings }) => settingsInWords({ ...endpoint, ...settings })),
    ),
    rows: runs.map(({ id, settings, samples }) => ({ ...settings, samples, address: { run: id } })),
    usedMeaning: runs.some(({ pairs }) => pairs.method === 'meaning'),
  };
}

async function readSingleRun(store: Store, id: string): Promise<StoredSide | undefined> {
  if (!(await store.history.get('runs', id))) return undefined;
  const run = await readRun(store, id);
  return {
    name: endpointLabel(run.endpoint, run.variant),
    subject: shorten(run.settings.prompt, PROMPT_IN_TITLE),
    occasion: occasionAt(run.time),
    ...answersOf([run]),
  };
}

async function readColumn(
  store: Store,
  id: string,
  place: number,
  pace: Pace,
): Promise<StoredSide | undefined> {
  const suiteRun = await store.history.get('suiteRuns', id);
  const column = suiteRun?.models[place];
  if (!column) return undefined;
  const kept = await store.history.getMany('runs', column.runIds);
  if (kept.length === 0 && column.runIds.length > 0) return undefined;
  const runs: Run[] = [];
  for (const record of kept) {
    await pace();
    runs.push(await readRun(store, record.id));
  }
  return {
    name: column.label,
    subject: store.get('suites', suiteRun.suiteId)?.name ?? '',
    occasion: occasionAt(suiteRun.time),
    planned: suiteRun.promptStarts.length,
    error: column.error,
    ...answersOf(runs),
  };
}

function importedSide(
  store: Store,
  series: SeriesRecord,
  name: string,
  rows: readonly StoredRow[],
): StoredSide {
  const dataset = store.get('datasets', series.datasetId)?.name ?? '';
  return {
    ...sideOfRecorded(name, rows, ({ episode }) => ({ series: series.id, episode })),
    subject: rows.at(-1)?.origin?.suite ?? dataset,
    occasion: dataset,
    usedMeaning: rows.some(({ method }) => method === 'meaning'),
  };
}

async function findSide(
  workspace: Workspace,
  side: string,
  pace: Pace,
): Promise<StoredSide | undefined> {
  const { store } = workspace;
  const { kind, id, place } = parseSideId(side);
  if (kind === 'run') return readSingleRun(store, id);
  if (kind === 'suite') return readColumn(store, id, place, pace);
  const series = seriesOfSide(store, side);
  if (!series) return undefined;
  if (kind === 'recorded') {
    const run = await readRecordedRun(workspace, id, place);
    if (!run) return undefined;
    const name = run.of > 1 ? `${series.name}, run ${formatCount(run.number)}` : series.name;
    return {
      ...importedSide(store, series, name, run.rows),
      planned: run.rows[0]?.origin?.prompts,
    };
  }
  const rows: StoredRow[] = [];
  for await (const row of eachRecorded(store, id)) {
    await pace();
    rows.push(row);
  }
  return importedSide(store, series, series.name, rows);
}

export async function readSide(workspace: Workspace, id: string, pace: Pace): Promise<StoredSide> {
  const side = await findSide(workspace, id, pace);
  if (!side) throw new Error('One of the two has been deleted. Choose another.');
  return side;
}
