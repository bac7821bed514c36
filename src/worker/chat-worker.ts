/** The worker in which a chat model runs. Its script is fetched only along with a model. */
import {
  Wllama,
  WllamaAbortError,
  WllamaError,
  type CacheManager,
  type ChatCompletionParams,
} from '@wllama/wllama';
import { expose } from 'comlink';
import { messageOf, shorten } from '../core/text';
import type { ChatAbilities } from '../io/models/in-browser';

export interface RuntimeUrls {
  wasm: string;
  /** The script of the build for browsers without JSPI or memory64, if `wasm` is of that build. */
  compatScript?: string;
}

/** The chunk with `usage` ends a reply, and its `timings` leave out the tokens found in the cache. */
interface Chunk {
  usage?: object;
  timings?: { prompt_n: number; predicted_n: number };
}

const CONTEXT_TOKENS = 4096;
// A cancel waits for the batch under way, and a prompt is read at only a few tokens a second.
const BATCH_TOKENS = 16;
// llama.cpp keeps the state of every earlier prompt, 40 kB a token for SmolLM2, and wllama has no
// switch for that. Starting afresh frees it, and takes far less time than this many tokens do.
const TOKENS_BETWEEN_RESTARTS = 2 * CONTEXT_TOKENS;
const LONGEST_QUOTE = 200;

let wllama: Wllama;
let startAgain: () => Promise<void>;
/** The tokens that llama.cpp has read or written since it started. */
let tokensWorked = 0;
/** What llama.cpp has logged as errors since the last load or request began. */
let complaints: string[] = [];
let reply: { chunks: AsyncGenerator<unknown>; cancelling: AbortController };

const firstComplaint = (otherwise: string): string =>
  shorten(complaints[0]?.trim() ?? otherwise, LONGEST_QUOTE);

async function fetchRuntime(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error('The model’s runtime could not be fetched. Go online, and reload Waver.');
}

/** Starts llama.cpp on a file, and rejects with `failure` if it crashes or never starts. */
async function start(file: Blob, urls: RuntimeUrls, failure: string): Promise<void> {
  // wllama's own worker may be out of the service worker's reach, so it is handed the bytes.
  const bytes = await (await fetchRuntime(urls.wasm)).arrayBuffer();
  const wasm = URL.createObjectURL(new Blob([bytes], { type: 'application/wasm' }));
  const code = urls.compatScript && (await (await fetchRuntime(urls.compatScript)).text());
  await new Promise<void>((resolve, reject) => {
    const fail = (why: string): void => reject(new Error(`${failure} (${firstComplaint(why)})`));
    const error = (first: unknown): void => {
      if (typeof first === 'string' && !first.startsWith('Stack trace')) complaints.push(first);
      // wllama only logs that its worker failed to start, and would then wait for ever.
      if (!(first instanceof Event)) return;
      first.preventDefault();
      fail(
        (first as ErrorEvent).message || 'The page’s host may forbid workers from blob: addresses.',
      );
    };
    // If the WebAssembly does not compile, wllama throws while it handles the report of that.
    self.onerror = () => {
      fail('Its WebAssembly did not start.');
      return true;
    };
    const ignore = (): void => {};
    wllama = new Wllama(
      { default: wasm },
      // Waver stores the model itself, and wllama's own cache fails on a page without https.
      {
        logger: { debug: ignore, log: ignore, warn: ignore, error },
        cacheManager: {} as CacheManager,
      },
    );
    // By default, wllama would fetch this build from a CDN.
    wllama.setCompat(code ? { wasm, worker: { code } } : null, 'firefox_safari');
    wllama
      // A seed must never be given here: it would replace each request's, and make all samples alike.
      .loadModel([file], {
        n_ctx: CONTEXT_TOKENS,
        n_batch: BATCH_TOKENS,
        n_ubatch: BATCH_TOKENS,
        n_parallel: 1,
        n_gpu_layers: 0,
        jinja: true,
        warmup: false,
      })
      .then(resolve, (cause: unknown) => fail(messageOf(cause)));
  });
  self.onerror = null;
  URL.revokeObjectURL(wasm);
}

async function* chunksOf(body: object, abortSignal: AbortSignal): AsyncGenerator<unknown> {
  complaints = [];
  try {
    const request = { ...body, abortSignal, onData: undefined } as unknown as ChatCompletionParams;
    if (request.stream) yield* await wllama.createChatCompletion({ ...request, stream: true });
    else yield await wllama.createChatCompletion({ ...request, stream: false });
  } catch (error) {
    if (abortSignal.aborted) return;
    if (error instanceof WllamaError) yield { refused: error.message };
    // llama.cpp only logs why it turned a request down, and wllama then fails to read the reply.
    else if (complaints.length > 0 && !/ABORT|crashed/.test(messageOf(error)))
      yield { refused: firstComplaint('') };
    else {
      const why = firstComplaint(messageOf(error));
      throw new Error(
        `The model crashed, perhaps for lack of memory. Run it again, or choose a smaller one. (${why})`,
        { cause: error },
      );
    }
  }
}

const calls = {
  /** llama.cpp starts on any file, so a few bytes show whether it runs in this browser. */
  check: (urls: RuntimeUrls): Promise<void> =>
    start(
      new Blob(['none']),
      urls,
      'This browser cannot run the chat model’s runtime. Update it, use another, or use an endpoint on a server.',
    ),

  async load(model: Blob, urls: RuntimeUrls): Promise<ChatAbilities> {
    const unloadable =
      'The file could not be loaded as a chat model. It may be cut short, damaged, of another kind or too large for this browser’s memory.';
    startAgain = () => start(model, urls, unloadable);
    await startAgain();
    const { hparams, meta } = wllama.getModelMetadata();
    if (!(hparams.nVocab > 0))
      throw new Error(`${unloadable} (${firstComplaint('no vocabulary')})`);
    const template = wllama.getChatTemplate();
    const embeds = Number(meta[`${meta['general.architecture']}.pooling_type`]) > 0;
    if (embeds || !template) {
      throw new Error(
        `This ${embeds ? 'is an embedding model' : 'model has no chat template'}, so it cannot answer a prompt. Choose the GGUF file of a chat or “instruct” model.`,
      );
    }
    const contextTokens = Math.min(CONTEXT_TOKENS, hparams.nCtxTrain || CONTEXT_TOKENS);
    return { contextTokens, readsTools: /\btools\b/.test(template) };
  },

  async tidy(): Promise<void> {
    if (tokensWorked < TOKENS_BETWEEN_RESTARTS) return;
    tokensWorked = 0;
    await wllama.exit();
    await startAgain();
  },

  begin(body: object): void {
    const cancelling = new AbortController();
    reply = { chunks: chunksOf(body, cancelling.signal), cancelling };
  },
  /** Gives the next chunk of the reply, or nothing once it has ended. */
  async next(): Promise<unknown> {
    const chunk = (await reply.chunks.next()).value as Chunk | undefined;
    if (chunk?.usage && chunk.timings)
      tokensWorked += chunk.timings.prompt_n + chunk.timings.predicted_n;
    return chunk;
  },
  cancel: (): void => reply.cancelling.abort(),
  /** Resolves once the model has stopped working on the reply. */
  async finish(): Promise<void> {
    calls.cancel();
    while ((await calls.next()) !== undefined);
  },
};

export type ChatWorkerCalls = typeof calls;

// A cancel may reject wllama's next chunk before `finish` asks for it, which is no fault.
self.addEventListener('unhandledrejection', (event) => {
  if (event.reason instanceof WllamaAbortError) event.preventDefault();
});

expose(calls);
