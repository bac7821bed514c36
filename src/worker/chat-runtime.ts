import compatScriptUrl from '@wllama/wllama-compat/wasm/wllama.js?url';
import compatWasmUrl from '@wllama/wllama-compat/wasm/wllama.wasm?url';
import wasmUrl from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import type { Remote } from 'comlink';
import { needsCompatBuild } from '../core/wasm-support';
import { runtimeCache } from '../io/downloads/runtime-cache';
import type { ChatEngine } from '../io/models/in-browser';
import type { ModelRuntime } from '../workspace/models';
import type { ChatWorkerCalls, RuntimeUrls } from './chat-worker';
import scriptUrl from './chat-worker?worker&url';
import { startModelWorker, type ModelWorker } from './model-worker';

const NAME = 'chat model';

const urls: RuntimeUrls = needsCompatBuild()
  ? { wasm: compatWasmUrl, compatScript: compatScriptUrl }
  : { wasm: wasmUrl };

async function* complete(
  ask: ModelWorker<ChatWorkerCalls>['ask'],
  body: object,
  signal: AbortSignal,
): AsyncGenerator<unknown> {
  if (signal.aborted) return;
  const cancel = (): void => void ask((remote) => remote.cancel()).catch(() => {});
  await ask((remote) => remote.begin(body));
  signal.addEventListener('abort', cancel);
  try {
    while (!signal.aborted) {
      const chunk = await ask((remote) => remote.next());
      if (chunk === undefined) return;
      yield chunk;
    }
  } finally {
    signal.removeEventListener('abort', cancel);
    // The next request must find the model free, however this one ended.
    await ask((remote) => remote.finish());
  }
}

export const chatRuntime: ModelRuntime<ChatEngine> = {
  cache: urls.compatScript
    ? runtimeCache('chat', [scriptUrl, urls.wasm, urls.compatScript], '-compat')
    : runtimeCache('chat', [scriptUrl, urls.wasm]),
  async check(signal) {
    const start = (remote: Remote<ChatWorkerCalls>): Promise<void> => remote.check(urls);
    (await startModelWorker(NAME, scriptUrl, start, signal)).stop();
  },
  async load({ model }, signal) {
    const load = (remote: Remote<ChatWorkerCalls>) => remote.load(model!, urls);
    const { ask, stop, loaded } = await startModelWorker(NAME, scriptUrl, load, signal);
    const calls: ChatEngine = {
      ...loaded,
      tidy: () => ask((remote) => remote.tidy()),
      complete: (body, ended) => complete(ask, body, ended),
    };
    return { stop, calls };
  },
};
