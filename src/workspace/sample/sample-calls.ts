import { addRecordedSuite, addSyntheticFleet, addWatchedFleet } from './contents';
import { removeSample, sampleSeriesIds } from './removal';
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
      await removeSample(store);
      await addRecordedSuite(this.#workspace);
      await addWatchedFleet(this.#workspace);
      await addSyntheticFleet(this.#workspace, FLEET_ID);
    });
    return FLEET_ID;
  }

  seriesIds(): string[] {
    return sampleSeriesIds(this.#workspace.store);
  }

  remove(): Promise<void> {
    const { store, tabs } = this.#workspace;
    return tabs.exclusively('sample', () => removeSample(store));
  }
}
