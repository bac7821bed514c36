import type { Delivery, NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';

export interface Waiting {
  record: NoticeRecord;
  delivery: Delivery;
}

export function bySendingOrder(a: NoticeRecord, b: NoticeRecord): number {
  return a.order[0] - b.order[0] || a.order[1] - b.order[1] || a.notice.episode - b.notice.episode;
}

/** The first unsettled delivery of each channel that has one. */
export function queueHeads(store: Store): Map<string, Waiting> {
  const heads = new Map<string, Waiting>();
  for (const record of store.history.current('notices')) {
    for (const delivery of record.deliveries) {
      if (delivery.channelId === undefined || delivery.dueAt === undefined) continue;
      const head = heads.get(delivery.channelId);
      if (!head || bySendingOrder(record, head.record) < 0)
        heads.set(delivery.channelId, { record, delivery });
    }
  }
  return heads;
}

function deliveriesIn(records: readonly NoticeRecord[], channelId: string): Waiting[] {
  return records.flatMap((record) => {
    const delivery = record.deliveries.find((other) => other.channelId === channelId);
    return delivery ? { record, delivery } : [];
  });
}

/** A channel's deliveries that are still to be tried, or tried again. */
export function queueOf({ history }: Store, channelId: string): Waiting[] {
  return deliveriesIn(history.current('notices'), channelId).filter(
    ({ delivery }) => delivery.dueAt !== undefined,
  );
}

/** A channel's deliveries that failed and are tried again only when a person asks, latest first. */
export async function findRefused(
  { history }: Store,
  channelId: string,
  limit?: number,
): Promise<Waiting[]> {
  const lookup = { under: [channelId], backwards: true, limit };
  return deliveriesIn(await history.find('notices', 'refused', lookup), channelId);
}

/** A firing's notices in the order of sending. Their ids start with the firing's. */
export async function findNoticesOf({ history }: Store, firingId: string): Promise<NoticeRecord[]> {
  const batches: NoticeRecord[][] = [];
  for await (const batch of history.byId('notices', `${firingId}.`)) batches.push(batch);
  return batches.flat().sort(bySendingOrder);
}

/**
 * Lists a channel's failed deliveries. One is left out once a later notice of its firing has gone
 * out, because a late "firing" would undo a "recovered".
 */
export async function findWorthRetrying(store: Store, channelId: string): Promise<Waiting[]> {
  const failed = [...queueOf(store, channelId), ...(await findRefused(store, channelId))].filter(
    ({ delivery }) => delivery.state === 'failed',
  );
  const latestTold = new Map<string, number>();
  for (const firingId of new Set(failed.map(({ record }) => record.firingId))) {
    for (const { record, delivery } of deliveriesIn(
      await findNoticesOf(store, firingId),
      channelId,
    )) {
      if (delivery.state === 'sent' || delivery.state === 'unconfirmed')
        latestTold.set(firingId, record.notice.episode);
    }
  }
  return failed.filter(
    ({ record }) => record.notice.episode >= (latestTold.get(record.firingId) ?? 0),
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
