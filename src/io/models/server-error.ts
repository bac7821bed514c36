/** Turns every provider's error shape into one message and an outlook. */
import { parseJson } from '../../core/json';
import { secretsFor, suggestBaseUrl } from '../../core/probes/endpoint';
import type { Connection } from './connection';
import { EndpointError, type Fault } from './endpoint-error';
import { fieldsOf, itemsOf, textOf } from './loose-json';
import { quoteServer } from './redact';

interface Complaint {
  status: number;
  message: string;
  /** The error's codes, types, quota names and message, joined to be searched for its cause. */
  clues: string;
  param: string;
  retryAfterMs?: number;
}

// Some of the patterns below take quadratic time, and a real complaint is far shorter than this.
const LONGEST_CLUES = 10_000;

const NO_CREDIT =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded|credit balance|insufficient (balance|credits)|spend(ing)? (limit|cap)|api usage limits/i;
const BAD_KEY =
  /invalid_api_key|authentication_error|(invalid|incorrect|valid) (x-)?api[ _-]key|api[ _]key[ _](not valid|invalid|expired)/i;
const TOO_LONG = /context[ _](size|length|window)|prompt is too long|tokens \+ .?max_new_tokens/i;
const FILTERED = /content_filter|content_policy_violation|flagged/i;
const NO_MODEL =
  /model_not_found|DeploymentNotFound|(invalid|unknown|valid) model|model.*(not found|not exist)/i;

function messageIn(value: unknown): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(messageIn).filter(Boolean).join('; ');
  const { error, message, detail, loc, msg, type, metadata } = fieldsOf(value);
  if (Array.isArray(loc)) return `${loc.join('.')}: ${textOf(msg) || textOf(type)}`;
  // OpenRouter passes on its backend's error as a string.
  const raw = textOf(fieldsOf(metadata).raw);
  const parts = [message, error, detail, parseJson(raw) ?? raw].filter(Boolean);
  return parts.map(messageIn).filter(Boolean).join(': ');
}

function retryAfterIn(headers: Headers, details: unknown[]): number | undefined {
  const header = headers.get('retry-after')?.trim() ?? '';
  const inBody = details.map((detail) => textOf(fieldsOf(detail).retryDelay)).find(Boolean);
  const wait = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    parseFloat(inBody ?? '') * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function readComplaint(response: Response, body: unknown): Complaint {
  const outer = fieldsOf(Array.isArray(body) ? body[0] : body);
  const error = {
    ...outer,
    ...(typeof outer.error === 'object' ? outer.error : {}),
  } as typeof outer;
  const details = itemsOf(error.details);
  const message = messageIn(body);
  const ownStatus = Number(error.code);
  return {
    status: response.ok && ownStatus >= 400 && ownStatus < 600 ? ownStatus : response.status,
    message,
    clues: `${JSON.stringify([error.code, error.type, error.metadata, details])} ${message}`.slice(
      0,
      LONGEST_CLUES,
    ),
    param: textOf(error.param),
    retryAfterMs: retryAfterIn(response.headers, details),
  };
}

function keyAdvice({ endpoint, secrets }: Connection): string {
  if (secrets && !secretsFor(endpoint.baseUrl, secrets)) {
    return 'The key was entered for another address, so it was not sent. Enter it again for this one.';
  }
  return secrets?.key || Object.keys(secrets?.headers ?? {}).length > 0
    ? 'The server rejected the key. Check it and enter it again.'
    : 'The server needs a key. Enter one for this endpoint.';
}

export function addressAdvice({ endpoint }: Connection): string {
  const suggestion = suggestBaseUrl(endpoint.baseUrl);
  return suggestion ? `Try ${suggestion} as the base URL.` : 'Check the base URL.';
}

function judge({ status, clues }: Complaint, connection: Connection): [Fault['outlook'], string] {
  const isWaitable = status === 429 && /PerMinute/.test(clues);
  if (status === 402 && /in.?flight/i.test(clues)) {
    return ['temporary', 'Requests in flight have used up the budget. Try again shortly.'];
  }
  if (status === 402 || (NO_CREDIT.test(clues) && !isWaitable)) {
    return [
      'hopeless',
      'The account is out of credit or over its spending limit. Check its billing.',
    ];
  }
  if (status === 429 && /PerDay/.test(clues)) {
    return ['hopeless', 'The daily quota is used up. Wait for it to reset, or raise it.'];
  }
  if (status === 429 || (status === 200 && /rate_limit/.test(clues))) {
    return [
      'temporary',
      'The server is limiting the rate of requests. Wait a little, or take fewer samples.',
    ];
  }
  if (status === 401 || BAD_KEY.test(clues)) return ['hopeless', keyAdvice(connection)];
  // llama.cpp's embeddings report this as a 500, although asking again cannot help.
  if (/increase the physical batch size/.test(clues)) {
    return [
      'hopeless',
      'An answer is too long for this server. Lower the token cap, or serve an embedding model that reads more, with a larger --ubatch-size.',
    ];
  }
  if (status === 413 || TOO_LONG.test(clues)) {
    return [
      'hopeless',
      "The request does not fit the model's context. Shorten the prompt or lower the token cap.",
    ];
  }
  if (status < 500 && FILTERED.test(clues))
    return ['lost', 'A content filter blocked the request.'];
  if (status === 403)
    return ['hopeless', 'The server denied access. Check that the key may use this model.'];
  if (status < 500 && NO_MODEL.test(clues)) {
    return ['hopeless', 'The server does not have this model. Pick one from its list.'];
  }
  if (status === 404 || status === 405 || /unexpected endpoint/i.test(clues)) {
    return ['hopeless', `The server has nothing at this address. ${addressAdvice(connection)}`];
  }
  if (status === 501)
    return ['hopeless', 'The server does not offer this. Check how it was started.'];
  if (status === 408 || status >= 500 || /overloaded/i.test(clues)) {
    return ['temporary', 'The server is busy or has a fault. Try again later.'];
  }
  return ['lost', 'The server could not complete the request. Check the model and the settings.'];
}

/** Explains an error. `body` is its parsed JSON or else its text. The response may be a 200. */
export function serverError(
  connection: Connection,
  response: Response,
  body: unknown,
): EndpointError {
  const isPage = typeof body === 'string' && /^\s*</.test(body);
  const complaint = readComplaint(response, isPage ? '' : body);
  const { status, message, clues, param, retryAfterMs } = complaint;
  const [outlook, advice] = judge(complaint, connection);
  const quote = quoteServer(message, connection.secrets);
  const said = [status >= 400 && `HTTP ${status}`, quote].filter(Boolean).join(': ');
  const filtered = outlook === 'lost' && FILTERED.test(clues);
  const objects = outlook === 'lost' && !filtered && (status === 400 || status === 422);
  return new EndpointError(said ? `${advice} (${said})` : advice, {
    outlook,
    retryAfterMs,
    filtered,
    objection: objects ? `${param} ${clues}` : undefined,
  });
}

/** Whether the body of a 200, or an event in its stream, is an error after all. */
export function holdsError(body: unknown): boolean {
  const { error, object } = fieldsOf(Array.isArray(body) ? body[0] : body);
  return Boolean(error) || object === 'error';
}
