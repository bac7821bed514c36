import { chatModelKey, chatModelsIn, type ModelKey } from '../../core/browser-models';
import type { ModelStore } from '../../io/downloads/model-store';
import type { ChatEngine, ChatHost } from '../../io/models/in-browser';
import { HostedModel, type ModelRuntime } from './hosted-model';

interface Line {
  model: HostedModel<ChatEngine>;
  /** Settles when the last request in the line has had its turn. */
  last: Promise<unknown>;
}

/** The chat models of this browser. Each answers one request at a time, in the order of asking. */
export class ChatModels implements ChatHost {
  readonly #store: ModelStore;
  readonly #runtime: ModelRuntime<ChatEngine>;
  readonly #lines = new Map<ModelKey, Line>();

  constructor(store: ModelStore, runtime: ModelRuntime<ChatEngine>) {
    this.#store = store;
    this.#runtime = runtime;
  }

  names(): string[] {
    return chatModelsIn(this.#store.installed).map(({ name }) => name);
  }

  /** Gives a model that is about to be loaded, and frees the memory of the idle others. */
  makeRoomFor(key: ModelKey): HostedModel<ChatEngine> {
    for (const [other, { model }] of this.#lines) if (other !== key) model.releaseIfIdle();
    return this.#lineOf(key).model;
  }

  #lineOf(key: ModelKey): Line {
    if (!this.#lines.has(key)) {
      const model = new HostedModel(key, this.#store, this.#runtime);
      this.#lines.set(key, { model, last: Promise.resolve() });
    }
    return this.#lines.get(key)!;
  }

  inTurn: ChatHost['inTurn'] = async (name, work, { signal, onNote }) => {
    const key = chatModelKey(name);
    if (!this.#store.installed[key]) {
      throw new Error(
        `The model ${name} is not in this browser. Add the same file again under Settings, or choose another model.`,
      );
    }
    const line = this.#lineOf(key);
    const wasLoading = !line.model.isLoaded;
    // Only a load makes room. Otherwise a model and its judge would unload each other at every prompt.
    if (wasLoading) {
      this.makeRoomFor(key);
      onNote?.('Loading the model.');
    }
    return line.model.use((engine) => {
      if (wasLoading) onNote?.('Waiting for its turn.');
      const turn = line.last.then(engine.tidy).then(() => work(engine));
      line.last = turn.catch(() => {});
      return turn;
    }, signal);
  };
}
