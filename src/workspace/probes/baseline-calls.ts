import type { Drift } from '../../core/agreement/drift';
import type { Endpoint } from '../../core/probes/endpoint';
import type { RunRecord } from '../../io/storage/records/runs';
import { driftAtHand } from './drift';
import { readRun } from './history';
import { findLeftBaselines, movesOfEndpoint, type LeftBaseline, type Move } from './left-baselines';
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
        if (run.usable * 2 < run.samples)
          throw new Error('A baseline needs at least half of its samples to be usable.');
        draft.put('baselines', { id: run.seriesId, runId });
      }
    });
  }

  /** Finds the baselines that these probes would run without. */
  leftBy(moves: Move[]): Promise<LeftBaseline[]> {
    return findLeftBaselines(this.#workspace.store, moves);
  }

  /** Finds the baselines that saving an edited endpoint would leave behind. */
  async leftByEndpoint(edited: Endpoint): Promise<LeftBaseline[]> {
    return this.leftBy(await movesOfEndpoint(this.#workspace.store, edited));
  }

  /** Makes each run the baseline of another series too, which need not have begun yet. */
  carry(left: Pick<LeftBaseline, 'seriesId' | 'runId'>[]): Promise<void> {
    const { store } = this.#workspace;
    return store.transact(async (draft) => {
      for (const { seriesId, runId } of left) {
        const run = await store.history.get('runs', runId);
        if (!run) throw new Error('The run that was pinned as the baseline no longer exists.');
        draft.put('baselines', { id: seriesId, runId, from: run.seriesId });
      }
    });
  }

  /** Counts the other series that would lose their baseline if these were deleted. */
  countCarriedFrom(seriesIds: string[]): number {
    const ids = new Set(seriesIds);
    const all = this.#workspace.store.all('baselines');
    return all.filter(({ id, from = '' }) => ids.has(from) && !ids.has(id)).length;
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
    return { pinned, drift: await driftAtHand(store, pinned.id, await readRun(store, runId)) };
  }
}
