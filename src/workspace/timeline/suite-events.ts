import type { Firing } from '../../core/triage/history';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

/** Suites may run side by side, so the run behind an episode need not be the last that began. */
const SUITE_RUNS_SEARCHED = 4;

type Onset = Pick<Firing, 'from' | 'fromTime'>;

/** The last answer for each store, rule and series, since the inbox asks again after every commit. */
const known = new WeakMap<Store, Map<string, Onset & { event?: string }>>();

async function findEvent(
  { history }: Store,
  seriesId: string,
  { from, fromTime = Infinity }: Onset,
): Promise<string | undefined> {
  const [runIds, suiteRuns] = await Promise.all([
    history.ids('runs', 'episode', { under: [seriesId, from] }),
    history.find('suiteRuns', 'time', {
      to: fromTime + 1,
      backwards: true,
      limit: SUITE_RUNS_SEARCHED,
    }),
  ]);
  return suiteRuns.find(({ models }) =>
    models.some(
      ({ place, runIds: cells }) =>
        (place?.seriesId === seriesId && place.episode === from) ||
        runIds.some((id) => cells.includes(id)),
    ),
  )?.id;
}

/**
 * Older and replayed firings name no event. This gives the last of them the suite run in which it
 * began, if any, which is enough to join its rule and series to the other prompts of that run.
 */
export async function withSuiteEvent(
  store: Store,
  ruleId: string,
  series: SeriesRecord,
  firings: Firing[],
): Promise<Firing[]> {
  const last = firings.at(-1);
  const isProbed = store.get('datasets', series.datasetId)?.origin === 'probe';
  if (!last || last.event || !isProbed || store.all('suites').length === 0) return firings;
  const answers = known.get(store) ?? known.set(store, new Map()).get(store)!;
  const key = `${ruleId} ${series.id}`;
  const { from, fromTime } = last;
  let answer = answers.get(key);
  if (!answer || answer.from !== from || answer.fromTime !== fromTime)
    answers.set(key, (answer = { from, fromTime, event: await findEvent(store, series.id, last) }));
  return answer.event ? firings.with(-1, { ...last, event: answer.event }) : firings;
}
