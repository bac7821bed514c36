import type { Drift } from '../../core/agreement/drift';
import { driftFrom } from '../../core/probes/assessment';
import type { RunRecord } from '../../io/storage/records/runs';
import { readRun } from './history';
import type { Workspace } from '../workspace';

export interface BaselineView {
  /** The run that is pinned for this run's series. */
  pinned?: RunRecord;
  /** The run's drift from `pinned`, which may have been pinned after this run. */
  drift?: Drift;
}

export class BaselineCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Makes each run the baseline of its series, for later runs. Earlier episodes stay as they are. */
  pin(runIds: string[]): Promise<void> {
    const { store } = this.#workspace;
    return store.transact(async (draft) => {
      for (const runId of runIds) {
        const run = await store.history.get('runs', runId);
        if (!run) throw new Error('That run no longer exists.');
        if (run.usable < 2) throw new Error('A baseline needs at least two usable answers.');
        draft.put('baselines', { id: run.seriesId, runId });
      }
    });
  }

  unpin(seriesId: string): Promise<void> {
    return this.#workspace.store.transact((draft) => draft.remove('baselines', seriesId));
  }

  async view(runId: string): Promise<BaselineView> {
    const { store } = this.#workspace;
    const run = await store.history.get('runs', runId);
    const baseline = store.get('baselines', run?.seriesId ?? '');
    const pinned = baseline && (await store.history.get('runs', baseline.runId));
    if (!pinned || pinned.id === runId) return { pinned };
    return {
      pinned,
      drift: driftFrom(await readRun(store, pinned.id), await readRun(store, runId)),
    };
  }
}
