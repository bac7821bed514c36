import { FIELD_NAMES } from '../../core/episodes/fields';
import { syntheticFleet } from '../../core/sample/fleet';
import { unwatchedTask } from '../../core/task';
import { emptySeries } from '../../io/storage/chunks';
import { newId } from '../../io/storage/ids';
import { removeSeries } from '../removal';
import { writeSeries } from '../series-writing';
import type { Workspace } from '../workspace';

const FLEET_ID = 'sample-fleet';

export class SampleCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Adds the sample unless it is there, and returns the dataset to open. */
  async load(): Promise<string> {
    const { store, tabs, now } = this.#workspace;
    await tabs.exclusively('sample', async () => {
      if (await store.transact(() => store.get('datasets', FLEET_ID))) return;
      const writes = syntheticFleet(now()).map(({ name, episodes }, position) => ({
        episodes,
        series: emptySeries({
          id: newId(),
          datasetId: FLEET_ID,
          name,
          position,
          computed: FIELD_NAMES,
        }),
      }));
      await writeSeries(this.#workspace, writes, unwatchedTask(), (draft) =>
        draft.put('datasets', {
          id: FLEET_ID,
          name: 'Sample fleet',
          origin: 'import',
          createdAt: now(),
          sample: true,
          synthetic: true,
        }),
      );
    });
    return FLEET_ID;
  }

  remove(): Promise<void> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const doomed = store
        .all('series')
        .filter(({ datasetId }) => store.get('datasets', datasetId)?.sample);
      removeSeries(store, draft, doomed);
    });
  }
}
