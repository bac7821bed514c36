import { inOneForm } from '../../core/text';
import type { InstalledModels } from '../../core/browser-models';
import type { CheckSettings } from '../../core/check/threshold-check';
import type { DatasetRecord, SeriesRecord } from '../../io/storage/records/series';
import { checkSettings } from './check-settings';
import { namesInFilesOf } from './import/names';
import { removeSeries } from './removal';
import { followRename } from '../rules';
import type { Workspace } from '../workspace';

export type SeriesInfo = Omit<SeriesRecord, 'chunks'>;
export type DatasetInfo = DatasetRecord & { series: SeriesInfo[] };

/** What every screen may need. The page is sent it after each change. */
export interface Catalogue {
  revision: number;
  /** Refused writes change no record, yet views must ask again: they stop monitors. */
  refusals: number;
  /** The datasets, newest first. */
  datasets: DatasetInfo[];
  check: CheckSettings;
  models: InstalledModels;
  storage: { unsaved: Workspace['unsaved']; full: boolean; unreadable: string[] };
}

export class CatalogueCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async subscribe(listener: (catalogue: Catalogue) => unknown): Promise<void> {
    this.#workspace.store.onChange(() => listener(this.#snapshot()));
    this.#workspace.models?.store.onChange(() => listener(this.#snapshot()));
    await listener(this.#snapshot());
  }

  rename(collection: 'datasets' | 'series', id: string, name: string): Promise<void> {
    const { store, now } = this.#workspace;
    return store.transact((draft) => {
      const record = store.get(collection, id);
      if (!record) throw new Error('It no longer exists.');
      const renamed = { ...record, name: name.trim() };
      if (!renamed.name) throw new Error('Enter a name.');
      const isTwin = (other: SeriesRecord): boolean =>
        'datasetId' in renamed &&
        other.datasetId === renamed.datasetId &&
        inOneForm(other.name) === inOneForm(renamed.name) &&
        other.id !== id;
      // An export tells series apart by name alone.
      if (store.all('series').some(isTwin)) {
        throw new Error('Another series in this dataset has that name.');
      }
      if (!('datasetId' in record)) return draft.put(collection, renamed);
      followRename({ store, now }, draft, record, renamed.name);
      draft.put('series', { ...record, name: renamed.name, namesInFiles: namesInFilesOf(record) });
    });
  }

  removeSeries(ids: string[]): Promise<void> {
    return removeSeries(this.#workspace.store, ids);
  }

  #snapshot(): Catalogue {
    const { store, unsaved, models } = this.#workspace;
    const datasets = new Map<string, DatasetInfo>(
      store.all('datasets').map((dataset) => [dataset.id, { ...dataset, series: [] }]),
    );
    for (const { chunks, ...series } of store.all('series')) {
      if (chunks.length > 0) datasets.get(series.datasetId)?.series.push(series);
    }
    for (const { series } of datasets.values()) series.sort((a, b) => a.position - b.position);
    return {
      revision: store.revision,
      refusals: store.refusals,
      datasets: [...datasets.values()]
        .filter(({ series }) => series.length > 0)
        .sort((a, b) => b.createdAt - a.createdAt),
      check: checkSettings(store),
      models: models?.store.installed ?? {},
      storage: { unsaved, full: store.full, unreadable: [...store.unreadable, ...store.aside] },
    };
  }
}
