/** How each monitor stands, and how its latest runs went. */
import { LOGPROB_DISTANCE, type CanaryStatus } from '../../core/canary';
import { valueAt } from '../../core/episodes/columns';
import type { Point } from '../../core/episodes/decimate';
import { readShares, restsOnWording } from '../../core/episodes/shares';
import {
  byState,
  monitorStateOf,
  worstOf,
  type Health,
  type MonitorState,
} from '../../core/overview/health';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readCanaryStatus } from '../canary';
import { Memo } from '../memo';
import { idleSeries, stoppedMonitors, type MonitorSummary } from '../monitors';
import type { Workspace } from '../workspace';
import {
  byOwner,
  findLastRuns,
  healthOfSeries,
  learningOf,
  openFirings,
  type Provenance,
} from './series-facts';

const RUNS_IN_TREND = 40;

const OF_A_CANARY: Record<CanaryStatus['kind'], MonitorState> = {
  down: 'failing',
  'no-logprobs': 'failing',
  changed: 'changed',
  mixed: 'mixed',
  unusual: 'unusual',
  noisy: 'unassessed',
  learning: 'learning',
  unchanged: 'steady',
};

export interface Trend {
  /** The CI of each of the latest runs, or a canary's distance. What was not assessed is a gap. */
  points: Point[];
  changedSince?: number;
}

export interface MonitorStanding extends Provenance {
  id: string;
  name: string;
  state: MonitorState;
  everyMs: number;
  isCanary: boolean;
  models: { label: string; seriesId?: string; trend?: Trend }[];
  seriesIds: string[];
  /** When it last ran, and why that failed if it did. */
  time?: number;
  error?: string;
  /** The last result of each prompt on each model. */
  prompts: Health[];
  /** Where a canary stands, in its own words. */
  sentence?: string;
  /** All that was found at its last check, of which `state` is only the most pressing. */
  found: MonitorState[];
}

const canaryStatuses = new Memo<Promise<CanaryStatus>>();

function statusOfCanary(store: Store, series: SeriesRecord): Promise<CanaryStatus> {
  return canaryStatuses.awaited(series, [store.get('learnt', series.id)], () =>
    readCanaryStatus(store, series.id),
  );
}

/** Lists the monitors, the most pressing first. */
export async function readMonitorStandings(
  { store, now }: Workspace,
  monitors: readonly MonitorSummary[],
): Promise<MonitorStanding[]> {
  const stopped = new Set(stoppedMonitors(store, now()).map(({ id }) => id));
  const idle = idleSeries(store, now());
  const firing = new Set(openFirings(store).map(({ seriesId }) => seriesId));
  const blind = new Set(
    store.history
      .current('spells')
      .flatMap(({ kind, seriesId }) => (kind === 'blind' ? seriesId : [])),
  );
  const ofDetector = async (series: SeriesRecord): Promise<MonitorState[]> => {
    const { learning, unassessedCount, isUnreadable } = (await learningOf(store, series)).standing;
    if (unassessedCount > 0 || isUnreadable) return ['unassessed'];
    return learning ? ['learning'] : [];
  };

  const read = async (monitor: MonitorSummary): Promise<MonitorStanding> => {
    const { id, name, subject, schedule, models, last, isRecording } = monitor;
    const seriesIds = store.get('monitors', id)?.seriesIds ?? [];
    const all = seriesIds.flatMap((each) => store.get('series', each) ?? []);
    const main = all.filter((series) => models.some(({ seriesId }) => seriesId === series.id));
    const isCanary = 'canary' in subject;
    const asked = isCanary
      ? []
      : 'suiteId' in subject
        ? all.filter((one) => !main.includes(one))
        : all;
    const runs = await findLastRuns(store, asked);
    const prompts = asked.map((series) => healthOfSeries(series, runs.get(series.id)));
    const canary = isCanary && main[0] ? await statusOfCanary(store, main[0]) : undefined;
    const found: MonitorState[] = canary
      ? [OF_A_CANARY[canary.kind]]
      : [
          ...prompts,
          ...main.filter((one) => !asked.includes(one)).map((one) => healthOfSeries(one)),
          ...(await Promise.all(main.map(ofDetector))).flat(),
        ];
    if (last?.error && !canary) found.push('failing');
    // A prompt or a column that was added since the last run has no series yet.
    if (all.length < seriesIds.length) found.push('waiting');
    if (seriesIds.some((each) => firing.has(each))) found.push('firing');
    if (seriesIds.some((each) => blind.has(each))) found.push('blind');
    // After an edit, the last run may be of series that the monitor no longer feeds.
    const time = last && main.length > 0 ? last.time : undefined;
    return {
      sample: isRecording || undefined,
      ...{ id, name, isCanary, seriesIds, time, prompts },
      models: models.map(({ label, seriesId }) => ({ label, seriesId })),
      everyMs: schedule.everyMs,
      error: last?.error,
      sentence: canary?.sentence,
      found: [...new Set(found)],
      // The sample's monitor is a recording, and stands as it did at its last run.
      state: isRecording
        ? worstOf(found)
        : monitorStateOf({
            isStopped: stopped.has(id),
            isPaused: schedule.hold === 'paused',
            isLate: idle.has(seriesIds[0] ?? ''),
            everyMs: schedule.everyMs,
            ageMs: time === undefined ? undefined : now() - time,
            found,
          }),
    };
  };
  return (await Promise.all(monitors.map(read))).sort((a, b) => byOwner(a, b) || byState(a, b));
}

async function readTrend(
  { store, cache }: Workspace,
  seriesId: string,
  column: string,
): Promise<Trend> {
  const { episodes, offset } = await cache.loadEnd(
    seriesId,
    (end) => end.episodes.length >= RUNS_IN_TREND,
  );
  const first = Math.max(0, episodes.length - RUNS_IN_TREND);
  const points = Array.from({ length: episodes.length - first }, (_, at) => {
    const valueOf = (name: string): number | undefined => valueAt(episodes, name, first + at);
    const y = restsOnWording(readShares(valueOf)) ? undefined : valueOf(column);
    return { x: offset + first + at + 1, y: y ?? null };
  });
  return { points, changedSince: store.get('series', seriesId)?.change?.since };
}

/** A series that cannot be read has no trend, and must not take the whole overview with it. */
export async function withTrends(
  workspace: Workspace,
  monitor: MonitorStanding,
): Promise<MonitorStanding> {
  const column = monitor.isCanary ? LOGPROB_DISTANCE : 'ci_out';
  const models = monitor.models.map(async (model) => ({
    ...model,
    trend: model.seriesId
      ? await readTrend(workspace, model.seriesId, column).catch(() => undefined)
      : undefined,
  }));
  return { ...monitor, models: await Promise.all(models) };
}
