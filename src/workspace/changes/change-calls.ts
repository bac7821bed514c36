import type { Workspace } from '../workspace';
import { acceptChange, type Acceptance } from './accept';

export class ChangeCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Accepts the series' change as the new normal. Without a change it does nothing. */
  accept(seriesId: string): Promise<Acceptance> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const series = store.get('series', seriesId);
      if (!series) throw new Error('That series no longer exists.');
      return series.change ? acceptChange(store, draft, series) : { movedBaselines: 0 };
    });
  }
}
