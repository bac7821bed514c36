import { FULL_SCALE } from '../../core/episodes/fields';
import { meanOfKnown } from '../../core/probes/suite';
import type { RunRecord } from '../../io/storage/records/runs';
import type { SuiteRunRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import { pageOf, type Page, type PageRequest } from '../../core/paging';

type RunCell = RunRecord & { byWording: boolean };
export type GridCell = RunCell | 'deleted' | 'not-run';

export interface GridColumn {
  label: string;
  /** The id is absent if the run did not finish, or the series was deleted. */
  seriesId?: string;
  ci?: number;
  correct?: number;
  faults: number;
  /** Prompts that were not run, or whose run was deleted. */
  missing: number;
}

export interface SuiteGrid extends Page<{ index: number; prompt: string; cells: GridCell[] }> {
  id: string;
  complete: boolean;
  columns: GridColumn[];
}

const isRun = (cell: GridCell): cell is RunCell => typeof cell === 'object';

/** Rows sort by this: faults first, then by CI, and among equals by their wrong answers. */
function concernOf(cells: readonly GridCell[]): number {
  const concerns = cells
    .filter(isRun)
    .map(({ ci = FULL_SCALE + 1, correct = 1 }) => ci + (1 - correct) / 2);
  return Math.max(-1, ...concerns);
}

export async function readGrid(
  store: Store,
  run: SuiteRunRecord,
  page: PageRequest,
): Promise<SuiteGrid> {
  const stored = await store.history.getMany(
    'runs',
    run.models.flatMap(({ runIds }) => runIds),
  );
  const records = new Map(stored.map((record) => [record.id, record]));
  const byWording = new Set(run.byWording);
  const rows = run.promptStarts.map((prompt, index) => {
    const cells = run.models.map(({ runIds }): GridCell => {
      const id = runIds[index];
      if (id === undefined) return 'not-run';
      const record = records.get(id);
      return record ? { ...record, byWording: byWording.has(id) } : 'deleted';
    });
    return { index, prompt, cells };
  });
  const columns = run.models.map(({ label, place }, model): GridColumn => {
    const runs = rows.map(({ cells }) => cells[model]!).filter(isRun);
    const ci = meanOfKnown(runs.map((cell) => cell.ci));
    return {
      label,
      seriesId: place && store.get('series', place.seriesId)?.id,
      ci: ci && Math.round(ci),
      correct: meanOfKnown(runs.map(({ correct }) => correct)),
      faults: runs.filter((cell) => cell.ci === undefined).length,
      missing: rows.length - runs.length,
    };
  });
  rows.sort((a, b) => concernOf(b.cells) - concernOf(a.cells));
  return { id: run.id, complete: run.complete, columns, ...pageOf(rows, page) };
}
