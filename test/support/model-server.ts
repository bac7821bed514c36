/** A scripted OpenAI-compatible server on a free loopback port, for vitest and Playwright. */
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface ModelRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  /** The text of the last message. */
  prompt: string;
}

/** Sent as it is: a string or bytes verbatim, anything else as JSON. */
export interface RawReply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** A string is answer text, an object a whole delta, and bytes go out verbatim. */
type Chunk = string | Uint8Array | Record<string, unknown>;

/** Arguments that are not a string are sent as JSON. */
export interface ScriptedCall {
  name: string;
  arguments?: unknown;
}

export interface StreamedReply {
  /** The HTTP status, which is 200 unless given. */
  streamStatus?: number;
  chunks?: Iterable<Chunk> | AsyncIterable<Chunk>;
  /** These follow the chunks, in OpenAI's fragments. The finish reason is then `tool_calls`. */
  toolCalls?: ScriptedCall[];
  /** Before each chunk. */
  delayMs?: number;
  finish?: string;
  model?: string;
  fingerprint?: string;
  id?: string;
  usage?: Record<string, number>;
  /** In place of finishing: close cleanly, break the connection, or say no more. */
  end?: 'close' | 'break' | 'hang';
}

export type ScriptedReply = string | RawReply | StreamedReply;

export interface ModelServerOptions {
  /** Answers every POST. `index` counts them from 0. */
  reply: (request: ModelRequest, index: number) => ScriptedReply | Promise<ScriptedReply>;
  models?: string[] | RawReply | ((request: ModelRequest) => RawReply);
  /** False sends no CORS headers. A list allows only those request headers. */
  cors?: boolean | string[];
}

export interface ModelServer {
  /** Ends in `/v1`. */
  baseUrl: string;
  /** The POSTs, in order of arrival. */
  requests: ModelRequest[];
  /** The GETs. */
  listings: ModelRequest[];
  close: () => Promise<void>;
}

function sendRaw(response: ServerResponse, { status, body = '', headers }: RawReply) {
  response.setHeader('content-type', 'application/json');
  response.writeHead(status, headers);
  response.end(
    typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
  );
}

async function sendChat(
  response: ServerResponse,
  request: ModelRequest,
  reply: StreamedReply,
  index: number,
) {
  const {
    chunks = [],
    toolCalls,
    delayMs,
    end,
    finish = toolCalls ? 'tool_calls' : 'stop',
  } = reply;
  const calls = toolCalls?.map(({ name, arguments: data = {} }, place) => ({
    id: `call_${index}_${place}`,
    type: 'function',
    function: { name, arguments: typeof data === 'string' ? data : JSON.stringify(data) },
  }));
  const head = {
    id: reply.id ?? `chatcmpl-scripted-${index}`,
    model: reply.model ?? request.body.model,
    system_fingerprint: reply.fingerprint ?? 'fp_scripted',
  };
  const listed = Array.isArray(chunks) ? chunks : [];
  const usage = reply.usage ?? {
    prompt_tokens: 10,
    completion_tokens: listed.length,
    total_tokens: 10 + listed.length,
  };
  if (!request.body.stream && Array.isArray(chunks)) {
    const message = {
      role: 'assistant',
      content: listed.filter((chunk) => typeof chunk === 'string').join('') || (calls ? null : ''),
      tool_calls: calls,
    };
    return sendRaw(response, {
      status: 200,
      body: { ...head, choices: [{ message, finish_reason: finish }], usage },
    });
  }

  // A write that is pending when the client leaves never calls back.
  let written = () => {};
  response.on('close', () => written());
  const write = (bytes: string | Uint8Array) =>
    new Promise<void>((done) => {
      written = done;
      // Waiting for the next turn lets the server notice that the client has left.
      response.write(bytes, () => setImmediate(done));
    });
  const emit = (fields: object) => write(`data: ${JSON.stringify({ ...head, ...fields })}\n\n`);
  response.writeHead(reply.streamStatus ?? 200, { 'content-type': 'text/event-stream' });
  for await (const chunk of chunks) {
    if (delayMs) await sleep(delayMs);
    if (response.destroyed) return;
    if (chunk instanceof Uint8Array) await write(chunk);
    else
      await emit({ choices: [{ delta: typeof chunk === 'string' ? { content: chunk } : chunk }] });
  }
  for (const [place, call] of (calls ?? []).entries()) {
    const { name, arguments: data } = call.function;
    const fragments = [
      { ...call, function: { name, arguments: '' } },
      ...data.split(/(?=[:,])/).map((part) => ({ function: { arguments: part } })),
    ];
    for (const fragment of fragments) {
      if (delayMs) await sleep(delayMs);
      if (response.destroyed) return;
      await emit({ choices: [{ delta: { tool_calls: [{ index: place, ...fragment }] } }] });
    }
  }
  if (end === 'hang') return;
  if (end === 'break') return response.destroy();
  if (end !== 'close') {
    await emit({ choices: [{ delta: {}, finish_reason: finish }] });
    if (request.body.stream_options) await emit({ choices: [], usage });
    await write('data: [DONE]\n\n');
  }
  response.end();
}

export async function startModelServer({
  reply,
  models = ['test-model'],
  cors = true,
}: ModelServerOptions): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const listings: ModelRequest[] = [];

  const server = createServer(async (incoming, response) => {
    const { method = '', url: path = '', headers } = incoming;
    if (cors) {
      const allowed = cors === true ? headers['access-control-request-headers'] : cors.join(',');
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', allowed ?? '');
      response.setHeader('access-control-expose-headers', '*');
    }
    if (method === 'OPTIONS') return sendRaw(response, { status: 204 });
    const received = await incoming.toArray().catch(() => undefined);
    if (!received) return;
    const body = JSON.parse(Buffer.concat(received).toString() || '{}');
    const request = { method, path, headers, body, prompt: body.messages?.at(-1)?.content ?? '' };

    if (method === 'GET') {
      listings.push(request);
      if (typeof models === 'function') return sendRaw(response, models(request));
      if (!Array.isArray(models)) return sendRaw(response, models);
      if (!path.startsWith('/v1/models'))
        return sendRaw(response, { status: 404, body: '404 page not found' });
      return sendRaw(response, { status: 200, body: { data: models.map((id) => ({ id })) } });
    }
    const index = requests.push(request) - 1;
    const scripted = await reply(request, index);
    const answer = typeof scripted === 'string' ? { chunks: scripted.split(/(?= )/) } : scripted;
    if ('status' in answer) sendRaw(response, answer);
    else await sendChat(response, request, answer, index);
  });

  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    listings,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Chunks that never end: `first`, then `chunk` again and again. `onEnd` hears the client leave. */
export function* endless(
  chunk: Chunk,
  { first = [] as Chunk[], onEnd = () => {} } = {},
): Generator<Chunk> {
  try {
    yield* first;
    for (;;) yield chunk;
  } finally {
    onEnd();
  }
}

/** The reply to a request for embeddings. */
export function embeddingsReply(
  { body }: ModelRequest,
  vectorOf: (text: string) => unknown,
): RawReply {
  const data = (body.input as string[]).map((text, index) => ({
    index,
    embedding: vectorOf(text),
  }));
  return { status: 200, body: { data } };
}

/** A whole reply of one token, with the log probabilities of the likeliest ones in OpenAI's shape. */
export function logprobsReply(top: [token: string, logprob: number][]): RawReply {
  const listed = top.map(([token, logprob]) => ({ token, logprob, bytes: null }));
  const choice = {
    message: { role: 'assistant', content: listed[0].token },
    logprobs: { content: [{ ...listed[0], top_logprobs: listed }] },
    finish_reason: 'length',
  };
  return { status: 200, body: { choices: [choice] } };
}
