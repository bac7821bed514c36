import {
  checkBaseUrl,
  checkHeaders,
  checkKey,
  formatHeaders,
  routeUrl,
  secretsFor,
  type Checked,
  type Endpoint,
  type Secrets,
} from '../../core/probes/endpoint';
import { PRESETS } from '../../core/probes/presets';
import { EndpointError } from './errors/endpoint-error';

/** A meter keeps a caller's requests under a cap, such as a monitor's daily one. */
export interface RequestMeter {
  /** Counts a request as it leaves. */
  sent: () => void;
  /** Tells whether the cap leaves room to make a request again. */
  mayRepeat: () => Promise<boolean>;
}

export interface Connection {
  endpoint: Endpoint;
  secrets?: Secrets;
  /** The origin of the calling page; absent outside a browser. */
  pageOrigin?: string;
  meter?: RequestMeter;
}

export type Route = '/chat/completions' | '/embeddings' | '/models';

function valid<T>(checked: Checked<T>): T {
  if (!checked.ok) throw new EndpointError(checked.error, { outlook: 'hopeless' });
  return checked.value;
}

export function urlFor(
  { endpoint }: Connection,
  route: Route,
  query: Record<string, string> = {},
): string {
  const url = new URL(routeUrl(valid(checkBaseUrl(endpoint.baseUrl)), route));
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

export function headersFor({ endpoint, secrets }: Connection, route: Route): Headers {
  const preset = PRESETS[endpoint.preset];
  const allowed = secretsFor(endpoint.baseUrl, secrets);
  const listing = route === '/models' ? preset.listing : undefined;
  const headers = new Headers({ ...preset.headers, ...listing?.headers });
  if (route !== '/models') headers.set('content-type', 'application/json');

  // The secrets are checked again here, because fetch's own complaint would quote them.
  const key = valid(checkKey(allowed?.key ?? ''));
  const extra = valid(checkHeaders(formatHeaders(allowed?.headers ?? {})));
  // Azure's older deployment routes take a bearer token only from Entra ID.
  const isDeployment = endpoint.baseUrl.includes('/openai/deployments/') && !key.includes('.');
  const keyHeader = listing?.keyHeader ?? (isDeployment ? 'api-key' : undefined);
  if (key) headers.set(keyHeader ?? 'authorization', keyHeader ? key : `Bearer ${key}`);
  for (const [name, value] of Object.entries(extra)) headers.set(name, value);
  return headers;
}
