/** Takes a new run of a probe or a suite through its series' detector, within its transaction. */
import { ChangeDetector, endOfChange, type Observation } from '../../core/change';
import type { Episode } from '../../core/episodes/columns';
import { ANSWERS_CHANGED } from '../../core/episodes/fields';
import type { Draft } from '../../io/storage/draft';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readChangeState, writeChangeState } from './learnt';
import {
  baselineOf,
  observationOf,
  readRuns,
  type Baseline,
  type RelatedRun,
} from './observations';

/** A series without a state learns from at most so many stored episodes, and so many runs in all. */
const MOST_EPISODES = 100;
const MOST_RUNS = 2000;
const NEW_REFERENCE = 'The answers are compared with a new baseline, or by new field rules.';

/** What the next episode and its series gain. */
export interface Followed {
  change: SeriesRecord['change'];
  metrics: Episode;
  changeAt: () => string | undefined;
}

/** Finds a series' latest stored episodes, newest first. */
type FindPast = (limit: number) => Promise<{ episode: number; runIds: string[] }[]>;

type Referenced = Observation & { baseline?: Baseline };

async function learnFromPast(
  store: Store,
  detector: ChangeDetector,
  findPast: FindPast,
  latest: readonly Referenced[],
): Promise<void> {
  const byKey = new Map(latest.map((observation) => [observation.key, observation]));
  const limit = Math.min(MOST_EPISODES, Math.ceil(MOST_RUNS / latest.length));
  for (const { episode, runIds } of (await findPast(limit)).reverse()) {
    const observations = (await readRuns(store, runIds)).map((run) => {
      const observation = observationOf(run);
      // Other field rules would make the prompt start afresh at the new run.
      const { fields, baseline } = byKey.get(observation.key) ?? {};
      const wasPinned = baseline && baseline.time <= run.time;
      return { ...observation, fields, baseline: wasPinned ? baseline : undefined };
    });
    detector.observe(episode, observations);
  }
}

async function follow(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
  runs: readonly RelatedRun[],
  findPast: FindPast,
  sharedBy?: number,
): Promise<Followed> {
  const episode = series.length + 1;
  const record = store.get('learnt', series.id);
  const { state, isUnreadable, isAccepted } = await readChangeState(store, series.id);
  const observations: Referenced[] = [];
  for (const observation of runs.map(observationOf))
    observations.push({ ...observation, baseline: await baselineOf(store, observation.key) });

  const detector = new ChangeDetector(state, sharedBy);
  if (!state && series.length > 0) {
    await learnFromPast(store, detector, findPast, observations);
    // The stored runs may show a change that the user has accepted long since.
    if (isUnreadable && !series.change) detector.accept();
  }
  const isForgotten = !state && !detector.isChanged;
  detector.observe(episode, observations);

  const found = detector.describe();
  const heldChange = isForgotten ? series.change : record?.heldChange;
  const change = found ? { since: found.since, sentence: found.sentence } : heldChange;
  const lostAt = isUnreadable ? episode : record?.lostAt;
  writeChangeState(draft, series.id, detector.state, { lostAt, heldChange });
  const ending = detector.hasNewReference ? NEW_REFERENCE : endOfChange(isAccepted);
  const sentence = change?.sentence ?? (series.change || isAccepted ? ending : undefined);
  return { change, metrics: { [ANSWERS_CHANGED]: change ? 1 : 0 }, changeAt: () => sentence };
}

/** The series of a suite's prompts pass their number as `sharedBy`, and so share one budget of false alarms. */
export function followProbe(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
  run: RelatedRun,
  sharedBy?: number,
): Promise<Followed> {
  const findPast: FindPast = async (limit) => {
    const lookup = { under: [series.id], backwards: true, limit };
    const records = await store.history.find('runs', 'episode', lookup);
    return records.map(({ episode, id }) => ({ episode, runIds: [id] }));
  };
  return follow(store, draft, series, [run], findPast, sharedBy);
}

export function followSuite(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
  runs: readonly RelatedRun[],
): Promise<Followed> {
  const findPast: FindPast = async (limit) => {
    const lookup = { under: [series.id], to: series.length + 1, backwards: true, limit };
    const records = await store.history.find('suiteRuns', 'episode', lookup);
    return records.flatMap(({ models }) =>
      models.flatMap(({ place, runIds }) =>
        place?.seriesId === series.id ? [{ episode: place.episode, runIds }] : [],
      ),
    );
  };
  return follow(store, draft, series, runs, findPast);
}
