import { countUnassessed } from '../../core/agreement/pairs';
import { planColumns, seriesOfColumn, type ColumnPlan } from '../../core/probes/columns';
import { promptTitle } from '../../core/probes/identity';
import type { Run } from '../../core/probes/run';
import { measureSuite } from '../../core/probes/suite-episode';
import type { Progress, Task } from '../../core/task';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { SuiteRecord, SuiteRunRecord } from '../../io/storage/records/suites';
import { followSuite, readReferences, relateByMeaning, type RelatedRun } from '../changes';
import { gatherNotices } from '../outbox';
import { addMeasurement, addRun, compareWithPast, probeSeries } from '../probes';
import type { Workspace } from '../workspace';
import { askSuite, type ConnectedColumn, type SuiteCell } from './ask-suite';

const PROMPT_START = 160;
/** A commit a cell cannot keep up with a quick server, so cells that wait share one, within limits. */
const CELLS_A_COMMIT = 50;
const LONGEST_WAIT_MS = 1000;

type WrittenCell = Omit<SuiteCell, 'label' | 'isNextReady'>;

export interface SuiteProgress extends Progress {
  suiteRunId: string;
}

/** Writes one suite run. Cells are stored as they come, so that a crash loses few. */
class GridWriter {
  readonly record: SuiteRunRecord;
  /** The runs of each column in the order of the prompts, those that were skipped included. */
  private readonly runs: RelatedRun[][];
  /** The series of each column. Its id is worked out once, as that reads every prompt. */
  readonly series: { id: string; name: string }[];

  constructor(
    private readonly workspace: Workspace,
    private readonly suite: SuiteRecord,
    private readonly plans: readonly ColumnPlan[],
    time: number,
  ) {
    if (plans.length === 0) throw new Error('Choose at least one endpoint.');
    this.runs = plans.map(() => []);
    this.series = plans.map((plan) => seriesOfColumn(suite, plan));
    this.record = {
      id: newId(),
      suiteId: suite.id,
      time,
      complete: false,
      byWording: [],
      promptStarts: suite.prompts.map((prompt) => promptTitle(prompt, PROMPT_START)),
      models: plans.map(({ id, endpoint, label }) => ({
        endpointId: endpoint.id,
        columnId: id,
        label,
        runIds: [],
      })),
      sample: suite.sample,
    };
  }

  /** Stores cells of one column in one commit. */
  async add(cells: readonly WrittenCell[]): Promise<void> {
    if (cells.length === 0) return;
    const { record, suite } = this;
    await this.commit(async (draft) => {
      for (const { column, prompt, run: taken, error, needsKey, scorerId, skipped } of cells) {
        const model = record.models[column]!;
        if (error) Object.assign(model, { error, needsKey, scorerId });
        const seriesId = this.series[column]!.id;
        const inSuite = { runId: record.id, seriesId, prompts: suite.prompts.length };
        const added = skipped ? undefined : await addRun(this.workspace, draft, taken, inSuite);
        this.runs[column]![prompt] = { ...taken, ...added?.run };
        if (!added) continue;
        while (model.runIds.length < prompt) model.runIds.push('');
        model.runIds[prompt] = taken.id;
        if (countUnassessed(taken.pairs) > 0) record.byWording.push(taken.id);
      }
    });
  }

  /** Gives each column's series its episode. */
  async complete(): Promise<SuiteRunRecord> {
    const { workspace, record } = this;
    await this.commit(async (draft) => {
      for (const [column, { endpoint }] of this.plans.entries()) {
        const model = record.models[column]!;
        const series = probeSeries(workspace, draft, endpoint, this.series[column]!);
        const runs = this.runs[column]!;
        const { measurement, metrics } = measureSuite(runs, model.error !== undefined);
        const followed = await followSuite(workspace.store, draft, series, runs);
        const { number } = await addMeasurement(
          workspace,
          draft,
          { ...series, change: followed.change },
          {
            time: runs.reduce((latest, { time }) => Math.max(latest, time), -Infinity),
            measurement,
            metrics: { ...metrics, ...followed.metrics },
            changeAt: followed.changeAt,
            error: model.error,
            suiteSeriesId: series.id,
            suiteRunId: record.id,
          },
        );
        model.place = { seriesId: series.id, episode: number };
      }
      record.complete = true;
    });
    return record;
  }

  private commit(change: (draft: Draft) => Promise<void>): Promise<void> {
    const { store } = this.workspace;
    return store.transact(async (draft) => {
      if (!store.get('suites', this.suite.id)) throw new Error('The suite has been deleted.');
      await change(draft);
      draft.put('suiteRuns', this.record);
    });
  }
}

/**
 * Runs a saved suite. Rejects if cancelled: the finished cells stay, and the suite's series gain no
 * episode. The prompts that a stopped column never asked get no run, unless `isMonitored`: a
 * monitor's series must not fall silent, so each then gains a fault.
 */
export async function runSuite(
  workspace: Workspace,
  suite: SuiteRecord,
  columns: readonly ConnectedColumn[],
  { signal, report }: Task<SuiteProgress>,
  { isMonitored = false }: { isMonitored?: boolean } = {},
): Promise<SuiteRunRecord> {
  const grid = new GridWriter(workspace, suite, planColumns(suite, columns), workspace.now());
  const suiteRunId = grid.record.id;
  const references: Map<string, string[]>[] = [];
  async function relate({ column, run }: SuiteCell, task: Task): Promise<RelatedRun> {
    if (run.settings.method !== 'meaning') return run;
    const compared = await compareWithPast(workspace, run, task);
    // The suite's series may know a prompt's usual answers by other texts than the prompt's own does.
    references[column] ??= await readReferences(workspace.store, grid.series[column]!.id);
    return relateByMeaning(workspace, compared, task, { references: references[column] });
  }
  const waiting: WrittenCell[] = [];
  let waitingSince = 0;
  async function store(cell: SuiteCell, task: Task): Promise<void> {
    const run = await relate(cell, task).catch((error: unknown) => {
      if (signal.aborted) return cell.run;
      throw error;
    });
    if (waiting.length === 0) waitingSince = workspace.now();
    // Pausing a monitor must not give it faults, for cells that were not asked or not yet scored.
    const isCutShort = signal.aborted && (cell.skipped || run.pairs.problem !== undefined);
    waiting.push({ ...cell, run, skipped: isMonitored ? isCutShort : cell.skipped });
    const mayWait =
      waiting.length < CELLS_A_COMMIT && workspace.now() - waitingSince < LONGEST_WAIT_MS;
    if (!cell.isNextReady || !mayWait) await grid.add(waiting.splice(0));
  }
  const task = { signal, report: (progress: Progress) => report({ ...progress, suiteRunId }) };
  return gatherNotices(workspace, suiteRunId, async () => {
    await askSuite(suite, columns, workspace, task, store).finally(() => grid.add(waiting));
    return grid.complete();
  });
}

/** Stores finished runs as a run of a saved suite: a list an endpoint, in the order of its prompts. */
export async function storeSuiteRun(
  workspace: Workspace,
  suite: SuiteRecord,
  runs: readonly (readonly Run[])[],
): Promise<SuiteRunRecord> {
  const sources = runs.map(([first]) => ({ endpoint: first!.endpoint }));
  const plans = planColumns(suite, sources);
  const grid = new GridWriter(workspace, suite, plans, runs[0]![0]!.time);
  for (const [column, { variant, twin }] of plans.entries()) {
    await grid.add(
      runs[column]!.map((run, prompt) => ({
        column,
        prompt,
        run: { ...run, variant, twin },
        skipped: false,
      })),
    );
  }
  return grid.complete();
}
