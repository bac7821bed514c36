import { rememberingEntailer } from '../../core/agreement/meaning/remembering';
import type { Entailer } from '../../core/agreement/method';
import { ModelStore } from '../../io/downloads/model-store';
import type { Backend } from '../../io/storage/backend';
import { memoryBackend } from '../../io/storage/memory-backend';
import { singleTab, type Tabs } from '../../io/storage/tabs';
import { HostedModel, type ModelRuntime } from './hosted-model';

export interface ModelRuntimes {
  meaning: ModelRuntime<Entailer>;
}

export interface Models {
  store: ModelStore;
  hosted: { meaning: HostedModel<Entailer> };
  /** Loads the meaning model, or gives nothing if this browser has none. */
  entailer: () => Promise<Entailer | undefined>;
}

/** Where the browser allows no storage, a model lasts until the tab closes. */
export async function openModels(
  backend: Backend,
  tabs: Tabs,
  runtimes: ModelRuntimes,
): Promise<Models> {
  const store = await ModelStore.open(backend, tabs).catch(() =>
    ModelStore.open(memoryBackend(), singleTab()),
  );
  const meaning = new HostedModel('meaning', store, runtimes.meaning);
  const ask: Entailer = (premise, hypothesis) => meaning.use((calls) => calls(premise, hypothesis));
  // A run that grows and a monitor meet the same sentences again. Another model may judge them otherwise.
  let entail = rememberingEntailer(ask);
  store.onChange(() => (entail = rememberingEntailer(ask)));
  return {
    store,
    hosted: { meaning },
    entailer: () => (meaning.installed ? meaning.use(() => entail) : Promise.resolve(undefined)),
  };
}
