import { FIELD_NAMES } from '../../core/episodes/fields';
import { datasetIdOf, endpointLabel, seriesIdOf } from '../../core/probes/identity';
import { FLEET, syntheticFleet, WATCHED } from '../../core/sample/fleet';
import { recordedRounds, SAMPLE_SUITE } from '../../core/sample/recorded-suite';
import { unwatchedTask } from '../../core/task';
import { emptySeries } from '../../io/storage/chunks';
import { newId } from '../../io/storage/ids';
import { writeSeries } from '../series';
import { storeSuiteRun } from '../suites';
import type { Workspace } from '../workspace';

/** The suite goes through the code that stores a user's own runs. Its first round is pinned as the baseline. */
export async function addRecordedSuite(workspace: Workspace): Promise<void> {
  const { store, now } = workspace;
  // The suite of an earlier sample may have become the user's, under the usual id.
  const id = store.get('suites', SAMPLE_SUITE.id) ? newId() : SAMPLE_SUITE.id;
  const suite = { ...SAMPLE_SUITE, id, createdAt: now(), sample: true };
  const [first = [], ...later] = recordedRounds();
  await store.transact((draft) => {
    draft.put('suites', suite);
    for (const { endpoint } of first.flat()) {
      const name = endpointLabel(endpoint);
      draft.put('datasets', {
        id: datasetIdOf(endpoint),
        name,
        origin: 'probe',
        createdAt: now(),
        sample: true,
      });
    }
  });
  await storeSuiteRun(workspace, suite, first);
  await store.transact((draft) => {
    for (const run of first.flat()) draft.put('baselines', { id: seriesIdOf(run), runId: run.id });
  });
  for (const round of later) await storeSuiteRun(workspace, suite, round);
}

/** This fleet's episodes arrive as live ones, so the saved rules raise real firings on them. */
export async function addWatchedFleet(workspace: Workspace): Promise<void> {
  const datasetId = 'sample-watched';
  const createdAt = workspace.now();
  await workspace.store.transact((draft) =>
    draft.put('datasets', {
      id: datasetId,
      name: 'Sample watched services',
      origin: 'import',
      createdAt,
      sample: true,
      synthetic: true,
    }),
  );
  const writes = syntheticFleet(WATCHED, createdAt).map(({ name, episodes }, position) => ({
    episodes,
    series: {
      ...emptySeries({ id: newId(), datasetId, name, position, computed: FIELD_NAMES }),
      watchedFrom: 0,
    },
  }));
  await writeSeries(workspace, writes, unwatchedTask());
}

export function addSyntheticFleet(workspace: Workspace, id: string): Promise<void> {
  const createdAt = workspace.now();
  const writes = syntheticFleet(FLEET, createdAt).map(({ name, ...content }, position) => ({
    ...content,
    series: emptySeries({ id: newId(), datasetId: id, name, position, computed: FIELD_NAMES }),
  }));
  return writeSeries(workspace, writes, unwatchedTask(), (draft) => {
    draft.put('datasets', {
      id,
      name: 'Sample fleet',
      origin: 'import',
      createdAt,
      sample: true,
      synthetic: true,
    });
    for (const { series, incidents } of writes) {
      const marked = incidents.map((range) => ({
        id: newId(),
        axis: 'episode' as const,
        ...range,
      }));
      draft.put('incidents', { id: series.id, incidents: marked });
    }
  });
}
