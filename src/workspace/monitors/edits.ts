/**
 * A series is named by all that was asked and of whom, so an edit of an endpoint, a suite or a
 * monitor can leave it without its monitor. No episode would ever end its open firings.
 */
import { copiesOf } from '../../core/probes/columns';
import type { Pace } from '../../core/probes/schedule';
import type { Draft } from '../../io/storage/draft';
import { StorageFullError } from '../../io/storage/quota';
import type { Records } from '../../io/storage/records';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import type { Store } from '../../io/storage/store';
import { stopWatch } from '../alerts';
import { makeLive } from '../rules';
import type { Workspace } from '../workspace';
import { endpointIdsOf, nameOf, planJob, seriesIdsOf, type Job, type Lookup } from './jobs';

type Editable = 'endpoints' | 'suites' | 'monitors';

/** An edit that has yet to be saved. One without `changes` is a deletion. */
export type Edit = {
  [C in Editable]: { collection: C; id: string; changes?: Partial<Records[C]> };
}[Editable];

/** What an edit of a suite adds to each run of one of its monitors. */
export interface Burden extends Pace {
  name: string;
  /** The most requests that a run sends, before the edit and after it. */
  before: number;
  after: number;
  /** The names of the endpoints that it would begin to ask, and whose keys are not remembered. */
  keys: string[];
}

export interface EditEffect {
  /** The names of the monitors that would go on in other series, and of those that would stop. */
  moved: string[];
  stopped: string[];
  burdens: Burden[];
  /** The names of the monitors that would begin to feed a series that another feeds. */
  doubled: string[];
  /** The number of stored series that no monitor would feed any more, and of their open firings. */
  series: number;
  firings: number;
}

/** Returns the job of each monitor, by its id. One that cannot run is left out. */
function jobsOf(store: Store, records: Lookup = store): Map<string, Job> {
  const jobs = new Map<string, Job>();
  for (const { id } of store.all('monitors')) {
    const monitor = records.get('monitors', id);
    const job = monitor && planJob(records, monitor, { secrets: {} });
    if (job && !('deleted' in job)) jobs.set(id, job);
  }
  return jobs;
}

/** Returns the series that each monitor feeds, by its id. */
function fedSeries(jobs: Map<string, Job>): Map<string, string[]> {
  return new Map([...jobs].map(([id, job]) => [id, seriesIdsOf(job)]));
}

function leftOf(before: readonly string[], after: Map<string, string[]>): Set<string> {
  const kept = new Set([...after.values()].flat());
  return new Set(before.filter((id) => !kept.has(id)));
}

function withEdit(store: Store, edit: Edit): Lookup {
  const suite = edit.collection === 'suites' ? store.get('suites', edit.id) : undefined;
  const kept = suite && { copies: copiesOf(suite, store.all('endpoints')) };
  const records: Lookup = {
    all: (collection) =>
      store.all(collection).flatMap(({ id }) => records.get(collection, id) ?? []),
    get(collection, id) {
      const stored = store.get(collection, id);
      if (collection !== edit.collection || id !== edit.id) return stored;
      return stored && edit.changes && { ...stored, ...kept, ...edit.changes };
    },
  };
  return records;
}

function burdensOf(store: Store, before: Map<string, Job>, after: Map<string, Job>): Burden[] {
  return [...after].flatMap(([id, { cost, locked }]) => {
    const monitor = store.get('monitors', id)!;
    const was = before.get(id);
    const added = locked.filter((each) => !was?.locked.includes(each));
    const keys = added.map((each) => store.get('endpoints', each)!.name);
    const { everyMs, dailyCap } = monitor.schedule;
    const costs = { before: was?.cost ?? 0, after: cost };
    if (cost <= costs.before && keys.length === 0) return [];
    return { name: nameOf(store, monitor), everyMs, dailyCap, ...costs, keys };
  });
}

/** Returns the monitors that share a series of a whole column or endpoint, by the id of that series. */
function sharedSeries(jobs: Map<string, Job>, fed: Map<string, string[]>): Map<string, string[]> {
  const feeders = new Map<string, string[]>();
  for (const [id, { connections }] of jobs)
    for (const seriesId of fed.get(id)!.slice(0, connections.length))
      feeders.set(seriesId, [...(feeders.get(seriesId) ?? []), id]);
  return new Map([...feeders].filter(([, ids]) => ids.length > 1));
}

export function effectOf(store: Store, edit: Edit): EditEffect {
  const jobsBefore = jobsOf(store);
  const jobsAfter = jobsOf(store, withEdit(store, edit));
  const before = fedSeries(jobsBefore);
  const after = fedSeries(jobsAfter);
  const shared = sharedSeries(jobsBefore, before);
  const doubled = [...sharedSeries(jobsAfter, after)].flatMap(([id, ids]) =>
    shared.has(id) ? [] : ids,
  );
  const effect: EditEffect = {
    moved: [],
    stopped: [],
    // The dialogs of a monitor and of an endpoint show the cost and the key themselves.
    burdens: edit.collection === 'suites' ? burdensOf(store, jobsBefore, jobsAfter) : [],
    doubled: [...new Set(doubled)].map((id) => nameOf(store, store.get('monitors', id)!)),
    series: 0,
    firings: 0,
  };
  for (const [id, seriesIds] of before) {
    const next = after.get(id);
    const kept = new Set(next);
    if (seriesIds.every((seriesId) => kept.has(seriesId))) continue;
    effect[next ? 'moved' : 'stopped'].push(nameOf(store, store.get('monitors', id)!));
  }
  const left = leftOf([...before.values()].flat(), after);
  const isLeftOpen = ({ seriesId, state }: Records['watches']): boolean =>
    left.has(seriesId) && Boolean(state.firingFrom);
  effect.series = [...left].filter((id) => store.get('series', id)).length;
  effect.firings = store.all('watches').filter(isLeftOpen).length;
  return effect;
}

/** Ends what is open on those of these series that no monitor feeds. None of it has recovered. */
export function endUnmonitored(store: Store, draft: Draft, seriesIds: readonly string[]): void {
  if (seriesIds.length === 0) return;
  const left = leftOf(seriesIds, fedSeries(jobsOf(store)));
  for (const watch of store.all('watches'))
    if (left.has(watch.seriesId)) stopWatch(store, draft, watch);
}

/** Returns the monitor as it is once it runs `job`, and takes leave of the series before. */
export function moveMonitor(
  store: Store,
  draft: Draft,
  monitor: MonitorRecord,
  job: Job,
): MonitorRecord {
  const seriesIds = seriesIdsOf(job);
  if (monitor.seriesIds.join() === seriesIds.join()) return monitor;
  endUnmonitored(store, draft, monitor.seriesIds);
  makeLive(store, draft, seriesIds);
  // The last result was of another model or question, and says nothing of this one.
  const last = seriesIds.includes(monitor.seriesIds[0] ?? '') ? monitor.last : undefined;
  return { ...monitor, endpointIds: endpointIdsOf(job), seriesIds, last };
}

/** Runs `save`, which may change what monitors feed, and then brings them and their series up to date. */
export async function followEdit<T>({ store }: Workspace, save: () => Promise<T>): Promise<T> {
  const before = [...fedSeries(jobsOf(store)).values()].flat();
  const saved = await save();
  const follow = (draft: Draft): void => {
    endUnmonitored(store, draft, before);
    for (const [id, job] of jobsOf(store)) {
      const monitor = store.get('monitors', id)!;
      const moved = moveMonitor(store, draft, monitor, job);
      if (moved !== monitor) draft.put('monitors', moved);
    }
  };
  // A deletion must succeed on a full disk. The scheduler follows the edit once there is room.
  await store.transact(follow).catch((error: unknown) => {
    if (!(error instanceof StorageFullError)) throw error;
  });
  return saved;
}
