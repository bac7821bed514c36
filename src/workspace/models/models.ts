import { rememberingEntailer } from '../../core/agreement/meaning/remembering';
import type { Entailer } from '../../core/agreement/method';
import { kindOf, type ModelId, type ModelKey } from '../../core/browser-models';
import { ModelStore } from '../../io/downloads/model-store';
import type { ChatEngine } from '../../io/models/in-browser';
import type { Backend } from '../../io/storage/backend';
import { memoryBackend } from '../../io/storage/memory-backend';
import { singleTab, type Tabs } from '../../io/storage/tabs';
import { ChatModels } from './chat-models';
import { HostedModel, type ModelRuntime } from './hosted-model';

export interface ModelRuntimes {
  chat: ModelRuntime<ChatEngine>;
  meaning: ModelRuntime<Entailer>;
}

export interface Models {
  store: ModelStore;
  runtimes: ModelRuntimes;
  chat: ChatModels;
  meaning: HostedModel<Entailer>;
  remove: (key: ModelKey) => Promise<void>;
  /** Deletes the saved runtime of a kind of model, unless a model of that kind is stored. */
  dropUnusedRuntime: (id: ModelId) => Promise<void>;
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
  async function dropUnusedRuntime(id: ModelId): Promise<void> {
    const kinds = (Object.keys(store.installed) as ModelKey[]).map(kindOf);
    if (!kinds.includes(id)) await runtimes[id].cache.drop();
  }
  return {
    store,
    runtimes,
    chat: new ChatModels(store, runtimes.chat),
    meaning,
    async remove(key) {
      await store.remove(key);
      await dropUnusedRuntime(kindOf(key));
    },
    dropUnusedRuntime,
    entailer: () => (meaning.installed ? meaning.use(() => entail) : Promise.resolve(undefined)),
  };
}
