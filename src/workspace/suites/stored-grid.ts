/** The grid of a stored suite run. */
import type { SuitePrompt } from '../../core/probes/suite';
import { runBlobSchema, type RunRecord } from '../../io/storage/records/runs';
import type { SuiteRunRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import {
  gridColumn,
  gridRow,
  isInChange,
  pageOfGrid,
  type GridRequest,
  type SuiteGrid,
  type WholeGrid,
  type WholeRow,
} from './grid';
import { gridCell, type WholeCell } from './grid-cells';

const READ_AT_ONCE = 100;

interface ReadCell {
  /** The run's record as JSON. It changes whenever the run does. */
  version: string;
  cell: WholeCell | 'unreadable';
  asked?: SuitePrompt;
}

interface Kept {
  revision: number;
  /** How many runs the suite run had, deleted ones included. */
  runCount: number;
  cells: Map<string, ReadCell>;
  grid: WholeGrid;
}

// Only a run's blob has its answers. The latest grid is kept, so that a search reads none of them
// again, and a suite run under way reads only its new cells.
const latest = new WeakMap<Store, Kept>();

const runIdsOf = ({ models }: SuiteRunRecord): string[] =>
  models.flatMap(({ runIds }) => runIds).filter(Boolean);

function readCell(record: RunRecord, blob: unknown): ReadCell {
  const version = JSON.stringify(record);
  const run = runBlobSchema.safeParse(blob).data;
  if (!run) return { version, cell: 'unreadable' };
  const { id, seriesId, episode, ghostStreak } = record;
  const cell = { ...gridCell(run, { id }, record.wording), seriesId, episode, ghostStreak };
  return { version, cell, asked: run.settings };
}

async function readCells(store: Store, run: SuiteRunRecord, kept?: Kept): Promise<Kept['cells']> {
  const ids = runIdsOf(run);
  const known = kept?.cells ?? new Map<string, ReadCell>();
  const isGrowing = !run.complete && ids.length > (kept?.runCount ?? 0);
  const cells = new Map(isGrowing ? known : []);
  const records = await store.history.getMany(
    'runs',
    ids.filter((id) => !cells.has(id)),
  );
  const unread = records.filter((record) => {
    const before = known.get(record.id);
    if (before?.version !== JSON.stringify(record)) return true;
    cells.set(record.id, before);
    return false;
  });
  for (let from = 0; from < unread.length; from += READ_AT_ONCE) {
    const batch = unread.slice(from, from + READ_AT_ONCE);
    const blobs = await store.readBlobs(batch.map(({ id }) => id));
    for (const [at, record] of batch.entries()) cells.set(record.id, readCell(record, blobs[at]));
  }
  return cells;
}

function wholeGrid(store: Store, run: SuiteRunRecord, read: Kept['cells']): WholeGrid {
  const rows = run.promptStarts.map((prompt, index) => {
    const ids = run.models.map(({ runIds }) => runIds[index]);
    const cells = ids.map((id, model): WholeRow['cells'][number] => {
      if (!id) return run.models[model]!.error ? 'stopped' : 'not-run';
      return read.get(id)?.cell ?? 'deleted';
    });
    // The suite may have been edited since, so its runs say what was asked.
    const asked = ids.map((id) => read.get(id ?? '')?.asked).find(Boolean);
    return gridRow(index, asked ?? { prompt }, cells);
  });
  const columns = run.models.map(({ label, place, error }, model) =>
    gridColumn(
      {
        label,
        seriesId: place && store.get('series', place.seriesId)?.id,
        episode: place?.episode,
        isStopped: error !== undefined,
      },
      rows.map(({ cells }) => cells[model]!),
    ),
  );
  return { id: run.id, complete: run.complete, columns, rows };
}

/** Resolves to null if there is no such suite run. */
export async function readGrid(
  store: Store,
  suiteRunId: string,
  request: GridRequest,
): Promise<SuiteGrid | null> {
  const { revision } = store;
  const before = latest.get(store);
  let kept = before?.grid.id === suiteRunId ? before : undefined;
  if (kept?.revision !== revision) {
    const run = await store.history.get('suiteRuns', suiteRunId);
    if (!run) {
      latest.delete(store);
      return null;
    }
    const cells = await readCells(store, run, kept);
    kept = { revision, runCount: runIdsOf(run).length, cells, grid: wholeGrid(store, run, cells) };
    latest.set(store, kept);
  }
  return pageOfGrid(kept.grid, request, (cell) => isInChange(store, cell));
}
