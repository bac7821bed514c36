/** Starts the meaning model's worker from the workspace's worker. */
import { wrap } from 'comlink';
import wasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { Entailer } from '../core/agreement/method';
import type { ModelBlobs } from '../io/downloads/model-store';
import { runtimeCache } from '../io/downloads/runtime-cache';
import type { LoadedModel, ModelRuntime } from '../workspace/models';
import type { MeaningWorkerCalls } from './meaning-worker';
import scriptUrl from './meaning-worker?worker&url';

// No event tells that a worker ran out of memory, so a long silence stands for that.
const SILENCE_MS = 180_000;

async function load(files: ModelBlobs, signal: AbortSignal): Promise<LoadedModel<Entailer>> {
  signal.throwIfAborted();
  const worker = new Worker(scriptUrl, { type: 'module' });
  const remote = wrap<MeaningWorkerCalls>(worker);
  const waiting = new Set<(error: Error) => void>();
  let ending: Error | undefined;
  const end = (why: string): void => {
    ending ??= new Error(why);
    worker.terminate();
    for (const reject of waiting) reject(ending);
  };
  const stop = (): void => end('The meaning model was stopped.');
  const ask = <Result>(request: () => Promise<Result>): Promise<Result> =>
    new Promise((resolve, reject) => {
      if (ending) return reject(ending);
      const timer = setTimeout(end, SILENCE_MS, 'The meaning model stopped answering.');
      const settle = <Value>(how: (value: Value) => void) => {
        return (value: Value): void => {
          clearTimeout(timer);
          waiting.delete(fail);
          how(value);
        };
      };
      const fail = settle<Error>(reject);
      waiting.add(fail);
      request().then(settle(resolve), fail);
    });
  worker.addEventListener('error', (event) => {
    // An error that goes on upwards would pass for the death of the workspace's worker.
    event.preventDefault();
    end('The meaning model’s worker could not run. Go online, and reload Waver.');
  });

  signal.addEventListener('abort', stop);
  try {
    await ask(() => remote.load({ model: files.model!, tokenizer: files.tokenizer! }, wasmUrl));
  } catch (error) {
    stop();
    throw error;
  } finally {
    signal.removeEventListener('abort', stop);
  }
  return { stop, calls: (premise, hypothesis) => ask(() => remote.entail(premise, hypothesis)) };
}

export const meaningRuntime: ModelRuntime<Entailer> = {
  cache: runtimeCache('meaning', [scriptUrl, wasmUrl]),
  load,
};
