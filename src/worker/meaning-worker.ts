/** The worker in which the meaning model runs. Its script is fetched only along with the model. */
import { expose } from 'comlink';
import type { Entailer, Entailment } from '../core/agreement/method';
import { createEntailer } from '../io/meaning/entailer';
import type { ModelFiles } from '../io/meaning/model-files';

let entailer: Entailer;

const bytesOf = async (source: Blob | Response): Promise<Uint8Array> =>
  new Uint8Array(await source.arrayBuffer());

const calls = {
  async load({ model, tokenizer }: ModelFiles<Blob>, wasmUrl: string): Promise<void> {
    const wasm = await fetch(wasmUrl).catch(() => undefined);
    if (!wasm?.ok)
      throw new Error('The model’s runtime could not be fetched. Go online, and reload Waver.');
    entailer = await createEntailer({
      model: await bytesOf(model),
      tokenizer: await bytesOf(tokenizer),
      wasm: await bytesOf(wasm),
    });
  },
  entail: (premise: string, hypothesis: string): Promise<Entailment> =>
    entailer(premise, hypothesis),
};

export type MeaningWorkerCalls = typeof calls;

expose(calls);
