/**
 * The scripts and wasm that run a model are files of the app, but too large to save for everyone.
 * They are saved with the model, in a cache from which the service worker answers for them.
 */
import { storingError } from './model-store';

/** The service worker knows these caches by this prefix; see `worker/model-runtimes.js`. */
const PREFIX = 'waver-runtime-';

export interface RuntimeCache {
  /** Saves the files that are not saved yet. */
  keep: (signal?: AbortSignal) => Promise<void>;
  drop: () => Promise<void>;
}

/** Each `build` of a runtime has a cache of its own. */
export function runtimeCache(modelId: string, urls: readonly string[], build = ''): RuntimeCache {
  // Pages on plain http, other than localhost, have no caches, and never work offline.
  const storage = globalThis.caches as CacheStorage | undefined;
  const name = PREFIX + modelId;
  return {
    async keep(signal) {
      // A browser that allows no storage refuses this, and the model then lasts only for the tab.
      const cache = await storage?.open(name + build).catch(() => undefined);
      for (const url of urls) {
        if (!cache || (await cache.match(url, { ignoreVary: true }))) continue;
        await cache.add(new Request(url, { signal })).catch((cause: unknown) => {
          signal?.throwIfAborted();
          if (!(cause instanceof TypeError)) throw storingError(cause);
          throw new Error(
            'The program that runs the model could not be fetched from Waver’s host. Go online, reload Waver and try again.',
            { cause },
          );
        });
      }
    },
    // An update of the browser may have left it with another build's files too.
    async drop() {
      for (const kept of (await storage?.keys().catch(() => [])) ?? [])
        if (kept.startsWith(name)) await storage?.delete(kept);
    },
  };
}
