import { addressSpace, originOf, routeUrl } from '../../core/probes/endpoint';
import type { Connections } from '../../workspace/probes';

// The request waits this long, so that the user can read the browser's question.
const PATIENCE_MS = 30_000;

const reached = new Set<string>();

/**
 * A browser asks for local network access only on a call from the page, never from its worker.
 * This one carries no secrets, and its failure is left for the worker's own call to explain.
 */
export async function askForLocalNetwork(
  baseUrl: string,
  signal: AbortSignal,
  pageHost: string = location.hostname,
): Promise<void> {
  const needsPermission =
    addressSpace(new URL(baseUrl).hostname) !== 'public' && addressSpace(pageHost) !== 'loopback';
  if (!needsPermission || reached.has(originOf(baseUrl))) return;
  try {
    await fetch(routeUrl(baseUrl, '/models'), {
      mode: 'no-cors',
      cache: 'no-store',
      credentials: 'omit',
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    reached.add(originOf(baseUrl));
  } catch {
    signal.throwIfAborted();
  }
}

/** Asks for local network access to every model of a run, and to their scorers. */
export async function askForAll(all: readonly Connections[], signal: AbortSignal): Promise<void> {
  for (const { endpoint, scorer } of all) {
    await askForLocalNetwork(endpoint.baseUrl, signal);
    if (scorer) await askForLocalNetwork(scorer.endpoint.baseUrl, signal);
  }
}
