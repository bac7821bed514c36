import { hasGoneOut } from '../../core/alerts/notice';
import type { ChannelRecord, Delivery, NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';
import { watchIdIn } from '../alerts';

export interface Waiting {
  record: NoticeRecord;
  delivery: Delivery;
}

/** A program takes a post a notice. A person takes a message an event. */
export const folds = ({ kind }: ChannelRecord): boolean => kind !== 'webhook';

export function bySendingOrder(a: NoticeRecord, b: NoticeRecord): number {
  return a.order[0] - b.order[0] || a.order[1] - b.order[1] || a.notice.episode - b.notice.episode;
}

export function deliveryOn({ deliveries }: NoticeRecord, channelId: string): Delivery | undefined {
  return deliveries.find((delivery) => delivery.channelId === channelId);
}

function deliveriesIn(records: readonly NoticeRecord[], channelId: string): Waiting[] {
  return records.flatMap((record) => {
    const delivery = deliveryOn(record, channelId);
    return delivery ? { record, delivery } : [];
  });
}

/** A channel's deliveries that are still to be tried, or tried again, in order. */
export function queueOf({ history }: Store, channelId: string): Waiting[] {
  return deliveriesIn(history.current('notices').sort(bySendingOrder), channelId).filter(
    ({ delivery }) => delivery.dueAt !== undefined,
  );
}

/** A channel's deliveries that failed and are tried again only when a person asks, latest first. */
export async function findRefused({ history }: Store, channelId: string): Promise<Waiting[]> {
  const lookup = { under: [channelId], backwards: true };
  return deliveriesIn(await history.find('notices', 'refused', lookup), channelId);
}

/** A firing's notices in the order of sending. Their ids start with the firing's. */
export async function findNoticesOf({ history }: Store, firingId: string): Promise<NoticeRecord[]> {
  const batches: NoticeRecord[][] = [];
  for await (const batch of history.byId('notices', `${firingId}.`)) batches.push(batch);
  return batches.flat().sort(bySendingOrder);
}

/**
 * Lists the refused deliveries that are still worth sending. One is left out once a later notice of
 * its firing has gone out, because a late "firing" would undo a "recovered".
 */
export async function findWorthRetrying(store: Store, channelId: string): Promise<Waiting[]> {
  const refused = await findRefused(store, channelId);
  const latestTold = new Map<string, number>();
  const firingIds = [...new Set(refused.map(({ record }) => record.firingId))];
  for (const records of await Promise.all(firingIds.map((id) => findNoticesOf(store, id)))) {
    for (const { record, delivery } of deliveriesIn(records, channelId))
      if (hasGoneOut(delivery)) latestTold.set(record.firingId, record.notice.episode);
  }
  return refused.filter(
    ({ record }) => record.notice.episode >= (latestTold.get(record.firingId) ?? 0),
  );
}

/**
 * Lists the refused deliveries that `told` makes out of date: the earlier ones of the same firing.
 * For a person, so are those of the rule's earlier firings, whose "recovered" would be the last word.
 */
export async function findOvertaken(
  store: Store,
  channel: ChannelRecord,
  told: readonly Waiting[],
): Promise<Waiting[]> {
  const keyOf = ({ record: { firingId } }: Waiting): string =>
    folds(channel) ? watchIdIn(firingId) : firingId;
  const latest = new Map(told.map((one) => [keyOf(one), one.record.notice.episode]));
  return (await findRefused(store, channel.id)).filter(
    (one) => one.record.notice.episode < (latest.get(keyOf(one)) ?? 0),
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
