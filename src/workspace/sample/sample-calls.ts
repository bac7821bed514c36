import { removeSample, sampleSeriesIds } from './removal';
import type { Workspace } from '../workspace';

/** Released addresses lead to the sample's synthetic data by this id. */
const SYNTHETIC_ID = 'sample-fleet';

export class SampleCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Adds the sample unless it is there. */
  async load(): Promise<void> {
    const { store, tabs } = this.#workspace;
    await tabs.exclusively('sample', async () => {
      // The synthetic data comes last, so without it anything else is what an interruption left.
      if (await store.transact(() => store.get('datasets', SYNTHETIC_ID))) return;
      const contents = await import('./contents');
      await removeSample(store);
      await contents.addComparedSuite(this.#workspace);
      await contents.addSwappedMonitor(this.#workspace);
      await contents.addSyntheticLatency(this.#workspace, SYNTHETIC_ID);
    });
  }

  seriesIds(): string[] {
    return sampleSeriesIds(this.#workspace.store);
  }

  remove(): Promise<void> {
    const { store, tabs } = this.#workspace;
    return tabs.exclusively('sample', () => removeSample(store));
  }
}
