import { isDeletion } from '../../src/io/storage/backend';
import { isHistory } from '../../src/io/storage/indexes';
import { memoryBackend } from '../../src/io/storage/memory-backend';
import { singleTab } from '../../src/io/storage/tabs';
import { createApi } from '../../src/workspace/api';
import { openWorkspace } from '../../src/workspace/workspace';

/** The worker's calls in this process. Pass the same backend again to "reload". */
export async function startApi({
  backend = memoryBackend(),
  tabs = singleTab(),
  now,
  models,
} = {}) {
  const workspace = await openWorkspace(backend, tabs, now);
  if (models) Object.assign(workspace, { models, entailer: models.entailer });
  const api = createApi(workspace);
  let latest;
  await api.catalogue.subscribe((catalogue) => (latest = catalogue));
  return { api, workspace, backend, catalogue: () => latest };
}

/** Every stored record of a collection, history included, with the numbers in ids in order. */
export async function storedRecords(store, collection) {
  if (!isHistory(collection)) return store.all(collection);
  const records = [];
  for await (const batch of store.history.byId(collection)) records.push(...batch);
  return records.sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
}

/** A backend that, while `full`, takes deletions only, as a browser's does. */
export function fillableDisk(inner = memoryBackend()) {
  const disk = {
    ...inner,
    full: false,
    write: (writes) =>
      disk.full && ![...writes.values()].every(isDeletion)
        ? Promise.reject(new DOMException('', 'QuotaExceededError'))
        : inner.write(writes),
  };
  return disk;
}

/** Locks and announcements that several workspaces in this process share, as tabs do. */
export function sharedTabs() {
  const locks = singleTab();
  const listeners = new Map();
  return () => {
    const tab = {
      ...locks,
      announce: (write) => listeners.forEach((hear, other) => other !== tab && hear(write)),
      onAnnouncement: (listener) => listeners.set(tab, listener),
    };
    return tab;
  };
}
