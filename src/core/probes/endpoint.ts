/** Where a model is reached, and the checks on what the user typed to describe it. */
import { PRESETS, type PresetId } from './presets';

/** The key and the headers are kept apart. Pass `extraBody` on only through `withoutCredentials`. */
export interface Endpoint {
  id: string;
  name: string;
  preset: PresetId;
  baseUrl: string;
  model: string;
  extraBody: Record<string, unknown>;
}

export interface Secrets {
  /** The origin these were entered for. They are sent to no other. */
  origin: string;
  key: string;
  headers: Record<string, string>;
}

export type Checked<T> = { ok: true; value: T } | { ok: false; error: string };

const accept = <T>(value: T): Checked<T> => ({ ok: true, value });
const refuse = (error: string): Checked<never> => ({ ok: false, error });

const ROUTE = /\/(chat\/completions|embeddings|models)$/i;
const SECRET_QUERY = /key|token|secret|password|auth|^(sig|signature|code)$/i;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
// Browsers drop these without a word.
const BROWSER_HEADER =
  /^(accept-(charset|encoding)|connection|content-length|cookie|date|host|keep-alive|origin|referer|te|transfer-encoding|upgrade|via|(proxy|sec)-.*)$/i;
const SETTINGS_FIELDS = [
  'temperature',
  'max_tokens',
  'max_completion_tokens',
  'seed',
  'random_seed',
];
const CREDENTIAL_FIELD =
  /api[_-]?key$|secret|password|^(auth|access|api)[_-]?token$|^authorization$/i;
const FIXED_FIELDS = ['model', 'messages', 'stream', 'stream_options', 'n'];

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

export function addressSpace(hostname: string): 'loopback' | 'private' | 'public' {
  if (/^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname))
    return 'loopback';
  const isPrivate =
    /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/.test(hostname) ||
    /\.local$|^\[(f[cd]..|fe80):/.test(hostname);
  return isPrivate ? 'private' : 'public';
}

export function runsInBrowser({ baseUrl }: Pick<Endpoint, 'baseUrl'>): boolean {
  return baseUrl === PRESETS.browser.baseUrl;
}

/** The address of a server, or what to know of a model that has none. */
export function whereItRuns(endpoint: Pick<Endpoint, 'baseUrl'>): string {
  return runsInBrowser(endpoint) ? PRESETS.browser.note! : endpoint.baseUrl;
}

/** Empty if the text is no URL. */
export function originOf(baseUrl: string): string {
  return parseUrl(baseUrl)?.origin ?? '';
}

/** The secrets, if they may be sent to this address. */
export function secretsFor(baseUrl: string, secrets: Secrets | undefined): Secrets | undefined {
  return secrets?.origin === originOf(baseUrl) ? secrets : undefined;
}

/** Normalises a typed or pasted address. Errors never repeat it, as it may hold a key. */
export function checkBaseUrl(text: string): Checked<string> {
  const typed = text.trim();
  if (typed === '') return refuse('Enter the base URL, such as http://localhost:11434/v1.');
  if (runsInBrowser({ baseUrl: typed })) return accept(typed);
  const hasScheme = /^[a-z][a-z\d+.-]*:\//i.test(typed);
  const isPublic = addressSpace(parseUrl(`http://${typed}`)?.hostname ?? '') === 'public';
  const url = parseUrl(hasScheme ? typed : `${isPublic ? 'https' : 'http'}://${typed}`);
  // A lone word is more likely a misplaced key than a host.
  if (!url || /\s/.test(typed) || !/[.:]|^localhost/.test(typed)) {
    return refuse('This is not a URL. It should look like https://example.com/v1.');
  }
  if (!/^https?:$/.test(url.protocol))
    return refuse('The URL must start with http:// or https://.');
  if (
    url.username ||
    url.password ||
    [...url.searchParams.keys()].some((name) => SECRET_QUERY.test(name))
  ) {
    return refuse(
      'The URL holds a key or password, which would end up in exports. Move it to the key or the extra headers.',
    );
  }
  const path = url.pathname.replace(/\/+$/, '').replace(ROUTE, '');
  return accept(`${url.origin}${path}${url.search}`);
}

/** The address with its `/v1`, if it seems to lack one. */
export function suggestBaseUrl(baseUrl: string): string | undefined {
  const url = parseUrl(baseUrl);
  if (!url || runsInBrowser({ baseUrl })) return undefined;
  const typed = `${url.origin}${url.pathname.replace(/\/+$/, '')}`;
  const known = Object.values(PRESETS).find((preset) =>
    `${preset.baseUrl}/`.startsWith(`${typed}/`),
  );
  if (known) return known.baseUrl === typed ? undefined : `${known.baseUrl}${url.search}`;
  if (/\/v\d|\/deployments\//.test(url.pathname)) return undefined;
  const isBareAzure = url.hostname.endsWith('.azure.com') && url.pathname === '/';
  return `${typed}${isBareAzure ? '/openai' : ''}/v1${url.search}`;
}

/** The address of a route such as `/models`, keeping the base's query. */
export function routeUrl(baseUrl: string, route: string): string {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}${route}`;
  return url.href;
}

function unsendable(text: string, forbidden: RegExp): string | undefined {
  const at = text.search(forbidden);
  if (at < 0) return undefined;
  const character = text.charAt(at);
  let kind = 'a character that cannot be sent';
  if (/['"‘’“”]/.test(character)) kind = /['"]/.test(character) ? 'a quote' : 'a curly quote';
  if (/\s/.test(character)) kind = 'a space or line break';
  return `${kind} at position ${at + 1}`;
}

/** An empty key is fine: local servers need none. */
export function checkKey(text: string): Checked<string> {
  const key = text.trim().replace(/^Bearer\s+/i, '');
  const problem = unsendable(key, /[^!-~]|^['"]/);
  return problem ? refuse(`The key has ${problem}. Copy it again from its source.`) : accept(key);
}

/** One `Name: value` a line. Errors never repeat a value. */
export function checkHeaders(text: string): Checked<Record<string, string>> {
  const headers = new Map<string, string>();
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (line.trim() === '') continue;
    const place = `Line ${index + 1} of the headers`;
    const [, name = '', value = ''] =
      /^([^:]*):(.*)$/s.exec(line)?.map((part) => part.trim()) ?? [];
    if (!HEADER_NAME.test(name) || value === '')
      return refuse(`${place} must look like "Name: value".`);
    if (BROWSER_HEADER.test(name))
      return refuse(`${place} sets ${name}, which only the browser may set. Remove it.`);
    if (headers.has(name.toLowerCase()))
      return refuse(`${place} repeats an earlier name. Keep one of them.`);
    const problem = unsendable(value, /[^ -~]/);
    if (problem) return refuse(`${place} has ${problem} of its value. Type it again.`);
    headers.set(name.toLowerCase(), value);
  }
  return accept(Object.fromEntries(headers));
}

export function formatHeaders(headers: Record<string, string>): string {
  return Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n');
}

export function checkExtraBody(text: string): Checked<Record<string, unknown>> {
  if (text.trim() === '') return accept({});
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    const hint = /[“”]/.test(text)
      ? 'Replace the curly quotes with straight ones'
      : 'Check the quotes and commas';
    return refuse(`The extra body fields are not valid JSON. ${hint}, as in {"top_p": 0.9}.`);
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    return refuse('The extra body fields must be one JSON object, such as {"top_p": 0.9}.');
  }
  for (const field of Object.keys(body)) {
    if (SETTINGS_FIELDS.includes(field))
      return refuse(`Remove "${field}" here and set it in the probe's settings.`);
    if (CREDENTIAL_FIELD.test(field))
      return refuse(
        `Remove "${field}": these fields are stored and backed up. Use the key or a header.`,
      );
    if (FIXED_FIELDS.includes(field))
      return refuse(`Remove "${field}": Waver decides it for each request.`);
  }
  return accept(body as Record<string, unknown>);
}
