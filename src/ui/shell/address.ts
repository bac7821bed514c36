import { useMemo, useSyncExternalStore } from 'react';

/** The whole address lives in the hash, so that any static host and any sub-path will do. */
export interface Address {
  screen: string;
  params: Record<string, string | undefined>;
}

export type Screen = '' | 'probe' | 'suites' | 'episodes' | 'rules' | 'timeline' | 'settings';
export type Params = Record<string, string | number | undefined>;

/** Earlier releases had suites and their comparison as tabs of Probe, and links to those live on. */
function followMove(address: Address): Address {
  const { tab, ...params } = address.params;
  if (address.screen !== 'probe' || (tab !== 'suites' && tab !== 'compare')) return address;
  return { screen: 'suites', params: tab === 'compare' ? address.params : params };
}

function parseAddress(hash: string): Address {
  const [, screen = '', query = ''] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/.exec(hash) ?? [];
  return followMove({ screen, params: Object.fromEntries(new URLSearchParams(query)) });
}

export function href(screen: Screen, params: Params = {}): string {
  const present = Object.entries(params).filter(([, value]) => value !== undefined && value !== '');
  const query = new URLSearchParams(present.map(([name, value]) => [name, String(value)]));
  return `#/${screen}${present.length > 0 ? `?${query}` : ''}`;
}

export function go(target: string, mode: 'push' | 'replace' = 'push'): void {
  if (target === location.hash) return;
  history[mode === 'push' ? 'pushState' : 'replaceState'](null, '', target);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Changes some parameters of the current address; `undefined` removes one. */
export function setParams(changes: Params, mode: 'push' | 'replace' = 'push'): void {
  const { screen, params } = parseAddress(location.hash);
  go(href(screen as Screen, { ...params, ...changes }), mode);
}

/** Records what a screen chose by itself, unless the user has left it in the meantime. */
export function completeAddress(screen: Screen, params: Params): void {
  if (parseAddress(location.hash).screen === screen) setParams(params, 'replace');
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useAddress(): Address {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parseAddress(hash), [hash]);
}
