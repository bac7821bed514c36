import type { Entailer, Entailment } from '../../core/agreement/method';
import { ModelStore } from '../../io/downloads/model-store';
import type { Backend } from '../../io/storage/backend';
import { memoryBackend } from '../../io/storage/memory-backend';
import { singleTab, type Tabs } from '../../io/storage/tabs';
import { HostedModel, type ModelRuntime } from './hosted-model';

const MOST_REMEMBERED = 2000;

export interface ModelRuntimes {
  meaning: ModelRuntime<Entailer>;
}

export interface Models {
  store: ModelStore;
  hosted: { meaning: HostedModel<Entailer> };
  /** Loads the meaning model, or gives nothing if this browser has none. */
  entailer: () => Promise<Entailer | undefined>;
}

/** Remembers the latest results, since a run that grows and a monitor meet the same sentences again. */
function rememberingEntailer(model: HostedModel<Entailer>, store: ModelStore): Entailer {
  let known = new Map<string, Entailment>();
  store.onChange(() => (known = new Map()));
  return async (premise, hypothesis) => {
    const results = known;
    const key = JSON.stringify([premise, hypothesis]);
    const result = results.get(key) ?? (await model.use((entail) => entail(premise, hypothesis)));
    results.delete(key);
    results.set(key, result);
    if (results.size > MOST_REMEMBERED) results.delete(results.keys().next().value!);
    return result;
  };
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
  const entail = rememberingEntailer(meaning, store);
  return {
    store,
    hosted: { meaning },
    entailer: () => (meaning.installed ? meaning.use(() => entail) : Promise.resolve(undefined)),
  };
}
