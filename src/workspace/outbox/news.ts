import type { Notice } from '../../core/alerts/notice';
import type { Store } from '../../io/storage/store';

/** The latest notice of one firing, which the page shows as a toast. */
interface FreshNotice {
  firingId: string;
  notice: Notice;
}

export interface News {
  shown: FreshNotice[];
  more: number;
  revision: number;
}

/** The newest firings with news since revision `seen`, oldest first, and how many more there are. */
export async function newsSince(store: Store, seen: number, limit: number): Promise<News> {
  const { revision } = store;
  const latest = new Map<string, FreshNotice>();
  const records = await store.history.find('notices', 'order', {
    from: seen + 1,
    to: revision + 1,
  });
  for (const { firingId, seriesId, notice, deliveries } of records) {
    const dataset = store.get('datasets', store.get('series', seriesId)?.datasetId ?? '');
    if (dataset?.sample || deliveries.some(({ state }) => state === 'suppressed')) continue;
    latest.delete(firingId);
    latest.set(firingId, { firingId, notice });
  }
  const all = [...latest.values()];
  // The line that counts the rest takes the place of one toast.
  const shown = all.length > limit ? all.slice(all.length - limit + 1) : all;
  return { shown, more: all.length - shown.length, revision };
}
