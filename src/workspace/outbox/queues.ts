import type { Delivery, NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';

export interface Waiting {
  record: NoticeRecord;
  delivery: Delivery;
}

export function bySendingOrder({ order: a }: NoticeRecord, { order: b }: NoticeRecord): number {
  return a[0] - b[0] || a[1] - b[1];
}

/** The first unsettled delivery of each channel that has one. */
export function queueHeads(store: Store): Map<string, Waiting> {
  const heads = new Map<string, Waiting>();
  for (const record of store.all('notices')) {
    for (const delivery of record.deliveries) {
      if (delivery.channelId === undefined || delivery.dueAt === undefined) continue;
      const head = heads.get(delivery.channelId);
      if (!head || bySendingOrder(record, head.record) < 0)
        heads.set(delivery.channelId, { record, delivery });
    }
  }
  return heads;
}

export function deliveriesTo(store: Store, channelId: string): Waiting[] {
  return store.all('notices').flatMap((record) => {
    const delivery = record.deliveries.find((other) => other.channelId === channelId);
    return delivery ? { record, delivery } : [];
  });
}

/**
 * Lists a channel's failed deliveries. One is left out once a later notice of its firing has gone
 * out, because a late "firing" would undo a "recovered".
 */
export function worthRetrying(store: Store, channelId: string): Waiting[] {
  const all = deliveriesTo(store, channelId);
  const latestTold = new Map<string, number>();
  for (const { record, delivery } of all) {
    if (delivery.state !== 'sent' && delivery.state !== 'unconfirmed') continue;
    const { firingId, notice } = record;
    latestTold.set(firingId, Math.max(notice.episode, latestTold.get(firingId) ?? 0));
  }
  return all.filter(
    ({ record: { firingId, notice }, delivery }) =>
      delivery.state === 'failed' && notice.episode >= (latestTold.get(firingId) ?? 0),
  );
}

export function withDelivery(
  { record, delivery }: Waiting,
  changes: Partial<Delivery>,
): NoticeRecord {
  const deliveries = record.deliveries.map((other) =>
    other === delivery ? { ...delivery, ...changes } : other,
  );
  return { ...record, deliveries };
}
