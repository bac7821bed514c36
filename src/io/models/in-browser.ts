/** Answers a call from a model in this browser, in the form in which a server would. */
import { listIn, mapIn, stringIn } from '../../core/json';
import { AT_CAP } from '../../core/probes/finish-reasons';
import { formatCount, messageOf } from '../../core/text';
import type { Connection, Route } from './connection';
import { EndpointError, type Fault } from './errors/endpoint-error';
import { quoteServer } from './errors/redact';
import type { CallOptions, ReplyReader } from './request';
import { DEFAULT_TIMING, startWatchdog } from './timing';

type Fields = Record<string, unknown>;

export interface ChatAbilities {
  /** The most tokens that a prompt and its answer may have together. */
  contextTokens: number;
  /** Whether the model's chat template has a place for tools. */
  readsTools: boolean;
}

/** A loaded model, which takes one request at a time. */
export interface ChatEngine extends ChatAbilities {
  /** Frees what earlier requests left in memory, if that is much. It may take as long as a load. */
  tidy: () => Promise<void>;
  /**
   * Gives the chunks of a streamed reply, or the whole of another. A request that the model turns
   * down gives a chunk with `refused`, and only a crash throws. A cancel ends the chunks early.
   */
  complete: (body: Fields, signal: AbortSignal) => AsyncIterable<unknown>;
}

export interface ChatHost {
  names: () => string[];
  /** Runs `work` once the model is loaded and has finished the requests before it. */
  inTurn: <Result>(
    model: string,
    work: (engine: ChatEngine) => Promise<Result>,
    options: Pick<CallOptions, 'signal' | 'onNote'>,
  ) => Promise<Result>;
}

let host: ChatHost | undefined;

/** Connections come from the page as plain data, so the worker names the models' host once, here. */
export function serveInBrowser(chatHost: ChatHost): void {
  host = chatHost;
}

const refusal = (message: string, about?: Fault['about']): EndpointError =>
  new EndpointError(message, { outlook: 'hopeless', about });

/** llama.cpp would leave these parts out of the prompt without a word. */
function checkRequest({ messages, tools }: Fields, { readsTools }: ChatAbilities): void {
  const turns = listIn(messages).map(mapIn);
  const parts = turns.flatMap(({ content }) => listIn(content));
  if (parts.some((part) => mapIn(part).type !== 'text')) {
    throw refusal(
      'A model in this browser reads text only. Remove the images, audio and files from the conversation.',
      'prompt',
    );
  }
  if (
    !readsTools &&
    (tools || turns.some(({ role, tool_calls }) => role === 'tool' || tool_calls))
  ) {
    throw refusal(
      'This model’s chat template has no place for tools, so it would never see them. Remove the tools, ask for JSON with a response format, or add a GGUF file of a model that supports tools.',
      'tools',
    );
  }
}

function explainRefusal(words: string, { contextTokens }: ChatAbilities): EndpointError {
  const said = quoteServer(words, undefined);
  if (/context size/i.test(words)) {
    return refusal(
      `The prompt does not fit the context of a model in this browser, which is ${formatCount(contextTokens)} tokens. Shorten the prompt. (${said})`,
      'prompt',
    );
  }
  return new EndpointError(
    `The model could not take this request. Check the conversation, the response format, the tools and the extra body fields. (${said})`,
    { outlook: 'lost' },
  );
}

/** Writes the model's chunks as a server would send them, so that the usual readers apply. */
async function* piecesOf(
  engine: ChatEngine,
  body: Fields,
  signal: AbortSignal,
  onChunk: (chunk: Fields) => void,
): AsyncGenerator<string> {
  // Samples that shared a seed by accident would look stable, so each draws its own.
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const request = { seed: seed! >>> 1, ...body, return_progress: body.stream === true };
  let finish = '';
  for await (const each of engine.complete(request, signal)) {
    const chunk: Fields = { ...mapIn(each), model: body.model };
    if ('refused' in chunk) throw explainRefusal(stringIn(chunk.refused), engine);
    onChunk(chunk);
    finish = stringIn(mapIn(listIn(chunk.choices)[0]).finish_reason) || finish;
    // llama.cpp gives one reason for the token cap and for the end of the context.
    const written = Number(mapIn(chunk.usage).completion_tokens);
    if (body.stream && AT_CAP.test(finish) && written < Number(body.max_tokens))
      chunk.choices = [{ ...mapIn(listIn(chunk.choices)[0]), finish_reason: 'model_length' }];
    yield body.stream ? `data: ${JSON.stringify(chunk)}\n\n` : JSON.stringify(chunk);
  }
  signal.throwIfAborted();
}

/** Makes one attempt, whose time limits start once the model is loaded and free. */
export async function sendInBrowser<T>(
  { endpoint, meter }: Connection,
  route: Route,
  body: object | undefined,
  read: ReplyReader<T>,
  { signal, timing, onNote, onStart }: CallOptions,
): Promise<T> {
  if (!host) throw refusal('A model in a browser can be asked only from Waver’s page.');
  if (route === '/embeddings') {
    throw refusal(
      'A chat model in this browser gives no embeddings. Choose the method meaning, or a server with an embedding model.',
    );
  }
  if (route === '/models') {
    const listing = JSON.stringify(host.names());
    return read(
      (async function* () {
        yield await Promise.resolve(listing);
      })(),
      new Response(),
      () => {},
    );
  }

  const onChunk = (chunk: Fields): void => {
    const { processed, total } = mapIn(chunk.prompt_progress);
    if (Number(processed) < Number(total))
      onNote?.(`Reading the prompt: ${Number(processed)} of ${Number(total)} tokens.`);
  };
  // A failed request is given back as a value, because a throw would unload a sound model.
  async function exchange(engine: ChatEngine): Promise<{ value: T } | { error: unknown }> {
    const watchdog = startWatchdog(endpoint.model, { ...DEFAULT_TIMING, ...timing });
    const ended = signal ? AbortSignal.any([signal, watchdog.signal]) : watchdog.signal;
    try {
      ended.throwIfAborted();
      checkRequest(mapIn(body), engine);
      meter?.sent();
      onStart?.();
      const pieces = piecesOf(engine, mapIn(body), ended, (chunk) => {
        watchdog.heard();
        onChunk(chunk);
      });
      return { value: await read(pieces, new Response(), () => {}) };
    } catch (error) {
      if (error instanceof EndpointError || signal?.aborted) return { error };
      throw error;
    } finally {
      watchdog.stop();
    }
  }

  const outcome = await host
    .inTurn(endpoint.model, exchange, { signal, onNote })
    .catch((error: unknown) => ({ error: refusal(messageOf(error)) }));
  signal?.throwIfAborted();
  if ('error' in outcome) throw outcome.error;
  return outcome.value;
}
