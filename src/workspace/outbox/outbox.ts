import { wait } from '../../io/models/timing';
import type { ChannelRecord } from '../../io/storage/records/notices';
import { leadLock } from '../../io/storage/tabs';
import type { SendResult } from '../../io/webhooks/result';
import { queueHeads, withDelivery, type Waiting } from './queues';
import { isSameReceiver, learnFromAttempt, sendOnChannel } from './sending';
import type { Workspace } from '../workspace';

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
const STORAGE_RETRY_MS = 5000;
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

function settle(
  { store, now }: Workspace,
  noticeId: string,
  channel: ChannelRecord,
  outcome: SendResult,
): Promise<void> {
  return store.transact(async (draft) => {
    // The channel may have been deleted or given another URL during the attempt.
    const current = store.get('channels', channel.id);
    if (current && isSameReceiver(current, channel)) learnFromAttempt(draft, current, outcome);
    else if (outcome.state === 'failed') return;

    const record = await store.history.get('notices', noticeId);
    const delivery = record?.deliveries.find(({ channelId }) => channelId === channel.id);
    if (!record || !delivery) return;
    const { state, error, retry, retryAfterMs = 0 } = outcome;
    const triedAt = now();
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** delivery.attempts, LONGEST_BACKOFF_MS);
    const dueAt = retry ? triedAt + Math.max(backoff, retryAfterMs) : undefined;
    const attempts = delivery.attempts + 1;
    draft.put(
      'notices',
      withDelivery({ record, delivery }, { state, error, attempts, triedAt, dueAt }),
    );
  });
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
  const deliver = async (channel: ChannelRecord, { record }: Waiting): Promise<void> => {
    const outcome = channel.gone
      ? STOPPED
      : await send(workspace, channel, record.notice, record.firingId);
    // With a full disk it is the saving that is repeated, not the sending.
    await insist(() => settle(workspace, record.id, channel, outcome));
    if (!channel.gone) await wait(SPACING_MS[channel.kind], signal);
  };

  // An empty transaction reads in the last commits of the tab that was sending before this one.
  await insist(() => store.transact(() => {}));
  while (!signal?.aborted) {
    alarm = new AbortController();
    let sleep = LONGEST_BACKOFF_MS;
    for (const [id, head] of queueHeads(store)) {
      const channel = store.get('channels', id);
      if (!channel || busy.has(id)) continue;
      const delay = delayOf(head, now());
      if (delay > 0) {
        sleep = Math.min(sleep, delay);
        continue;
      }
      const release = (): void => {
        busy.delete(id);
        wake();
      };
      busy.set(id, deliver(channel, head).finally(release));
    }
    await wait(sleep, alarm.signal);
  }
  await Promise.all(busy.values());
}

/** Sends the stored notices, each channel's in order, for as long as this tab holds the lock. */
export function runOutbox(workspace: Workspace, options: Options = {}): Promise<void> {
  return workspace.tabs.exclusively(leadLock('outbox'), () => lead(workspace, options));
}
