import { FULL_SCALE } from '../../core/episodes/fields';
import { concernOf, standingOf, type PairShares } from '../../core/episodes/shares';
import { meanOfKnown, meanShares } from '../../core/probes/suite';
import type { RunRecord } from '../../io/storage/records/runs';
import type { SuiteRunRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import { pageOf, type Page, type PageRequest } from '../../core/paging';

export type GridCell = RunRecord | 'deleted' | 'not-run';

export interface GridColumn extends PairShares {
  label: string;
  /** The id is absent if the run did not finish, or the series was deleted. */
  seriesId?: string;
  episode?: number;
  ci?: number;
  correct?: number;
  faults: number;
  /** The number of prompts whose pairs were too little assessed for a band. */
  withoutBand: number;
  /** Prompts that were not run, or whose run was deleted. */
  missing: number;
}

export interface SuiteGrid extends Page<{ index: number; prompt: string; cells: GridCell[] }> {
  id: string;
  complete: boolean;
  columns: GridColumn[];
}

const isRun = (cell: GridCell): cell is RunRecord => typeof cell === 'object';

/** Rows sort by this: faults first, then by CI, and among equals by their wrong answers. */
function concernOfRow(cells: readonly GridCell[]): number {
  const concerns = cells
    .filter(isRun)
    .map(
      (run) =>
        (run.ci === undefined ? FULL_SCALE + 1 : concernOf(run)) + (1 - (run.correct ?? 1)) / 2,
    );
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
  const rows = run.promptStarts.map((prompt, index) => {
    const cells = run.models.map(({ runIds }): GridCell => {
      const id = runIds[index];
      if (id === undefined) return 'not-run';
      return records.get(id) ?? 'deleted';
    });
    return { index, prompt, cells };
  });
  const columns = run.models.map(({ label, place }, model): GridColumn => {
    const runs = rows.map(({ cells }) => cells[model]!).filter(isRun);
    const scored = runs.flatMap(({ ci, ...cell }) => (ci === undefined ? [] : { ci, ...cell }));
    const ci = meanOfKnown(scored.map((cell) => cell.ci));
    const isUnusable = runs.reduce((sum, { usable, samples }) => sum + usable * 2 - samples, 0) < 0;
    const isFault = isUnusable || scored.length * 2 < runs.length;
    return {
      label,
      seriesId: place && store.get('series', place.seriesId)?.id,
      episode: place?.episode,
      ci: isFault ? undefined : ci && Math.round(ci),
      ...meanShares(scored),
      correct: isUnusable ? undefined : meanOfKnown(runs.map(({ correct }) => correct)),
      faults: runs.length - scored.length,
      withoutBand: scored.filter((cell) => !standingOf(cell).band).length,
      missing: rows.length - runs.length,
    };
  });
  rows.sort((a, b) => concernOfRow(b.cells) - concernOfRow(a.cells));
  return { id: run.id, complete: run.complete, columns, ...pageOf(rows, page) };
}
