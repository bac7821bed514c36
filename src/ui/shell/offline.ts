import { create } from 'zustand';

const CHECK_EVERY_MS = 60 * 60 * 1000;

/** A newer version of the app, downloaded and waiting to be asked for. */
export const useUpdate = create<{ waiting?: ServiceWorker }>(() => ({}));

const tabLock = (): string => `waver-tab ${new URL('.', location.href).pathname}`;

async function register(): Promise<void> {
  // The script that sw.js imports has no hash in its name, so it must not come from the HTTP cache.
  const registration = await navigator.serviceWorker.register('./sw.js', {
    updateViaCache: 'none',
  });
  const offer = (): void => {
    // Without an active version, the one that waits is the first and starts by itself.
    const { active, waiting } = registration;
    if (active && waiting) useUpdate.setState({ waiting });
  };
  const watch = (): void => registration.installing?.addEventListener('statechange', offer);
  registration.addEventListener('updatefound', watch);
  watch();
  offer();
  setInterval(() => void registration.update().catch(() => undefined), CHECK_EVERY_MS);
  // Held until the tab closes, so that open tabs can be counted.
  await navigator.locks.request(tabLock(), { mode: 'shared' }, () => new Promise(() => undefined));
}

export function keepForOffline(): void {
  // Where service workers are refused, as over plain HTTP, the app still works online.
  register().catch(() => undefined);
}

/**
 * Reloads into the waiting version. That deletes the old version's files, which a run in another
 * tab may yet need, so while one is open nothing happens and the result is false.
 */
export async function applyUpdate(waiting: ServiceWorker): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  if (held.filter(({ name }) => name === tabLock()).length > 1) return false;
  if (waiting.state === 'installed') {
    waiting.addEventListener('statechange', () => location.reload(), { once: true });
    waiting.postMessage({ type: 'SKIP_WAITING' });
  } else location.reload();
  return true;
}
