import type { MethodId } from '../../core/agreement/methods';
import { CANARY_PACE, canarySeriesId, type CanaryStatus } from '../../core/canary';
import { planColumns } from '../../core/probes/columns';
import { endpointLabel } from '../../core/probes/identity';
import type { Probe } from '../../core/probes/run';
import {
  canAfford,
  changeHold,
  changePace,
  newSchedule,
  paceProblem,
  type Pace,
} from '../../core/probes/schedule';
import { settingsProblems } from '../../core/probes/settings';
import { isSampleEndpoint } from '../../core/sample/endpoints';
import type { Task } from '../../core/task';
import type { Connection } from '../../io/models/connection';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import { coverageOf, type Coverage } from './coverage';
import { effectOf, followEdit, type Edit, type EditEffect } from './edits';
import { putSchedule } from './gaps';
import { lockOf, Scheduler } from './scheduler';
import {
  DELETED,
  endpointIdsOf,
  labelsOf,
  nameOf,
  planJob,
  probesOf,
  seriesIdsOf,
  type Job,
  type PageKeys,
} from './jobs';
import { hasUnsavedPause, standingOf } from './standing';
import { findLackOfLogprobs, readCanaryStatus } from '../canary';
import { makeLive } from '../rules';
import { findEndpoint, findLeftBaselines, type LeftBaseline } from '../probes';
import type { Workspace } from '../workspace';

const TICK_MS = 250;

export type MonitorTarget = Pick<MonitorRecord, 'subject' | 'endpointIds'>;

export interface MonitorSummary extends Omit<MonitorRecord, 'seriesIds'> {
  name: string;
  /** How its answers are compared, unless it is a canary or its suite has been deleted. */
  method?: MethodId;
  /** One for each endpoint or column that still exists, with its series once that has an episode, and its change. */
  models: { label: string; seriesId?: string; change?: string }[];
  /** The endpoints whose keys this tab lacks. */
  locked: string[];
  /** What has been deleted, as a sentence. */
  problem?: string;
  /** Whether it is the sample's, whose runs were recorded and which never runs. */
  isRecording: boolean;
  /** Whether it should be running, and cannot because storage is full. */
  stalled: boolean;
}

export class MonitorCalls {
  readonly #workspace: Workspace;
  readonly #scheduler: Scheduler;
  #started = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#scheduler = new Scheduler(workspace);
  }

  /** Nothing runs before the first call, or a monitor would seem to have lost its key. */
  runWith(keys: PageKeys): void {
    this.#scheduler.keys = keys;
    if (!this.#started) setInterval(() => void this.#scheduler.tick(), TICK_MS);
    this.#started = true;
  }

  count(): number {
    return this.#workspace.store.all('monitors').length;
  }

  /** Lists the monitors, newest first. */
  list(): MonitorSummary[] {
    const { store, now } = this.#workspace;
    const monitors = store.all('monitors').sort((a, b) => b.createdAt - a.createdAt);
    return monitors.map(({ seriesIds, ...monitor }) => {
      const { subject, endpointIds } = monitor;
      const job = planJob(store, monitor, this.#scheduler.keys);
      const suite = 'suiteId' in subject ? store.get('suites', subject.suiteId) : undefined;
      const asked = 'settings' in subject ? subject : suite;
      const isRecording = 'deleted' in job && job.deleted === 'recording';
      const labels =
        'deleted' in job
          ? endpointIds.map((id, index) => {
              const series = store.get('series', seriesIds[index] ?? '');
              if (isRecording) return series && store.get('datasets', series.datasetId)?.name;
              const endpoint = findEndpoint(store, id);
              return endpoint && endpointLabel(endpoint);
            })
          : labelsOf(job);
      const methods =
        'suite' in job
          ? planColumns(job.suite, job.connections).map(({ settings }) => settings.method)
          : [];
      return {
        ...monitor,
        ...standingOf(store, { ...monitor, seriesIds }, now()),
        name: nameOf(store, monitor),
        method:
          methods.find((method) => method === 'meaning') ?? methods[0] ?? asked?.settings.method,
        models: labels.flatMap((label, index) => {
          const series = store.get('series', seriesIds[index] ?? '');
          return label ? { label, seriesId: series?.id, change: series?.change?.sentence } : [];
        }),
        locked: 'locked' in job ? job.locked : [],
        problem: 'deleted' in job ? DELETED[job.deleted] : undefined,
        isRecording,
      };
    });
  }

  /** The most requests that one run would send. */
  cost(target: MonitorTarget): number {
    return this.#job(target).cost;
  }

  /** The labels of the endpoints or columns that one run would ask. */
  labels(target: MonitorTarget): string[] {
    return labelsOf(this.#job(target));
  }

  coverage(target: MonitorTarget): Coverage {
    return coverageOf(this.#workspace.store, this.#job(target), this.#workspace.now());
  }

  /** Says what saving an edit would do to the monitors and to the series that they feed. */
  effectOf(edit: Edit): EditEffect {
    return effectOf(this.#workspace.store, edit);
  }

  /**
   * Starts a canary on an endpoint, unless that has one. An endpoint that gives no log probabilities
   * gets none, and `lack` then says how it answered.
   */
  async startCanary(connection: Connection, { signal, report }: Task): Promise<{ lack?: string }> {
    const seriesId = canarySeriesId(connection.endpoint);
    const monitors = this.#workspace.store.all('monitors');
    if (monitors.some(({ seriesIds }) => seriesIds.includes(seriesId))) return {};
    report({ label: 'Asking for log probabilities' });
    const lack = await findLackOfLogprobs(connection, signal);
    if (lack) return { lack };
    signal.throwIfAborted();
    await this.save(
      { subject: { canary: true }, endpointIds: [connection.endpoint.id] },
      CANARY_PACE,
    );
    return {};
  }

  canaryStatus(seriesId: string): Promise<CanaryStatus> {
    return readCanaryStatus(this.#workspace.store, seriesId);
  }

  /** Finds the baselines that saving `target` would leave behind, as when a model replaces another. */
  async baselinesLeft(target: MonitorTarget, id?: string, from?: Probe): Promise<LeftBaseline[]> {
    const { store } = this.#workspace;
    const before = id === undefined ? undefined : this.#get(id);
    const job = this.#job(target);
    const endpointIds = endpointIdsOf(job);
    const dropped = before?.endpointIds.filter((each) => !endpointIds.includes(each)) ?? [];
    const added = probesOf(job).filter(
      (_, index) => !before?.endpointIds.includes(endpointIds[index]!),
    );
    const moves = added.flatMap((probes, index) =>
      probes.map((to) => ({ to, from, fromEndpointId: dropped[index] })),
    );
    return findLeftBaselines(store, moves);
  }

  /** Creates a monitor, which is due at once, unless given an id. Returns the id. */
  save(target: MonitorTarget, pace: Pace, id?: string): Promise<string> {
    const { store, now } = this.#workspace;
    const write = (draft: Draft): string => {
      const { subject } = target;
      const job = this.#job(target);
      const endpointIds = endpointIdsOf(job);
      const problems = 'settings' in subject ? settingsProblems(subject.settings) : {};
      const problem = Object.values(problems)[0] ?? paceProblem(pace, job.cost);
      if (problem) throw new Error(problem);
      const seriesIds = seriesIdsOf(job);
      const before = id === undefined ? undefined : this.#get(id);
      // An edit of the suite may have led it to another monitor's series, which must not block its pace.
      const own = seriesIds
        .slice(0, endpointIds.length)
        .filter((each) => !before?.seriesIds.includes(each));
      const isTwin = (other: MonitorRecord): boolean =>
        other.id !== id &&
        other.seriesIds.slice(0, other.endpointIds.length).some((each) => own.includes(each));
      if (store.all('monitors').some(isTwin))
        throw new Error('This already has a monitor. Edit that one under Monitors.');

      const schedule = before ? changePace(before.schedule, pace, now()) : newSchedule(pace, now());
      const monitor = { id: newId(), createdAt: now(), ...before, subject, endpointIds };
      // An edited monitor is moved to its new series by `followEdit`.
      draft.put('monitors', { ...monitor, seriesIds: before?.seriesIds ?? seriesIds, schedule });
      if (!before) draft.put('permits', { id: monitor.id });
      makeLive(store, draft, seriesIds);
      return monitor.id;
    };
    return followEdit(this.#workspace, () => store.transact(write));
  }

  /** A pause also stops a run that is under way. */
  setPaused(id: string, paused: boolean): Promise<void> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const monitor = this.#get(id);
      if (!paused && monitor.endpointIds.some(isSampleEndpoint)) throw new Error(DELETED.recording);
      const isPaused = monitor.schedule.hold === 'paused' || hasUnsavedPause(store, monitor);
      if (paused !== isPaused) this.#hold(draft, monitor, paused);
      // Before its migration a store has no permits on disk, so deleting one would pause nothing.
      draft.deletionsSuffice = paused && !store.awaitsMigration;
    });
  }

  /** The tab that leads the monitor does the run, and it counts against the cap. */
  runNow(id: string): Promise<void> {
    const { store, tabs, now } = this.#workspace;
    return store.transact(async (draft) => {
      const monitor = this.#get(id);
      const { cost, locked } = this.#job(monitor);
      if (locked.length > 0 && !(await tabs.isTaken(lockOf(id))))
        throw new Error('No open tab has its key. Enter the key first.');
      if (!canAfford(monitor.schedule, cost, now()))
        throw new Error('Another run would go over today’s cap. Edit the monitor to raise it.');
      draft.put('monitors', { ...monitor, schedule: { ...monitor.schedule, asked: true } });
    });
  }

  /** Removes a monitor. Its runs, series and gaps stay. */
  remove(id: string): Promise<void> {
    const { store } = this.#workspace;
    const write = (draft: Draft): void => {
      const monitor = store.get('monitors', id);
      if (monitor) this.#hold(draft, monitor, true);
      draft.remove('monitors', id);
      draft.deletionsSuffice = true;
    };
    return followEdit(this.#workspace, () => store.transact(write));
  }

  #hold(draft: Draft, monitor: MonitorRecord, paused: boolean): void {
    const schedule = { ...monitor.schedule, asked: undefined };
    const absence = this.#scheduler.absenceOf(schedule);
    const hold = paused ? 'paused' : undefined;
    putSchedule(draft, monitor, changeHold(schedule, hold, this.#workspace.now(), absence));
    if (paused) draft.remove('permits', monitor.id);
    else draft.put('permits', { id: monitor.id });
  }

  #get(id: string): MonitorRecord {
    const monitor = this.#workspace.store.get('monitors', id);
    if (!monitor) throw new Error('The monitor has been deleted.');
    return monitor;
  }

  #job(target: MonitorTarget): Job {
    const job = planJob(this.#workspace.store, target, this.#scheduler.keys);
    if ('deleted' in job) throw new Error(DELETED[job.deleted]);
    if (job.connections.length === 0) throw new Error('Choose at least one endpoint.');
    return job;
  }
}
