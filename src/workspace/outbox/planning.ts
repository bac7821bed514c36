/** Decides what a channel is sent next. It is decided anew at each attempt, from what is stored. */
import { hasGoneOut, type Notice } from '../../core/alerts/notice';
import { nextTelling } from '../../core/alerts/telling';
import type { ChannelRecord, Delivery, NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';
import { asUntold, eventOf, findHeard, groupByEvent } from './hearing';
import { bySendingOrder, deliveryOn, folds, queueOf, type Waiting } from './queues';
import { readSnoozes } from './snoozes';
import { findRunsUnderWay } from './suite-lock';

/** One message tells of these notices, or they share the fate of an earlier one, or they are dropped. */
export type Plan = { items: Waiting[] } & (
  { message: Notice } | { carrier: Waiting } | { isDropped: true }
);

export interface Queue {
  all: Waiting[];
  /** The deliveries that neither a snooze nor a suite run holds back. */
  free: Waiting[];
  snoozed: number;
  /** The deliveries that a snooze held until their firing was over, and that would now mislead. */
  outdated: Waiting[];
  awaitsSuiteRun: boolean;
}

/** A person asked for this delivery to be repeated as it was. */
const isRepeat = ({ delivery }: Waiting): boolean =>
  delivery.message !== undefined || delivery.folded !== undefined;

export async function readQueue(workspace: Workspace, channel: ChannelRecord): Promise<Queue> {
  const all = queueOf(workspace.store, channel.id);
  const { holds } = readSnoozes(workspace);
  const underWay = await findRunsUnderWay(
    workspace,
    folds(channel) ? all.map(({ record }) => record) : [],
  );
  const held = new Set<string>();
  let snoozed = 0;
  const free = all.filter(({ record }) => {
    // A recovery passes a snooze, unless that would put it ahead of another notice of its firing.
    const isBehind = held.has(record.firingId);
    const isSnoozed = holds(record) && (isBehind || record.notice.reason !== 'recovered');
    if (isSnoozed) snoozed++;
    if (isBehind || isSnoozed || underWay.has(record.suiteRunId)) held.add(record.firingId);
    return !held.has(record.firingId);
  });
  const recovered = new Set(
    all.flatMap(({ record }) => (record.notice.reason === 'recovered' ? record.firingId : [])),
  );
  const outdated = all.filter(({ record }) => {
    const { firingId, notice } = record;
    if (!holds(record) || workspace.store.history.getCurrent('firings', firingId)) return false;
    return notice.reason === 'crossed' ? !recovered.has(firingId) : notice.reason !== 'recovered';
  });
  return { all, free, snoozed, outdated, awaitsSuiteRun: underWay.size > 0 };
}

/** Follows a delivery that has gone out to the one whose message it was. */
async function carrierOf(store: Store, waiting: Waiting): Promise<Waiting> {
  const { folded, channelId = '' } = waiting.delivery;
  const record = folded && (await store.history.get('notices', folded.into));
  const delivery = record && deliveryOn(record, channelId);
  return record && delivery ? { record, delivery } : waiting;
}

async function planAlone(store: Store, item: Waiting): Promise<Plan> {
  return item.delivery.folded
    ? { items: [item], carrier: await carrierOf(store, item) }
    : { items: [item], message: item.delivery.message ?? item.record.notice };
}

/** Plans the next message about one event, whose free deliveries are `items`. */
async function planEvent(
  store: Store,
  channel: ChannelRecord,
  { all }: Queue,
  items: Waiting[],
): Promise<Plan | undefined> {
  // A folded notice shares the fate of its carrier, which therefore goes first.
  const repeats = items.filter(isRepeat);
  const repeat = repeats.find(({ delivery }) => !delivery.folded) ?? repeats[0];
  if (repeat) return planAlone(store, repeat);
  const event = eventOf(items[0]!.record);
  const on = (record: NoticeRecord): Delivery | undefined => deliveryOn(record, channel.id);
  const untold = all.filter((one) => eventOf(one.record) === event).map(({ record }) => record);
  const heard = await findHeard(store, event, untold, (record) =>
    hasGoneOut(on(record) ?? { state: 'not-configured' }),
  );
  const telling = nextTelling(
    items.map((item) => ({ ...item, ...asUntold(item.record) })),
    heard,
  );
  if (!telling || telling.message) return telling as Plan | undefined;
  const reached = heard.map(({ record }) => ({ record, delivery: on(record)! }));
  const surest = reached.find(({ delivery }) => delivery.state === 'sent') ?? reached[0]!;
  return { items: telling.items, carrier: await carrierOf(store, surest) };
}

const lastOf = ({ items }: Plan): NoticeRecord => items.at(-1)!.record;

export async function planNext(
  store: Store,
  channel: ChannelRecord,
  queue: Queue,
): Promise<Plan | undefined> {
  if (queue.outdated.length > 0) return { items: queue.outdated, isDropped: true };
  if (!folds(channel)) return queue.free[0] && planAlone(store, queue.free[0]);
  let next: Plan | undefined;
  // An event's end takes its place in the queue from its last recovery, not from its first.
  for (const items of groupByEvent(queue.free).values()) {
    if (next && bySendingOrder(lastOf(next), items[0]!.record) < 0) break;
    const plan = await planEvent(store, channel, queue, items);
    if (plan && (!next || bySendingOrder(lastOf(plan), lastOf(next)) < 0)) next = plan;
  }
  return next;
}

/** Counts the deliveries that wait for their receiver, and not for a snooze or their event's end. */
export async function countWaiting(
  store: Store,
  channel: ChannelRecord,
  queue: Queue,
): Promise<number> {
  let count = queue.all.length - queue.snoozed;
  for (const items of folds(channel) ? groupByEvent(queue.free).values() : []) {
    const areRecoveries = items.every(({ record }) => record.notice.reason === 'recovered');
    if (areRecoveries && !(await planEvent(store, channel, queue, items))) count -= items.length;
  }
  return count;
}
