/** The latest result of each suite. */
import { HEALTHS, type Health } from '../../core/overview/health';
import { meanOfKnown } from '../../core/probes/suite';
import type { SuiteRecord, SuiteRunRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import { summariseRun, type SuiteSummary } from '../suites';
import { byOwner, healthOfSeries, type Provenance } from './series-facts';

/** This many runs are searched for a finished one, and for one to compare it with. */
const RUNS_READ = 4;

export interface SuiteResult extends Provenance {
  id: string;
  name: string;
  /** The run to show, which is the latest that finished if any did, and then the ones before it. */
  runs: SuiteSummary['runs'];
  hasLaterRun: boolean;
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

export async function readSuiteResults(store: Store): Promise<SuiteResults> {
  const { history } = store;
  const owners = new Map<string, string>();
  const readColumn = async (
    model: SuiteRunRecord['models'][number],
    promptCount: number,
  ): Promise<SuiteResult['columns'][number]> => {
    const runs = await history.getMany('runs', model.runIds.filter(Boolean));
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
    const latest = await history.find('suiteRuns', 'suite', lookup);
    const skipped = Math.max(
      0,
      latest.findIndex(({ complete }) => complete),
    );
    const runs = latest.slice(skipped);
    const { models = [], promptStarts = [] } = runs[0] ?? {};
    const columns = await Promise.all(models.map((one) => readColumn(one, promptStarts.length)));
    return {
      ...{ id, name, sample },
      runs: runs.map(summariseRun),
      hasLaterRun: skipped > 0,
      isMonitored: store
        .all('monitors')
        .some(({ subject }) => 'suiteId' in subject && subject.suiteId === id),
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
