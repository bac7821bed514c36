/** The sample's three parts. Its runs go through the code that stores and judges a user's own. */
import { datasetIdOf, endpointLabel, seriesIdOf } from '../../core/probes/identity';
import type { Run } from '../../core/probes/run';
import { newSchedule } from '../../core/probes/schedule';
import { syntheticLatency } from '../../core/sample/latency';
import { quantisationRuns, SAMPLE_SUITE, swapRuns } from '../../core/sample/recorded-runs';
import { unwatchedTask } from '../../core/task';
import { MINUTE_MS } from '../../core/time';
import { emptySeries } from '../../io/storage/chunks';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import { resultOf } from '../monitors';
import { addRun, probeSeries } from '../probes';
import { writeSeries } from '../series';
import { storeSuiteRun } from '../suites';
import type { Workspace } from '../workspace';

const HOURLY = { everyMs: 3_600_000, dailyCap: 500 };

/** The dataset is marked before its first run arrives, so that no notice of it is ever sent. */
function putDataset(draft: Draft, { endpoint }: Run, createdAt: number): void {
  const [id, name] = [datasetIdOf(endpoint), endpointLabel(endpoint)];
  draft.put('datasets', { id, name, origin: 'probe', createdAt, sample: true });
}

export async function addComparedSuite(workspace: Workspace): Promise<void> {
  const { store, now } = workspace;
  // The suite of an earlier sample may have become the user's, under the usual id.
  const id = store.get('suites', SAMPLE_SUITE.id) ? newId() : SAMPLE_SUITE.id;
  const suite = { ...SAMPLE_SUITE, id, createdAt: now(), sample: true };
  const columns = quantisationRuns();
  await store.transact((draft) => {
    draft.put('suites', suite);
    for (const [first] of columns) putDataset(draft, first!, now());
  });
  await storeSuiteRun(workspace, suite, columns);
}

export async function addSwappedMonitor(workspace: Workspace): Promise<void> {
  const { store, now } = workspace;
  const runs = swapRuns(now() - (now() % MINUTE_MS), HOURLY.everyMs);
  const first = runs[0]!;
  const monitor: MonitorRecord = {
    id: newId(),
    createdAt: first.time,
    subject: { settings: first.settings },
    endpointIds: [first.endpoint.id],
    seriesIds: [seriesIdOf(first)],
    schedule: { ...newSchedule(HOURLY, now() + HOURLY.everyMs), hold: 'paused' },
  };
  await store.transact((draft) => {
    putDataset(draft, first, now());
    draft.put('monitors', monitor);
  });
  // The usual name would list every setting, and bury the ticket.
  const named = { id: seriesIdOf(first), name: first.settings.prompt };
  await store.transact((draft) =>
    draft.put('series', probeSeries(workspace, draft, first.endpoint, named)),
  );
  for (const run of runs) {
    await store.transact(async (draft) => {
      const { record } = await addRun(workspace, draft, run);
      const last = { id: run.id, time: run.time, ...resultOf([record]) };
      draft.put('monitors', { ...monitor, last });
    });
  }
}

export function addSyntheticLatency(workspace: Workspace, datasetId: string): Promise<void> {
  const createdAt = workspace.now();
  const { episodes, incidents } = syntheticLatency(createdAt);
  const name = 'Chat latency (synthetic)';
  const series = emptySeries({ id: newId(), datasetId, name, position: 0, computed: [] });
  return writeSeries(workspace, [{ series, episodes }], unwatchedTask(), (draft) => {
    draft.put('datasets', {
      id: datasetId,
      name: 'Synthetic latency (sample)',
      origin: 'import',
      createdAt,
      sample: true,
      synthetic: true,
    });
    const marked = incidents.map((range) => ({ id: newId(), axis: 'time' as const, ...range }));
    draft.put('incidents', { id: series.id, incidents: marked });
  });
}
