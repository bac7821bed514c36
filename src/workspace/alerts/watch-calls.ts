import { stopWatch } from './stop';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';

export class WatchCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Whether episodes that are appended to an imported series from now on are live. */
  set(seriesId: string, watched: boolean): Promise<void> {
    const { store, now } = this.#workspace;
    return store.transact((draft) => {
      const series = requireSeries(store, seriesId);
      draft.put('series', {
        ...series,
        watchedFrom: watched ? (series.watchedFrom ?? series.length) : undefined,
      });
      for (const watch of watched ? [] : store.all('watches')) {
        if (watch.seriesId === seriesId)
          stopWatch(store, draft, watch, series.times?.last ?? now());
      }
    });
  }
}
