import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { isMonitored } from '../rules';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';
import { stopWatch } from './stop';

/** Finds the series of the prompts in a suite's latest run. Any other series has none. */
async function promptsOf(store: Store, { id, length }: SeriesRecord): Promise<SeriesRecord[]> {
  const { history } = store;
  const suiteRun = (await history.find('suiteRuns', 'episode', { under: [id, length] })).at(-1);
  const model = suiteRun?.models.find(({ place }) => place?.seriesId === id);
  const runs = await history.getMany('runs', model?.runIds ?? []);
  return runs.flatMap(({ seriesId }) => store.get('series', seriesId) ?? []);
}

function withWatching(store: Store, series: SeriesRecord, watched: boolean): SeriesRecord {
  if (store.get('datasets', series.datasetId)?.origin === 'probe')
    return { ...series, replayed: watched ? undefined : 'by-choice' };
  return { ...series, watchedFrom: watched ? (series.watchedFrom ?? series.length) : undefined };
}

export class WatchCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Sets whether a series' episodes are live from now on. A suite's series takes its prompts along. */
  set(seriesId: string, watched: boolean): Promise<void> {
    const { store, now } = this.#workspace;
    return store.transact(async (draft) => {
      const own = requireSeries(store, seriesId);
      if (!watched && isMonitored(store, seriesId))
        throw new Error(
          'A monitor runs this series, so it stays watched. Delete the monitor first.',
        );
      for (const series of [own, ...(await promptsOf(store, own))]) {
        if (!watched && isMonitored(store, series.id)) continue;
        draft.put('series', withWatching(store, series, watched));
        for (const watch of watched ? [] : store.all('watches')) {
          if (watch.seriesId === series.id)
            stopWatch(store, draft, watch, series.times?.last ?? now());
        }
      }
    });
  }
}
