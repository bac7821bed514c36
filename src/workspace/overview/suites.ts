/** The latest result of each suite. */
import type { AnswerTally } from '../../core/change';
import type { Decision, PromptSide } from '../../core/comparison';
import { pairsOf, sidesOf, type Pair } from '../../core/comparison/column-sides';
import { HEALTHS, type Health } from '../../core/overview/health';
import { meanOfKnown } from '../../core/probes/suite';
import { isSampleEndpoint } from '../../core/sample/endpoints';
import { shorten } from '../../core/text';
import type { SuiteRecord, SuiteRunRecord } from '../../io/storage/records/suites';
import { lastComparisonOf } from '../comparisons';
import { summariseRun, type SuiteSummary } from '../suites';
import type { Workspace } from '../workspace';
import { byOwner, healthOfSeries, type Provenance } from './series-facts';

/** This many runs are searched for a finished one, and for one to compare it with. */
const RUNS_READ = 4;
const LONGEST_TEXT = 400;

/** A comparison can take minutes. The overview's page asks for it, and until then it has no decision. */
export interface SuiteComparison extends Pair {
  decision?: Decision;
  /** The names of its two columns, unless it compares a run with the one before. */
  columns?: { before: string; after: string };
  /** The prompt that did most to make it worse or changed. */
  moved?: { title: string; before: AnswerTally; after: AnswerTally };
}

export interface SuiteResult extends Provenance {
  id: string;
  name: string;
  /** The latest run that finished, if any did, and otherwise the latest. */
  shown?: SuiteSummary['runs'][number];
  comparisons: SuiteComparison[];
  hasLaterRun: boolean;
  /** Whether monitors repeat every column of the shown run. */
  isMonitored: boolean;
  /** What each column of the shown run came to. `correct` is the mean share of right answers. */
  columns: { label: string; error?: string; correct?: number; prompts: Health[] }[];
  /** The worst result of each prompt over those columns. */
  prompts: Health[];
  time: number;
}

export interface SuiteResults {
  results: SuiteResult[];
  /** For the series of each prompt in those runs, the series of its column, or else its own. */
  owners: Map<string, string>;
}

function tallyOf({ answers }: PromptSide): AnswerTally {
  return {
    total: answers.reduce((sum, { count }) => sum + count, 0),
    answers: answers
      .slice(0, 2)
      .map((one) => ({ ...one, label: shorten(one.label, LONGEST_TEXT) })),
  };
}

function comparisonsOf(workspace: Workspace, runs: SuiteSummary['runs']): SuiteComparison[] {
  const [shown] = runs;
  if (!shown) return [];
  const isAcross = shown.columns.length > 1;
  return pairsOf(sidesOf(runs, shown))[isAcross ? 'first' : 'previous'].map(({ a, b }) => {
    const comparison = lastComparisonOf(workspace, [a, b])?.comparison;
    if (!comparison) return { a, b };
    const { decision, before, after, prompts } = comparison;
    const isBad = decision === 'worse' || decision === 'changed';
    const moved = isBad ? prompts.find((prompt) => prompt.decision === decision) : undefined;
    return {
      ...{ a, b, decision },
      columns: isAcross ? { before: before.name, after: after.name } : undefined,
      moved: moved && {
        title: shorten(moved.prompt, LONGEST_TEXT),
        before: tallyOf(moved.before),
        after: tallyOf(moved.after),
      },
    };
  });
}

export async function readSuiteResults(workspace: Workspace): Promise<SuiteResults> {
  const { store } = workspace;
  const { history } = store;
  const monitored = new Set(store.all('monitors').flatMap(({ seriesIds }) => seriesIds));
  const owners = new Map<string, string>();
  const readColumn = async (
    model: SuiteRunRecord['models'][number],
    promptCount: number,
  ): Promise<SuiteResult['columns'][number]> => {
    const runs = await history.getKept('runs', model.runIds.filter(Boolean));
    for (const { seriesId } of runs) owners.set(seriesId, model.place?.seriesId ?? seriesId);
    const byId = new Map(runs.map((run) => [run.id, run]));
    return {
      label: model.label,
      error: model.error,
      correct: model.error ? undefined : meanOfKnown(runs.map(({ correct }) => correct)),
      prompts: Array.from({ length: promptCount }, (_, at) => {
        const run = byId.get(model.runIds[at] ?? '');
        const series = run && store.get('series', run.seriesId);
        if (series) return healthOfSeries(series, run);
        return model.error ? 'failing' : 'unassessed';
      }),
    };
  };
  const read = async ({ id, name, sample, createdAt }: SuiteRecord): Promise<SuiteResult> => {
    const lookup = { under: [id], backwards: true, limit: RUNS_READ };
    const latest = await history.getKept(
      'suiteRuns',
      await history.ids('suiteRuns', 'suite', lookup),
    );
    const skipped = Math.max(
      0,
      latest.findIndex(({ complete }) => complete),
    );
    const runs = latest.slice(skipped);
    const summaries = runs.map(summariseRun);
    const { models = [], promptStarts = [] } = runs[0] ?? {};
    const columns = await Promise.all(models.map((one) => readColumn(one, promptStarts.length)));
    return {
      ...{ id, name },
      // The sample's suite, run on a model of the user's, gives results that are the user's.
      sample: sample && models.every(({ endpointId }) => isSampleEndpoint(endpointId)),
      shown: summaries[0],
      comparisons: comparisonsOf(workspace, summaries),
      hasLaterRun: skipped > 0,
      isMonitored: models.every(({ place }) => monitored.has(place?.seriesId ?? '')),
      columns,
      prompts: promptStarts.flatMap(
        (_, at) =>
          HEALTHS.find((health) => columns.some(({ prompts }) => prompts[at] === health)) ?? [],
      ),
      time: runs[0]?.time ?? createdAt,
    };
  };
  const results = await Promise.all(store.all('suites').map(read));
  return { results: results.sort((a, b) => byOwner(a, b) || b.time - a.time), owners };
}
