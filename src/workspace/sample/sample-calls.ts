import { removeSeries } from '../series';
import { addRecordedSuite, addSyntheticFleet, addWatchedFleet } from './contents';
import { removeSuite } from '../suites';
import type { Workspace } from '../workspace';

const FLEET_ID = 'sample-fleet';

export class SampleCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Adds the sample unless it is there, and returns the dataset to open. */
  async load(): Promise<string> {
    const { store, tabs } = this.#workspace;
    await tabs.exclusively('sample', async () => {
      // The fleet comes last, so without it anything else is what an interruption left.
      if (await store.transact(() => store.get('datasets', FLEET_ID))) return;
      await this.remove();
      await addRecordedSuite(this.#workspace);
      await addWatchedFleet(this.#workspace);
      await addSyntheticFleet(this.#workspace, FLEET_ID);
    });
    return FLEET_ID;
  }

  async remove(): Promise<void> {
    const { store } = this.#workspace;
    const datasets = new Set(store.all('datasets').flatMap(({ id, sample }) => (sample ? id : [])));
    for (const { id, sample } of store.all('suites')) if (sample) await removeSuite(store, id);
    const series = store.all('series').filter(({ datasetId }) => datasets.has(datasetId));
    await removeSeries(
      store,
      series.map(({ id }) => id),
    );
    await store.transact((draft) => datasets.forEach((id) => draft.remove('datasets', id)));
  }
}
