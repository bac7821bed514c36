/** Browsers report every failed connection alike, so the cause is found by elimination. */
import { mapIn, stringIn } from '../../../core/json';
import { addressSpace, secretsFor } from '../../../core/probes/endpoint';
import { PRESETS } from '../../../core/probes/presets';
import { formatList } from '../../../core/text';
import { urlFor, type Connection } from '../connection';
import { EndpointError } from './endpoint-error';

const CHECK_TIME_OUT_MS = 4000;

const hopeless = (message: string): EndpointError =>
  new EndpointError(message, { outlook: 'hopeless' });

/** This check of the server carries no secrets and needs no preflight. */
async function answers(url: string, mode: RequestMode, signal?: AbortSignal): Promise<boolean> {
  const limit = AbortSignal.timeout(CHECK_TIME_OUT_MS);
  try {
    const response = await fetch(url, {
      mode,
      // Browsers insist that a no-cors request follows redirects.
      redirect: mode === 'cors' ? 'manual' : 'follow',
      cache: 'no-store',
      credentials: 'omit',
      signal: signal ? AbortSignal.any([signal, limit]) : limit,
    });
    await response.body?.cancel();
    return true;
  } catch {
    return false;
  }
}

async function localPermission(target: URL, page: URL): Promise<PermissionState | undefined> {
  const space = addressSpace(target.hostname);
  if (space === 'public' || addressSpace(page.hostname) === 'loopback') return undefined;
  for (const name of [
    space === 'loopback' ? 'loopback-network' : 'local-network',
    'local-network-access',
  ]) {
    try {
      return (await navigator.permissions.query({ name: name as PermissionName })).state;
    } catch {
      // This browser knows the permission by the other name, or has none.
    }
  }
  return undefined;
}

function down({ endpoint }: Connection, target: URL): string {
  const fix =
    PRESETS[endpoint.preset].startFix ??
    (addressSpace(target.hostname) === 'public'
      ? 'Check the address and your network connection.'
      : 'Start the server, and check the address and port.');
  return `Nothing answered at ${target.origin}: the server is down or cannot be reached. ${fix}`;
}

async function unreachable(connection: Connection, target: URL, page: URL): Promise<EndpointError> {
  const isMixed = page.protocol === 'https:' && target.protocol === 'http:';
  if (isMixed && addressSpace(target.hostname) === 'public') {
    return hopeless(
      `The browser blocks ${page.origin} from calling ${target.origin}, which is plain http (mixed content). Serve the model over https, use its address on localhost, or run Waver on your own machine.`,
    );
  }
  const permission = await localPermission(target, page);
  const allow = `Allow local network access for ${page.origin} in the browser's site settings`;
  if (permission === 'denied') {
    const fix =
      page.protocol === 'https:'
        ? allow
        : `Open Waver over https or on localhost, not at ${page.origin}`;
    return hopeless(
      `The browser denies this page access to the local network, so it cannot call ${target.origin}. ${fix}.`,
    );
  }
  let otherwise = '';
  if (permission === 'prompt')
    otherwise = ` If it is running, the browser is waiting for permission. ${allow}.`;
  if (permission === undefined && isMixed) {
    otherwise = ` If it is running, this browser blocks plain http from ${page.origin} (mixed content): use Chrome, or run Waver on your own machine.`;
  }
  return hopeless(down(connection, target) + otherwise);
}

function refusedOrigin({ endpoint }: Connection, target: URL, page: URL): EndpointError {
  const { corsFix, kind } = PRESETS[endpoint.preset];
  const fix =
    corsFix ??
    'The server, or a proxy in front of it, must send "Access-Control-Allow-Origin: {origin}".';
  const hidden =
    kind === 'hosted'
      ? ' A rejected key or a rate limit can look the same, so check those first.'
      : '';
  return hopeless(
    `${target.origin} is up but does not allow calls from ${page.origin} (CORS).${hidden} ${fix.replaceAll('{origin}', page.origin)}`,
  );
}

/** Finds out why fetch threw `cause` before any response arrived. */
export async function diagnose(
  connection: Connection,
  cause: unknown,
  signal?: AbortSignal,
): Promise<EndpointError> {
  const { endpoint, secrets, pageOrigin } = connection;
  const target = new URL(urlFor(connection, '/models'));
  const dropped = `${target.origin} is up, but the connection ended without a reply.`;

  if (!pageOrigin || !URL.canParse(pageOrigin)) {
    const code = stringIn(mapIn(mapIn(cause).cause).code);
    if (/ECONNRESET|EPIPE|UND_ERR_SOCKET/.test(code)) {
      return new EndpointError(`${dropped} Check the server's log.`, { outlook: 'temporary' });
    }
    return hopeless(`${down(connection, target)}${code && ` (${code})`}`);
  }

  const page = new URL(pageOrigin);
  if (await answers(target.href, 'cors', signal)) {
    const names = Object.keys(secretsFor(endpoint.baseUrl, secrets)?.headers ?? {});
    return names.length > 0
      ? hopeless(
          `${target.origin} allows calls from ${page.origin}, but seems to refuse an extra header (CORS). Remove ${formatList(names)}, or add to the server's Access-Control-Allow-Headers.`,
        )
      : new EndpointError(
          `${dropped} It may also have left the CORS headers for ${page.origin} off an error or a preflight. Check the key, the rate limit and the server's log.`,
          { outlook: 'temporary' },
        );
  }
  return (await answers(target.href, 'no-cors', signal))
    ? refusedOrigin(connection, target, page)
    : unreachable(connection, target, page);
}
