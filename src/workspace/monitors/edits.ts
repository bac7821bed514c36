/**
 * A series is named by all that was asked and of whom, so an edit of an endpoint, a suite or a
 * monitor can leave it without its monitor. No episode would ever end its open firings.
 */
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

export interface EditEffect {
  /** The names of the monitors that would go on in other series, and of those that would stop. */
  moved: string[];
  stopped: string[];
  /** The names of the monitors whose daily cap would no longer cover one run, if any. */
  overCap?: string[];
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
function fedSeries(store: Store, records?: Lookup): Map<string, string[]> {
  return new Map([...jobsOf(store, records)].map(([id, job]) => [id, seriesIdsOf(job)]));
}

function leftOf(before: readonly string[], after: Map<string, string[]>): Set<string> {
  const kept = new Set([...after.values()].flat());
  return new Set(before.filter((id) => !kept.has(id)));
}

function withEdit(store: Store, edit: Edit): Lookup {
  const records: Lookup = {
    all: (collection) =>
      store.all(collection).flatMap(({ id }) => records.get(collection, id) ?? []),
    get(collection, id) {
      const stored = store.get(collection, id);
      if (collection !== edit.collection || id !== edit.id) return stored;
      return stored && edit.changes && { ...stored, ...edit.changes };
    },
  };
  return records;
}

export function effectOf(store: Store, edit: Edit): EditEffect {
  const before = fedSeries(store);
  const after = fedSeries(store, withEdit(store, edit));
  const effect: EditEffect = { moved: [], stopped: [], series: 0, firings: 0 };
  for (const [id, { cost }] of edit.collection === 'suites'
    ? jobsOf(store, withEdit(store, edit))
    : []) {
    const monitor = store.get('monitors', id)!;
    const isOfSuite = 'suiteId' in monitor.subject && monitor.subject.suiteId === edit.id;
    if (isOfSuite && cost > monitor.schedule.dailyCap)
      (effect.overCap ??= []).push(nameOf(store, monitor));
  }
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
  const left = leftOf(seriesIds, fedSeries(store));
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
  const before = [...fedSeries(store).values()].flat();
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
