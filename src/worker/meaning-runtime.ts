import type { Remote } from 'comlink';
import wasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { Entailer } from '../core/agreement/method';
import { runtimeCache } from '../io/downloads/runtime-cache';
import type { ModelRuntime } from '../workspace/models';
import type { MeaningWorkerCalls } from './meaning-worker';
import scriptUrl from './meaning-worker?worker&url';
import { startModelWorker } from './model-worker';

export const meaningRuntime: ModelRuntime<Entailer> = {
  cache: runtimeCache('meaning', [scriptUrl, wasmUrl]),
  async load({ model, tokenizer }, signal) {
    const load = (remote: Remote<MeaningWorkerCalls>): Promise<void> =>
      remote.load({ model: model!, tokenizer: tokenizer! }, wasmUrl);
    const { ask, stop } = await startModelWorker('meaning model', scriptUrl, load, signal);
    return {
      stop,
      calls: (premise, hypothesis) => ask((remote) => remote.entail(premise, hypothesis)),
    };
  },
};
