/** A call to any route of an endpoint, with time-outs, retries and explained errors. */
import { parseJson } from '../../core/json';
import { runsInBrowser } from '../../core/probes/endpoint';
import { LONGEST_ANSWER } from '../../core/probes/sample';
import { formatCount } from '../../core/text';
import { headersFor, urlFor, type Connection, type Route } from './connection';
import { diagnose } from './errors/diagnose';
import { EndpointError } from './errors/endpoint-error';
import { sendInBrowser } from './in-browser';
import { addressAdvice, holdsError, serverError } from './errors/server-error';
import { DEFAULT_TIMING, formatWait, noteDelays, startWatchdog, type Timing } from './timing';

export interface CallOptions {
  signal?: AbortSignal;
  timing?: Partial<Timing>;
  /** Receives a sentence whenever the caller is kept waiting, by the server or before a retry. */
  onNote?: (note: string) => void;
  /** Hears that a request which had to wait for a model in this browser is now under way. */
  onStart?: () => void;
  /** Parameters to add to the route's address. */
  query?: Record<string, string>;
}

/** A reader calls `advanced` when more of the answer has arrived, as opposed to a keep-alive. */
export type ReplyReader<T> = (
  pieces: AsyncIterable<string>,
  response: Response,
  advanced: () => void,
) => Promise<T>;

/**
 * The most characters that are held before they can be parsed: a whole reply, or one event of a
 * stream. JSON may spend six characters on one, so the longest answer still fits.
 */
export const LONGEST_MESSAGE = 8 * LONGEST_ANSWER;
// A stream wraps every token in hundreds of bytes, so this only stops a flood of empty events.
const LARGEST_REPLY_BYTES = 256 * 2 ** 20;
const LONGEST_ERROR_BODY = 1_000_000;
const JITTER = 0.25;
const CLOSING_MS = 250;

export function endlessReply(
  limit: string = `${formatCount(LONGEST_MESSAGE)} characters`,
): EndpointError {
  return new EndpointError(
    `The reply was still not complete after ${limit}, so Waver ended the request. Check the server's log, and that it obeys the token cap.`,
    { outlook: 'lost', runaway: true },
  );
}

type BodyReader = ReadableStreamDefaultReader<Uint8Array>;

/**
 * A stream says that it is done just before it ends. Aborting it then would close the connection, and
 * every request would pay for a new one. So it is given a moment, for which nobody waits.
 */
function stopOnceClosed(reader: BodyReader, stop: () => void): void {
  const timer = setTimeout(stop, CLOSING_MS);
  const end = (): void => {
    clearTimeout(timer);
    stop();
  };
  reader.read().then(end, end);
}

async function* piecesOf(
  reader: BodyReader | undefined,
  heard: () => void,
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let size = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new EndpointError(
        "The connection broke before the reply was complete. Check the server's log.",
        { outlook: 'lost' },
      );
    });
    if (done) return;
    size += value.length;
    if (size > LARGEST_REPLY_BYTES) {
      throw endlessReply(`${LARGEST_REPLY_BYTES / 2 ** 20} MB`);
    }
    heard();
    yield decoder.decode(value, { stream: true });
  }
}

async function joined(pieces: AsyncIterable<string>): Promise<string> {
  let text = '';
  for await (const piece of pieces) {
    text += piece;
    if (text.length > LONGEST_MESSAGE) throw endlessReply();
  }
  return text;
}

/** Reads as much of an error's body as is worth waiting for. The status tells the rest. */
async function errorBodyStart(pieces: AsyncIterable<string>, patienceMs: number): Promise<string> {
  const deadline = performance.now() + patienceMs;
  let text = '';
  for await (const piece of pieces) {
    text += piece;
    if (text.length > LONGEST_ERROR_BODY || performance.now() >= deadline) break;
  }
  return text;
}

export function foreignReply(connection: Connection): EndpointError {
  return new EndpointError(
    `The reply is not that of an OpenAI-compatible API. ${addressAdvice(connection)}`,
    { outlook: 'lost' },
  );
}

/** Makes one attempt. Throws an EndpointError, or the signal's reason on cancel. */
export async function send<T>(
  connection: Connection,
  route: Route,
  body: object | undefined,
  read: ReplyReader<T>,
  options: CallOptions,
): Promise<T> {
  const { signal, timing, onNote, query } = options;
  signal?.throwIfAborted();
  if (runsInBrowser(connection.endpoint))
    return sendInBrowser(connection, route, body, read, options);
  const url = urlFor(connection, route, query);
  const headers = headersFor(connection, route);
  const limits = { ...DEFAULT_TIMING, ...timing };
  const watchdog = startWatchdog(url, limits);
  const delays = onNote && noteDelays(limits, onNote);
  const ended = signal ? AbortSignal.any([signal, watchdog.signal]) : watchdog.signal;
  connection.meter?.sent();
  let closing: BodyReader | undefined;
  try {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      headers,
      body: JSON.stringify(body),
      cache: 'no-store',
      credentials: 'omit',
      // Following a redirect would hand the extra headers and the prompt to another origin.
      redirect: 'manual',
      signal: ended,
    }).catch(async (cause: unknown) => {
      ended.throwIfAborted();
      throw await diagnose(connection, cause, ended);
    });
    if (response.type === 'opaqueredirect' || (response.status >= 300 && response.status < 400)) {
      throw new EndpointError(
        'The server redirects to another address, which is not followed, to keep your key safe. Enter the final address as the base URL.',
        { outlook: 'hopeless' },
      );
    }
    const reader = response.body?.getReader();
    const pieces = piecesOf(reader, watchdog.heard);
    if (response.ok) {
      const result = await read(pieces, response, () => delays?.advanced());
      closing = reader;
      return result;
    }
    const text = await errorBodyStart(pieces, limits.errorBodyMs).catch(() => '');
    throw serverError(connection, response, parseJson(text) ?? text);
  } catch (error) {
    ended.throwIfAborted();
    throw error;
  } finally {
    // Stopping the watchdog also ends the request, if the reader left some of it unread.
    if (closing) stopOnceClosed(closing, watchdog.stop);
    else watchdog.stop();
    delays?.stop();
  }
}

/** Throws if the daily cap leaves no room to repeat the request that failed with `cause`. */
export async function clearRepeat({ meter }: Connection, cause: EndpointError): Promise<void> {
  if (!meter || (await meter.mayRepeat())) return;
  throw new EndpointError(`${cause.message} The daily cap left no room to ask again.`, {
    outlook: 'lost',
  });
}

export async function withRetries<T>(
  connection: Connection,
  attempt: () => Promise<T>,
  { signal, timing, onNote }: CallOptions,
): Promise<T> {
  const { backoffMs, longestWaitMs, wait } = { ...DEFAULT_TIMING, ...timing };
  for (const [index, backoff] of backoffMs.entries()) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof EndpointError) || error.fault.outlook === 'lost') throw error;
      const asked = error.fault.retryAfterMs;
      if (asked !== undefined && asked > longestWaitMs) {
        throw new EndpointError(`${error.message} It asks for a wait of ${formatWait(asked)}.`, {
          outlook: 'hopeless',
          about: 'account',
        });
      }
      if (error.fault.outlook === 'hopeless') throw error;
      await clearRepeat(connection, error);
      const retry = `retry ${index + 1} of ${backoffMs.length}`;
      // The first sentence of a message names the cause, and the rest is advice for later.
      const [cause] = error.message.split(/(?<=\.) /, 1);
      onNote?.(`${cause} Waiting ${formatWait(asked ?? backoff)} before ${retry}.`);
      await wait(asked ?? backoff * (1 + JITTER * Math.random()), signal);
      if (!signal?.aborted) onNote?.(`Asking again (${retry}).`);
    }
  }
  return attempt();
}

/** Returns the JSON that a route answers with. The request is a POST if there is a body. */
export function requestJson(
  connection: Connection,
  route: Route,
  body: object | undefined,
  options: CallOptions = {},
): Promise<unknown> {
  const read: ReplyReader<unknown> = async (pieces, response) => {
    const json = parseJson(await joined(pieces));
    if (json === undefined) throw foreignReply(connection);
    if (holdsError(json)) throw serverError(connection, response, json);
    return json;
  };
  return withRetries(connection, () => send(connection, route, body, read, options), options);
}
