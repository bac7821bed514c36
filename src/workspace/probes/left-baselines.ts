/**
 * Any change to a probe starts another series, which has no baseline. This finds the baselines that
 * a change would leave behind, so that the user can be told first and take them along.
 */
import { groupBy } from '../../core/group-by';
import type { Endpoint } from '../../core/probes/endpoint';
import { datasetIdOf, seriesIdOf } from '../../core/probes/identity';
import { changesBetween, wordsKey, type ProbeChanges } from '../../core/probes/probe-changes';
import type { Probe } from '../../core/probes/run';
import type { Records } from '../../io/storage/records';
import type { Store } from '../../io/storage/store';
import { findRun, readRun } from './history';

/** A probe that is about to run, and the one that it was edited from, if that is known. */
export interface Move {
  to: Probe;
  from?: Probe;
  /** The endpoint that was asked the same before. It may have been deleted since. */
  fromEndpointId?: string;
}

export interface LeftBaseline extends ProbeChanges {
  /** The series that would lack the baseline. */
  seriesId: string;
  isNewSeries: boolean;
  runId: string;
}

// A form asks at every key, and a run may be megabytes. An entry goes with its baseline's record.
const probesOfBaselines = new WeakMap<Records['baselines'], Probe | undefined>();

/** Returns the probe of a baseline's series. A carried baseline's run belongs to another series. */
async function probeOf(store: Store, baseline: Records['baselines']): Promise<Probe | undefined> {
  if (probesOfBaselines.has(baseline)) return probesOfBaselines.get(baseline);
  const episode = store.get('series', baseline.id)?.length ?? 0;
  const runId = baseline.from ? (await findRun(store, baseline.id, episode))?.id : baseline.runId;
  if (!runId) return undefined;
  // A run that cannot be read is of no use as a baseline either.
  const run = await readRun(store, runId).catch(() => undefined);
  const probe = run && { endpoint: run.endpoint, settings: run.settings, twin: run.twin };
  probesOfBaselines.set(baseline, probe);
  return probe;
}

async function pinnedProbes(store: Store): Promise<Probe[]> {
  const probes: Probe[] = [];
  for (const baseline of store.all('baselines')) {
    const probe = await probeOf(store, baseline);
    if (probe) probes.push(probe);
  }
  return probes;
}

function kinOf({ endpoint, settings }: Probe, endpointId: string = endpoint.id): string {
  return endpointId + wordsKey(settings);
}

/**
 * A move leaves the baseline of the series that it comes from. A new series also leaves that of the
 * nearest one that puts the same words to the same endpoint, however the user came to it.
 */
export async function findLeftBaselines(store: Store, moves: Move[]): Promise<LeftBaseline[]> {
  if (store.all('baselines').length === 0) return [];
  const kin = groupBy(await pinnedProbes(store), (probe) => kinOf(probe));
  return moves.flatMap(({ to, from, fromEndpointId }) => {
    const alike = kin.get(kinOf(to)) ?? [];
    const known = [from, fromEndpointId && kin.get(kinOf(to, fromEndpointId))].flatMap(
      (probes) => probes || [],
    );
    if (known.length + alike.length === 0) return [];
    const seriesId = seriesIdOf(to);
    if (store.get('baselines', seriesId)) return [];
    const isNewSeries = !store.get('series', seriesId);
    const offers = [...known, ...(isNewSeries ? alike : [])].flatMap((source) => {
      const runId = store.get('baselines', seriesIdOf(source))?.runId;
      return runId ? { seriesId, isNewSeries, runId, ...changesBetween(source, to) } : [];
    });
    const distance = ({ asksTheSame, changes }: LeftBaseline): number =>
      changes.length / (changes.length + 1) + Number(!asksTheSame);
    return offers.sort((a, b) => distance(a) - distance(b)).slice(0, 1);
  });
}

/** An edit of an endpoint moves all its probes at once, those of suites and monitors included. */
export async function movesOfEndpoint(store: Store, endpoint: Endpoint): Promise<Move[]> {
  const stored = store.get('endpoints', endpoint.id);
  const keyOf = (one: Endpoint): string => JSON.stringify([datasetIdOf(one), one.extraBody]);
  if (!stored || keyOf(stored) === keyOf(endpoint)) return [];
  // A suite's column that names a model of its own keeps that model.
  const ownModels = new Set(
    store
      .all('suites')
      .flatMap(({ columns = [] }) =>
        columns.flatMap(({ endpointId, model }) => (endpointId === stored.id && model) || []),
      ),
  );
  return (await pinnedProbes(store)).flatMap((from) => {
    const { model } = from.endpoint;
    if (keyOf(from.endpoint) === keyOf(stored)) return { from, to: { ...from, endpoint } };
    const isOfColumn = ownModels.has(model) && keyOf(from.endpoint) === keyOf({ ...stored, model });
    return isOfColumn ? { from, to: { ...from, endpoint: { ...endpoint, model } } } : [];
  });
}
