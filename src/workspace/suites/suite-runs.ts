import { countUnassessed } from '../../core/agreement/pairs';
import type { Endpoint } from '../../core/probes/endpoint';
import { endpointLabel, promptTitle } from '../../core/probes/identity';
import type { Run } from '../../core/probes/run';
import { measureSuite, settingsOfPrompt, suiteSeriesId } from '../../core/probes/suite';
import type { Progress, Task } from '../../core/task';
import { formatCount } from '../../core/text';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { SuiteRecord, SuiteRunRecord } from '../../io/storage/records/suites';
import { followSuite, readReferences, relateByMeaning, type RelatedRun } from '../changes';
import { gatherNotices } from '../outbox';
import {
  addMeasurement,
  addRun,
  probeSeries,
  takeRun,
  type Connections,
  type SampleChanges,
} from '../probes';
import type { Workspace } from '../workspace';

const PROMPT_START = 160;

export interface SuiteProgress extends Progress {
  suiteRunId: string;
}

/** Where the cells of a suite run come from. */
interface Cells {
  id: string;
  endpoints: readonly Endpoint[];
  runAt: (model: number, prompt: number) => RelatedRun | Promise<RelatedRun>;
}

/** Stores each cell as it comes, so that a cancel or a crash loses none that was paid for. */
async function fillGrid(
  workspace: Workspace,
  suite: SuiteRecord,
  { id, endpoints, runAt }: Cells,
  time: number,
): Promise<SuiteRunRecord> {
  if (endpoints.length === 0) throw new Error('Choose at least one endpoint.');
  const { store } = workspace;
  const record: SuiteRunRecord = {
    id,
    suiteId: suite.id,
    time,
    complete: false,
    byWording: [],
    promptStarts: suite.prompts.map((prompt) => promptTitle(prompt, PROMPT_START)),
    models: endpoints.map((endpoint) => ({
      endpointId: endpoint.id,
      label: endpointLabel(endpoint),
      runIds: [],
    })),
    sample: suite.sample,
  };
  const commit = (change: (draft: Draft) => Promise<void>): Promise<void> =>
    store.transact(async (draft) => {
      if (!store.get('suites', suite.id)) throw new Error('The suite has been deleted.');
      await change(draft);
      draft.put('suiteRuns', record);
    });

  const columns: RelatedRun[][] = [];
  for (const [model, { runIds }] of record.models.entries()) {
    const runs: RelatedRun[] = [];
    const seriesId = suiteSeriesId(suite, endpoints[model]!);
    const inSuite = { runId: id, seriesId, prompts: suite.prompts.length };
    for (const prompt of suite.prompts.keys()) {
      const taken = await runAt(model, prompt);
      await commit(async (draft) => {
        const { run } = await addRun(workspace, draft, taken, inSuite);
        runs.push({ ...run, relations: taken.relations });
        runIds.push(taken.id);
        if (countUnassessed(taken.pairs) > 0) record.byWording.push(taken.id);
      });
    }
    columns.push(runs);
  }
  await commit(async (draft) => {
    for (const [model, endpoint] of endpoints.entries()) {
      const seriesId = suiteSeriesId(suite, endpoint);
      const series = probeSeries(workspace, draft, endpoint, {
        id: seriesId,
        name: `Suite: ${suite.name}`,
      });
      const runs = columns[model]!;
      const { measurement, metrics } = measureSuite(runs);
      const followed = await followSuite(store, draft, series, runs);
      const { number } = await addMeasurement(
        workspace,
        draft,
        { ...series, change: followed.change },
        {
          time: runs.at(-1)!.time,
          measurement,
          metrics: { ...metrics, ...followed.metrics },
          changeAt: followed.changeAt,
          suiteSeriesId: seriesId,
          suiteRunId: id,
        },
      );
      record.models[model]!.place = { seriesId, episode: number };
    }
    record.complete = true;
  });
  return record;
}

/** Says why a cell takes long: a server that is silent, or the scoring of its answers. */
function noteOf(changes: SampleChanges): string | undefined {
  if (!Array.isArray(changes)) return 'label' in changes ? changes.label : undefined;
  return changes.flatMap(([, sample]) => ('note' in sample && sample.note) || [])[0];
}

/**
 * Runs a saved suite model by model, so that a local server loads each once.
 * Rejects if cancelled: the finished cells stay, and the suite's series gain no episode.
 */
export function runSuite(
  workspace: Workspace,
  suite: SuiteRecord,
  connections: readonly Connections[],
  { signal, report }: Task<SuiteProgress>,
): Promise<SuiteRunRecord> {
  const id = newId();
  const count = suite.prompts.length;
  const endpoints = connections.map(({ endpoint }) => endpoint);
  const references: Map<string, string[]>[] = [];
  const runAt = async (model: number, prompt: number): Promise<RelatedRun> => {
    const progress = {
      suiteRunId: id,
      label: `Asking ${endpoints[model]!.model}, prompt ${formatCount(prompt + 1)} of ${formatCount(count)}`,
      fraction: (model * count + prompt) / (endpoints.length * count),
    };
    report(progress);
    let shown: string | undefined;
    function showNote(changes: SampleChanges): void {
      const note = noteOf(changes);
      if (note === shown) return;
      shown = note;
      report(note ? { ...progress, label: `${progress.label}. ${note}` } : progress);
    }
    const settings = settingsOfPrompt(suite.settings, suite.prompts[prompt]!);
    const task = { signal, report: showNote };
    const run = await takeRun(workspace, connections[model]!, settings, task);
    if (settings.method !== 'meaning') return run;
    // The suite's series may know a prompt's usual answers by other texts than the prompt's own does.
    references[model] ??= await readReferences(workspace.store, suiteSeriesId(suite, run.endpoint));
    return relateByMeaning(workspace, run, task, { references: references[model] });
  };
  return gatherNotices(workspace, id, () =>
    fillGrid(workspace, suite, { id, endpoints, runAt }, workspace.now()),
  );
}

/** Stores finished runs as a run of a saved suite: a list a model, in the order of its prompts. */
export function storeSuiteRun(
  workspace: Workspace,
  suite: SuiteRecord,
  runs: readonly (readonly Run[])[],
): Promise<SuiteRunRecord> {
  const cells: Cells = {
    id: newId(),
    endpoints: runs.map(([first]) => first!.endpoint),
    runAt: (model, prompt) => runs[model]![prompt]!,
  };
  return fillGrid(workspace, suite, cells, runs[0]![0]!.time);
}
