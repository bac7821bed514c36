import type { InstalledModel, ModelKey } from '../../core/browser-models';
import type { Task } from '../../core/task';
import type { ModelBlobs, ModelStore } from '../../io/downloads/model-store';
import type { RuntimeCache } from '../../io/downloads/runtime-cache';

// A loaded model takes hundreds of megabytes, and loading it again takes only seconds.
const IDLE_MS = 60_000;

export interface LoadedModel<Calls> {
  calls: Calls;
  /** Frees the model's memory. The calls in flight then reject. */
  stop: () => void;
}

/** What it takes to run one model. The worker supplies it, and tests supply their own. */
export interface ModelRuntime<Calls> {
  cache: RuntimeCache;
  /** Rejects with an error for the user if this browser cannot run the runtime. */
  check?: (signal: AbortSignal) => Promise<void>;
  /** Rejects with an error for the user if the files are no such model. A cancel stops the loading. */
  load: (files: ModelBlobs, signal: AbortSignal) => Promise<LoadedModel<Calls>>;
}

interface Session<Calls> {
  /** The time of the stored model that was loaded, which tells it from a later one. */
  time: number;
  loaded: Promise<LoadedModel<Calls>>;
  loading: AbortController;
  isLoaded?: boolean;
}

/** One stored model, which is loaded when it is needed and released when it is idle. */
export class HostedModel<Calls> {
  readonly #id: ModelKey;
  readonly #store: ModelStore;
  readonly #runtime: ModelRuntime<Calls>;
  #session?: Session<Calls>;
  #users = 0;
  #idle?: ReturnType<typeof setTimeout>;

  constructor(id: ModelKey, store: ModelStore, runtime: ModelRuntime<Calls>) {
    this.#id = id;
    this.#store = store;
    this.#runtime = runtime;
    store.onChange(() => {
      if (this.#session?.time !== this.installed?.time) this.#release();
    });
  }

  get installed(): InstalledModel | undefined {
    return this.#store.installed[this.#id];
  }

  get isLoaded(): boolean {
    return this.#session?.isLoaded === true;
  }

  /** Keeps the files only if they load. On any failure, what was stored before stays as it was. */
  async install(
    files: ModelBlobs,
    about: Omit<InstalledModel, 'bytes'>,
    { signal, report }: Task,
  ): Promise<void> {
    let loaded: LoadedModel<Calls> | undefined;
    try {
      report({ label: 'Checking the model' });
      loaded = await this.#runtime.load(files, signal);
      report({ label: 'Storing the model' });
      // A stored `File` may only point to the user's disk, where it can move or change.
      const copies: ModelBlobs = {};
      for (const [part, file] of Object.entries(files)) {
        copies[part] = file instanceof File ? await new Response(file.stream()).blob() : file;
      }
      signal.throwIfAborted();
      const bytes = Object.values(files).reduce((sum, { size }) => sum + size, 0);
      await this.#store.put(this.#id, { ...about, bytes }, copies);
    } catch (error) {
      loaded?.stop();
      throw error;
    }
    // The model is usually wanted at once, so the copy that was loaded for the check stays.
    if (this.#session) return loaded.stop();
    const loading = new AbortController();
    this.#session = { time: about.time, loaded: Promise.resolve(loaded), loading, isLoaded: true };
    this.#releaseWhenIdle();
  }

  releaseIfIdle(): void {
    if (this.#users === 0) this.#release();
  }

  /**
   * Runs `work` on the loaded model. After a failure, the next work loads the model afresh. A cancel
   * rejects at once, and stops the loading if nobody else is waiting for it.
   */
  async use<Result>(
    work: (calls: Calls) => Result | Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const session = (this.#session ??= this.#start());
    this.#users++;
    clearTimeout(this.#idle);
    let onCancel = (): void => {};
    const cancelled = new Promise<never>((_, reject) => {
      onCancel = () => reject(signal?.reason as Error);
    });
    signal?.addEventListener('abort', onCancel);
    try {
      const { calls } = await Promise.race([session.loaded, cancelled]);
      session.isLoaded = true;
      return await Promise.race([work(calls), cancelled]);
    } catch (error) {
      const isStillWanted = signal?.aborted && (session.isLoaded ?? this.#users > 1);
      if (this.#session === session && !isStillWanted) this.#release();
      throw this.installed ? error : new Error('The model was removed while it was at work.');
    } finally {
      signal?.removeEventListener('abort', onCancel);
      this.#users--;
      this.#releaseWhenIdle();
    }
  }

  #start(): Session<Calls> {
    const loading = new AbortController();
    const load = async (): Promise<LoadedModel<Calls>> => {
      const files = await this.#store.files(this.#id);
      if (!files)
        throw new Error('The model’s files are gone. Remove it in Settings, and add it again.');
      // The browser may have cleared the cache. If it cannot be filled, the model may still load.
      await this.#runtime.cache.keep(loading.signal).catch(() => {});
      return this.#runtime.load(files, loading.signal);
    };
    return { time: this.installed?.time ?? NaN, loaded: load(), loading };
  }

  #releaseWhenIdle(): void {
    clearTimeout(this.#idle);
    if (this.#users === 0 && this.#session) this.#idle = setTimeout(() => this.#release(), IDLE_MS);
  }

  #release(): void {
    const session = this.#session;
    this.#session = undefined;
    clearTimeout(this.#idle);
    session?.loading.abort();
    session?.loaded.then(
      ({ stop }) => stop(),
      () => {},
    );
  }
}
