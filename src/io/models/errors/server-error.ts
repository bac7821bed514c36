/** Turns every provider's error shape into one message and an outlook. */
import { listIn, mapIn, parseJson, stringIn } from '../../../core/json';
import { secretsFor, suggestBaseUrl } from '../../../core/probes/endpoint';
import type { Connection } from '../connection';
import { EndpointError, type Fault } from './endpoint-error';
import { waitNamedIn } from './named-wait';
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
  /model_not_found|model_decommissioned|DeploymentNotFound|(invalid|unknown|valid) model|model.*(not found|not exist)/i;
const ONLY_RESPONSES = /v1\/responses|responses api/i;
const NOT_FOR_CHAT = /not a chat model|(not |n't )support(ed)? (in the v1\/)?chat/i;
const NO_BACKEND = /no (allowed |available )?(endpoints|providers)/i;
const ATTACHMENT = /\b(image|audio|video|file) input/i;
const LIST_ROUTE = /\/models(?![\w/])/g;
const BUSY = /overloaded|over.?capacity|capacity.exceeded/i;
const PERIOD =
  /(?:per|by|\/)[ _-]?(second|min|hour|day|week|month)|\b[rt]p([md])\b|\b(dai|week|month)ly\b/i;
const LONG_PERIODS: Record<string, string> = {
  d: 'daily',
  day: 'daily',
  dai: 'daily',
  week: 'weekly',
  month: 'monthly',
};

const TOOLS = /\btools?\b|tool[_ -](choice|call|use)|function[_ ](call|declaration)|for function/i;
const FORMAT =
  /response[_ ](format|schema|mime)|json[_ ](schema|object|mode|validate)|structured output/i;
const BAD_OUTPUT = /tool_use_failed|json_validate_failed|pars(e|ing) (the )?tool call/i;
/** What to do about an error that names the tools or the format. The first that fits is used. */
const TOOL_ADVICE: [RegExp, Fault['outlook'], string][] = [
  [
    BAD_OUTPUT,
    'lost',
    'The model wrote a tool call or JSON that does not fit its schema, and the server withheld it. Simplify the schema, raise the token cap or try another model.',
  ],
  [
    /reasoning_effort/,
    'hopeless',
    'This model does not take tools together with reasoning on this API. Set "reasoning_effort" to "none" in the extra body fields, or choose another model.',
  ],
  [
    /--jinja|--enable-auto-tool-choice|--tool-call-parser/,
    'hopeless',
    'The server was started without support for tools. Start it again with the flags that it names.',
  ],
  [
    /cannot be combined|function calling.* with a response mime/i,
    'hopeless',
    'The server does not take tools and a response format together. Remove one of them.',
  ],
  [
    /invalid (json )?schema/i,
    'hopeless',
    'The server rejected a schema. In strict mode, every object must require all of its properties and set "additionalProperties" to false.',
  ],
  [
    /tool_call_id|role '?tool|tool_use ids/i,
    'hopeless',
    "The server rejected the conversation. Each tool call needs a tool's result with its id straight after it.",
  ],
  [
    FORMAT,
    'hopeless',
    'The server refused the response format. Check it, choose a model that supports it, or use {"type": "json_object"} and describe the JSON in the prompt.',
  ],
  [
    TOOLS,
    'hopeless',
    'The server refused the tools or the tool choice. Check them, or choose a model that supports tools.',
  ],
];

function messageIn(value: unknown): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(messageIn).filter(Boolean).join('; ');
  const { error, message, detail, loc, msg, type, metadata } = mapIn(value);
  if (Array.isArray(loc))
    return `${(loc as (string | number)[]).join('.')}: ${stringIn(msg) || stringIn(type)}`;
  // OpenRouter passes on its backend's error as a string.
  const raw = stringIn(mapIn(metadata).raw);
  const parts = [message, error, detail, parseJson(raw) ?? raw].filter(Boolean);
  return parts.map(messageIn).filter(Boolean).join(': ');
}

function retryAfterIn(headers: Headers, details: unknown[], clues: string): number | undefined {
  const header = headers.get('retry-after')?.trim() ?? '';
  const inBody = details.map((detail) => stringIn(mapIn(detail).retryDelay)).find(Boolean);
  const wait = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    parseFloat(inBody ?? '') * 1000,
    waitNamedIn(clues),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function readComplaint(response: Response, body: unknown): Complaint {
  const outer = mapIn(Array.isArray(body) ? body[0] : body);
  const error = {
    ...outer,
    ...(typeof outer.error === 'object' ? outer.error : {}),
  } as typeof outer;
  const details = listIn(error.details);
  const message = messageIn(body);
  const ownStatus = Number(error.status_code ?? error.code);
  const clues =
    `${JSON.stringify([error.code, error.type, error.metadata, details])} ${message}`.slice(
      0,
      LONGEST_CLUES,
    );
  return {
    status: response.ok && ownStatus >= 400 && ownStatus < 600 ? ownStatus : response.status,
    message,
    clues,
    param: stringIn(error.param),
    retryAfterMs: retryAfterIn(response.headers, details, clues),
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

/** Returns "daily" or the like for a limit that no short wait will lift. */
function longPeriodIn(clues: string): string | undefined {
  // Gemini lists every quota that was passed. Others name theirs first, and may advertise more.
  if (/PerDay/.test(clues)) return 'daily';
  const [, ...names] = PERIOD.exec(clues) ?? [];
  return LONG_PERIODS[names.join('').toLowerCase()];
}

function isAboutTools({ status, clues, param }: Complaint): boolean {
  if (BAD_OUTPUT.test(clues)) return true;
  // A model's name may hold "tool-use".
  if (NO_MODEL.test(clues)) return false;
  // llama.cpp reports a missing flag and a malformed tool as a 500.
  const isRefusal = [400, 404, 422].includes(status) || /--jinja|Failed to parse tools/.test(clues);
  // An error that names a setting as its parameter may mention tools in passing.
  const isOfSetting = /^(temperature|seed|max_\w+|stream\w*)$/.test(param);
  return (
    isRefusal && !isOfSetting && [TOOLS, FORMAT].some((names) => names.test(`${param} ${clues}`))
  );
}

/** Explains an error that is about the model, although its status may say "not found". */
function modelAdvice({ status, clues, param }: Complaint): string | undefined {
  if (status >= 500) return undefined;
  if (ONLY_RESPONSES.test(clues)) {
    return 'This model is served only on /v1/responses, which Waver does not call. Choose a model that takes chat completions.';
  }
  if (NOT_FOR_CHAT.test(clues)) return 'This is not a chat model. Pick another from the list.';
  if (NO_BACKEND.test(clues)) {
    return "No provider serves this model for this request. Check the model's name, any provider in the extra body fields and the account's privacy settings, or pick another model.";
  }
  const words = `${param} ${clues.replace(LIST_ROUTE, '')}`;
  const isMissing =
    NO_MODEL.test(words) || (status === 404 && /\b(model|deployment)\b/i.test(words));
  return isMissing ? 'The server does not have this model. Pick one from its list.' : undefined;
}

function judge(
  complaint: Complaint,
  connection: Connection,
): [Fault['outlook'], string, Fault['about']?] {
  const { status, clues, param, retryAfterMs } = complaint;
  const isWaitable = status === 429 && /PerMinute/.test(clues);
  if (status === 402 && /in.?flight/i.test(clues)) {
    return ['temporary', 'Requests in flight have used up the budget. Try again shortly.'];
  }
  if (status === 402 || (NO_CREDIT.test(clues) && !isWaitable)) {
    return [
      'hopeless',
      'The account is out of credit or over its spending limit. Check its billing.',
      'account',
    ];
  }
  if (status === 429 || (status === 200 && /rate.?limit/i.test(clues))) {
    const period = longPeriodIn(clues);
    if (period)
      return [
        'hopeless',
        `The ${period} quota is used up. Wait for it to reset, or raise it.`,
        'account',
      ];
    const fix = retryAfterMs === undefined ? 'Wait a little' : 'Try again later';
    return [
      'temporary',
      `The server is limiting the rate of requests. ${fix}, or take fewer samples.`,
    ];
  }
  if (status === 401 || BAD_KEY.test(clues)) return ['hopeless', keyAdvice(connection), 'key'];
  // llama.cpp's embeddings report this as a 500, although asking again cannot help.
  if (/increase the physical batch size/.test(clues)) {
    return [
      'hopeless',
      'An answer is too long for this server. Lower the token cap, or serve an embedding model that reads more, with a larger --ubatch-size.',
      'prompt',
    ];
  }
  if (status === 413 || TOO_LONG.test(clues)) {
    return [
      'hopeless',
      "The request does not fit the model's context. Shorten the prompt or lower the token cap.",
      'prompt',
    ];
  }
  if (status < 500 && FILTERED.test(clues))
    return ['lost', 'A content filter blocked the request.'];
  if (status === 403)
    return [
      'hopeless',
      'The server denied access. Check that the key may use this model.',
      'access',
    ];
  if (isAboutTools(complaint)) {
    const [, outlook, advice] = TOOL_ADVICE.find(([sign]) => sign.test(`${param} ${clues}`))!;
    return [outlook, advice, 'tools'];
  }
  const ofModel = modelAdvice(complaint);
  if (ofModel) return ['hopeless', ofModel];
  if (status === 404 || status === 405 || /unexpected endpoint/i.test(clues)) {
    return ['hopeless', `The server has nothing at this address. ${addressAdvice(connection)}`];
  }
  if (status === 501)
    return ['hopeless', 'The server does not offer this. Check how it was started.'];
  if (status === 408 || status >= 500 || BUSY.test(clues)) {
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
  const [outlook, advice, about] = judge(complaint, connection);
  const quote = quoteServer(message, connection.secrets);
  const said = [status >= 400 && `HTTP ${status}`, quote].filter(Boolean).join(': ');
  const filtered = outlook === 'lost' && FILTERED.test(clues);
  const objection = { clues: `${param} ${clues}`, isAboutTools: isAboutTools(complaint) };
  const mayChange = objection.isAboutTools || (outlook === 'lost' && !filtered);
  return new EndpointError(said ? `${advice} (${said})` : advice, {
    outlook,
    about: about ?? (ATTACHMENT.test(clues) ? 'prompt' : undefined),
    unavailable: status === 502 || status === 503,
    retryAfterMs,
    filtered,
    objection: mayChange && (status === 400 || status === 422) ? objection : undefined,
  });
}

/** Whether the body of a 200, or an event in its stream, is an error after all. */
export function holdsError(body: unknown): boolean {
  const { error, object } = mapIn(Array.isArray(body) ? body[0] : body);
  return Boolean(error) || object === 'error';
}
