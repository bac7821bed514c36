/** What several parts of the overview read of a series. Each read is bounded, and kept until it changes. */
import type { AnswerTally } from '../../core/change';
import { GHOST_CONFIRMED_AT } from '../../core/episodes/from-scores';
import { healthOf, type Health } from '../../core/overview/health';
import { verdictOf } from '../../core/probes/verdict';
import { groundsOf } from '../../core/triage/factors';
import type { FiringRecord } from '../../io/storage/records/firings';
import type { RunRecord } from '../../io/storage/records/runs';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readLearning } from '../changes';
import { Memo } from '../memo';
import { readRun } from '../probes';
import { gridCell, type GridAnswer } from '../suites';

export interface Provenance {
  sample?: boolean;
  synthetic?: boolean;
}

export function provenanceOf(store: Store, series: SeriesRecord | undefined): Provenance {
  const { sample, synthetic } = store.get('datasets', series?.datasetId ?? '') ?? {};
  return { sample, synthetic };
}

/** The user's own things come before the sample's. */
export function byOwner(a: Provenance, b: Provenance): number {
  return Number(a.sample ?? false) - Number(b.sample ?? false);
}

/** A run that was scored again or given more samples knows better than its episode. */
export function healthOfSeries({ latest, change }: SeriesRecord, run?: RunRecord): Health {
  const changed = change !== undefined;
  if (!run) return healthOf({ ...latest, changed });
  const { ci, ghostStreak = 0 } = run;
  const [ghost, suspect] = [ghostStreak >= GHOST_CONFIRMED_AT, ghostStreak > 0];
  return healthOf({ ...run, changed, fault: ci === undefined, ghost, suspect });
}

/** The firing of a change that was accepted ends only with the next run, but is over for the user. */
export function openFirings(store: Store): FiringRecord[] {
  return store.history
    .current('firings')
    .filter(
      ({ seriesId, rule }) =>
        !store.get('learnt', seriesId)?.isAccepted || groundsOf(rule) !== 'change',
    );
}

const lastRunIds = new Memo<Promise<string[]>>();

/** Finds the run behind the last episode of each series that still has it, by the series' id. */
export async function findLastRuns(
  { history }: Store,
  all: readonly SeriesRecord[],
): Promise<Map<string, RunRecord>> {
  const ids = await Promise.all(
    all.map((series) =>
      lastRunIds.awaited(series, [], () =>
        history.ids('runs', 'episode', { under: [series.id, series.length] }),
      ),
    ),
  );
  const runs = await history.getKept('runs', ids.flat());
  return new Map(runs.map((run) => [run.seriesId, run]));
}

const learnings = new Memo<ReturnType<typeof readLearning>>();

export function learningOf(store: Store, series: SeriesRecord): ReturnType<typeof readLearning> {
  return learnings.awaited(series, [store.get('learnt', series.id)], () =>
    readLearning(store, series),
  );
}

export interface LastAnswers extends AnswerTally {
  verdict: string;
}

/** A wrong answer is told whole, since the field that makes it wrong may be one that never varies. */
function labelOf({ text, gist, fields, right }: GridAnswer): string {
  const varying = fields.filter(({ varies }) => varies);
  const told = (varying.length > 0 && right !== false ? varying : fields).map(
    ({ name, value }) => `${name}: ${value}`,
  );
  return [gist ?? text, ...told].filter(Boolean).join(', ');
}

const lastAnswers = new Memo<Promise<LastAnswers | undefined>>();

/** Resolves to nothing if the run cannot be read, which its own page then says. */
export function readLastAnswers(
  store: Store,
  series: SeriesRecord,
  record: RunRecord,
): Promise<LastAnswers | undefined> {
  return lastAnswers.awaited(series, [JSON.stringify(record)], async () => {
    const run = await readRun(store, record.id).catch(() => undefined);
    if (!run) return undefined;
    const cell = gridCell(run, { id: run.id }, record.wording);
    return {
      verdict: verdictOf(run).headline,
      total: cell.usable,
      answers: cell
        .readAnswers()
        .map((answer) => ({ label: labelOf(answer), count: answer.count, right: answer.right })),
    };
  });
}
