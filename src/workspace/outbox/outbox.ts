import type { Notice } from '../../core/alerts/notice';
import { wait } from '../../io/models/timing';
import type { Draft } from '../../io/storage/draft';
import type { ChannelRecord, Delivery, NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';
import { leadLock } from '../../io/storage/tabs';
import type { SendResult } from '../../io/webhooks/result';
import { noteReminders } from './hearing';
import { planNext, readQueue, type Plan } from './planning';
import { deliveryOn, findOvertaken, folds, withDelivery, type Waiting } from './queues';
import { isSameReceiver, learnFromAttempt, sendOnChannel } from './sending';
import { announceAfterSnoozes, readSnoozes } from './snoozes';
import type { Workspace } from '../workspace';

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
const STORAGE_RETRY_MS = 5000;
/** A suite run that is cut short commits nothing to say so, so the outbox looks again this often. */
const SUITE_RUN_POLL_MS = 1000;
/** The pause after each message, which keeps a backlog within the service's rate limit. */
const SPACING_MS: Record<ChannelRecord['kind'], number> = {
  slack: 1000,
  discord: 500,
  desktop: 500,
  webhook: 0,
};
const STOPPED: SendResult = {
  state: 'failed',
  error: 'Not sent, because Discord no longer knows this webhook. Enter a new URL.',
};

interface Options {
  /** Aborting the signal stops the outbox, and lets another tab take over. */
  signal?: AbortSignal;
  send?: typeof sendOnChannel;
}

function delayOf({ delivery: { dueAt = 0, triedAt = Infinity } }: Waiting, now: number): number {
  // A clock that was put back must not hold a notice for hours.
  return now < triedAt ? 0 : dueAt - now;
}

/** The notice whose id the message bears. The others are folded into it. */
function leadOf(items: readonly Waiting[], message: Notice): NoticeRecord {
  return items.find(({ record }) => record.notice.id === message.id)!.record;
}

/** Changes the deliveries as they are stored at present, since a plan may be seconds old. */
async function changeAll(
  store: Store,
  draft: Draft,
  channelId: string,
  items: readonly Waiting[],
  changesOf: (item: Waiting) => Partial<Delivery>,
): Promise<void> {
  const ids = items.map(({ record }) => record.id);
  for (const record of await store.history.getMany('notices', ids)) {
    const delivery = deliveryOn(record, channelId);
    if (delivery)
      draft.put('notices', withDelivery({ record, delivery }, changesOf({ record, delivery })));
  }
}

function settle(
  { store, now }: Workspace,
  { items, message }: { items: Waiting[]; message: Notice },
  channel: ChannelRecord,
  outcome: SendResult,
): Promise<void> {
  return store.transact(async (draft) => {
    // The channel may have been deleted or given another URL during the attempt.
    const current = store.get('channels', channel.id);
    if (current && isSameReceiver(current, channel)) learnFromAttempt(draft, current, outcome);
    else if (outcome.state === 'failed') return;

    const { state, error, retry, retryAfterMs = 0 } = outcome;
    const triedAt = now();
    if (state !== 'failed' && folds(channel))
      await noteReminders(
        store,
        draft,
        channel.id,
        items.map(({ record }) => record),
      );
    if (state !== 'failed')
      for (const refused of await findOvertaken(store, channel, items))
        draft.put('notices', withDelivery(refused, { discarded: true }));
    const into = leadOf(items, message).id;
    await changeAll(store, draft, channel.id, items, ({ record, delivery }) => {
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** delivery.attempts, LONGEST_BACKOFF_MS);
      const dueAt = retry ? triedAt + Math.max(backoff, retryAfterMs) : undefined;
      const tried = { state, error, attempts: delivery.attempts + 1, triedAt, dueAt };
      // Notices whose message failed are not folded, so that each can be told in some other way.
      if (state === 'failed') return tried;
      const isNamed = record.notice.isRoutine === message.isRoutine;
      if (record.id !== into) return { ...tried, folded: { into, isNamed } };
      return { ...tried, message: state === 'unconfirmed' ? message : undefined };
    });
  });
}

function fold(store: Store, channelId: string, items: Waiting[], carrier: Waiting): Promise<void> {
  const { state, error } = carrier.delivery;
  return store.transact((draft) =>
    changeAll(store, draft, channelId, items, ({ delivery }) => ({
      state,
      error,
      dueAt: undefined,
      folded: delivery.folded ?? { into: carrier.record.id, isNamed: false },
    })),
  );
}

function drop(store: Store, channelId: string, items: Waiting[]): Promise<void> {
  const changes = { state: 'suppressed', error: undefined, dueAt: undefined } as const;
  return store.transact((draft) => changeAll(store, draft, channelId, items, () => changes));
}

async function lead(
  workspace: Workspace,
  { signal, send = sendOnChannel }: Options,
): Promise<void> {
  const { store, now } = workspace;
  const busy = new Map<string, Promise<void>>();
  let alarm = new AbortController();
  const wake = (): void => alarm.abort();
  store.onChange(wake);
  signal?.addEventListener('abort', wake);

  const insist = async (work: () => Promise<void>): Promise<void> => {
    while (!signal?.aborted) {
      try {
        return await work();
      } catch {
        await wait(STORAGE_RETRY_MS, signal);
      }
    }
  };
  const deliver = async (channel: ChannelRecord, plan: Plan): Promise<void> => {
    if ('carrier' in plan) return insist(() => fold(store, channel.id, plan.items, plan.carrier));
    if ('isDropped' in plan) return insist(() => drop(store, channel.id, plan.items));
    const { items, message } = plan;
    const record = leadOf(items, message);
    const outcome = channel.gone
      ? STOPPED
      : await send(workspace, channel, message, record.firingId);
    // With a full disk it is the saving that is repeated, not the sending.
    await insist(() => settle(workspace, plan, channel, outcome));
    if (!channel.gone) await wait(SPACING_MS[channel.kind], signal);
  };
  /** Starts the channel's next delivery if it is due, and returns how long there is nothing to do. */
  const serve = async (channel: ChannelRecord): Promise<number> => {
    const { revision } = store;
    const queue = await readQueue(workspace, channel);
    const plan = await planNext(store, channel, queue);
    // A plan that was read across a commit may be wrong.
    if (store.revision !== revision) return 0;
    const idle = queue.awaitsSuiteRun ? SUITE_RUN_POLL_MS : Infinity;
    if (!plan) return idle;
    const delay = plan.items.reduce((most, item) => Math.max(most, delayOf(item, now())), 0);
    if (delay > 0) return Math.min(delay, idle);
    const release = (): void => {
      busy.delete(channel.id);
      wake();
    };
    busy.set(channel.id, deliver(channel, plan).finally(release));
    return idle;
  };

  // An empty transaction reads in the last commits of the tab that was sending before this one.
  await insist(() => store.transact(() => {}));
  while (!signal?.aborted) {
    alarm = new AbortController();
    const retryLater = (): number => STORAGE_RETRY_MS;
    const untilSnoozeEnds = readSnoozes(workspace).nextEnd - now();
    let sleep = Math.min(LONGEST_BACKOFF_MS, untilSnoozeEnds);
    await announceAfterSnoozes(workspace).catch(() => (sleep = Math.min(sleep, retryLater())));
    for (const { id } of store.all('channels')) {
      const channel = store.get('channels', id);
      if (channel && !busy.has(id)) sleep = Math.min(sleep, await serve(channel).catch(retryLater));
    }
    await wait(sleep, alarm.signal);
  }
  await Promise.all(busy.values());
}

/** Sends the stored notices, each channel's in order, for as long as this tab holds the lock. */
export function runOutbox(workspace: Workspace, options: Options = {}): Promise<void> {
  return workspace.tabs.exclusively(leadLock('outbox'), () => lead(workspace, options));
}
