import { testNotice } from '../../core/alerts/messages';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { ChannelRecord, Delivery } from '../../io/storage/records/notices';
import type { SendResult } from '../../io/webhooks/result';
import { maskUrl, problemWithUrl } from '../../core/alerts/webhook-target';
import { newsSince, type News } from './news';
import { countWaiting, readQueue } from './planning';
import { deliveryOn, findRefused, findWorthRetrying, queueOf, withDelivery } from './queues';
import {
  attachDesktop,
  isSameReceiver,
  learnFromAttempt,
  sendOnChannel,
  type Desktop,
} from './sending';
import { putVersion, savedRules } from '../rules';
import type { Workspace } from '../workspace';

/** A channel as the page sees it: its URL stays in the worker. */
export interface ChannelInfo extends Pick<ChannelRecord, 'id' | 'name' | 'kind'> {
  maskedUrl?: string;
  /** The number of notices that are still to be tried, or tried again. */
  waiting: number;
  /** The number of notices that wait for their rule's snooze to end. */
  snoozed: number;
  /** The number of notices that were refused, and that `retry` would send. */
  failed: number;
  /** Why the latest failure that `retry` could mend happened, and when. */
  error?: string;
  triedAt?: number;
}

/** An input with an `id` edits that channel, and an empty `url` keeps the stored one. */
export type ChannelInput = Pick<ChannelRecord, 'name' | 'kind' | 'url'> & { id?: string };

/** Names one notice on one channel. `noticeId` is the id of the notice's record. */
export interface DeliveryAddress {
  noticeId: string;
  channelId: string;
}

/** Ends a delivery whose channel is deleted. One that has been tried keeps its state and reason. */
function abandon({ state, error = '' }: Delivery): Partial<Delivery> {
  if (state === 'pending') {
    const reason = 'The channel was deleted before this was sent.';
    return { state: 'not-configured', dueAt: undefined, error: reason };
  }
  return { dueAt: undefined, error: `${error} The channel has since been deleted.`.trim() };
}

export class ChannelCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  list(): Promise<ChannelInfo[]> {
    const { store } = this.#workspace;
    const describe = async (channel: ChannelRecord): Promise<ChannelInfo> => {
      const { id, name, kind, url } = channel;
      const queue = await readQueue(this.#workspace, channel);
      const refused = await findWorthRetrying(store, id);
      const [latestFailure] = [...queue.free, ...refused]
        .map(({ delivery }) => delivery)
        .filter(({ state }) => state === 'failed')
        .sort((a, b) => (b.triedAt ?? 0) - (a.triedAt ?? 0));
      return {
        id,
        name,
        kind,
        maskedUrl: url && maskUrl(url),
        waiting: await countWaiting(store, channel, queue),
        snoozed: queue.snoozed,
        failed: refused.length,
        error: latestFailure?.error,
        triedAt: latestFailure?.triedAt,
      };
    };
    return Promise.all(
      store
        .all('channels')
        .sort((a, b) => a.createdAt - b.createdAt)
        .map(describe),
    );
  }

  /** Returns the channel's id. Rules that name a renamed channel follow it. */
  save({ id, kind, ...input }: ChannelInput): Promise<string> {
    const { store, now } = this.#workspace;
    return store.transact(async (draft) => {
      const before = id === undefined ? undefined : this.#require(id);
      const name = input.name.trim();
      const url = kind === 'desktop' ? undefined : input.url?.trim() || (before?.url ?? '');
      const problem = url === undefined ? undefined : problemWithUrl(url);
      if (problem) throw new Error(problem);
      if (!name) throw new Error('Enter a name.');
      const others = store.all('channels').filter((other) => other.id !== id);
      if (others.some((other) => other.name === name))
        throw new Error('Another channel has that name. Choose another.');
      const twin = others.find((other) => other.url === url);
      if (twin)
        throw new Error(`“${twin.name}” already sends there, so every notice would arrive twice.`);

      const channel = { id: newId(), createdAt: now(), ...before, name, kind, url };
      if (!before || isSameReceiver(before, channel)) draft.put('channels', channel);
      else await this.#hurry(draft, { ...channel, readable: undefined, takesJson: undefined });
      if (before && before.name !== name) this.#renameInRules(draft, before.name, name);
      return channel.id;
    });
  }

  remove(id: string): Promise<void> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      draft.remove('channels', id);
      for (const waiting of queueOf(store, id)) {
        draft.put('notices', withDelivery(waiting, abandon(waiting.delivery)));
      }
    });
  }

  retry(id: string): Promise<void> {
    return this.#workspace.store.transact((draft) => this.#hurry(draft, this.#require(id)));
  }

  /** Gives up on the channel's refused notices. They stay failed in their firings' evidence. */
  discard(id: string): Promise<void> {
    const { store } = this.#workspace;
    return store.transact(async (draft) => {
      for (const refused of await findRefused(store, id))
        draft.put('notices', withDelivery(refused, { discarded: true }));
    });
  }

  /** Queues unconfirmed notices once more, under their old ids. Other deliveries stay as they are. */
  sendAgain(addresses: DeliveryAddress[]): Promise<void> {
    const { store, now } = this.#workspace;
    return store.transact(async (draft) => {
      const wanted = addresses.filter(({ channelId }) => store.get('channels', channelId));
      if (wanted.length === 0 && addresses.length > 0)
        throw new Error('The channel has been deleted, so nothing can be sent to it.');
      // A notice that was folded is repeated by repeating the message that carried it.
      for (const { noticeId, channelId } of [...wanted]) {
        const record = await store.history.get('notices', noticeId);
        const folded = record && deliveryOn(record, channelId)?.folded;
        if (folded) wanted.push({ noticeId: folded.into, channelId });
      }
      for (const id of new Set(wanted.map(({ noticeId }) => noticeId))) {
        const record = await store.history.get('notices', id);
        if (!record) continue;
        const isWanted = ({ state, channelId }: Delivery): boolean =>
          state === 'unconfirmed' &&
          wanted.some((address) => address.noticeId === id && address.channelId === channelId);
        const deliveries = record.deliveries.map((delivery) =>
          isWanted(delivery)
            ? { ...delivery, dueAt: now(), message: delivery.message ?? record.notice }
            : delivery,
        );
        draft.put('notices', { ...record, deliveries });
      }
    });
  }

  async test(id: string): Promise<SendResult> {
    const { store, now } = this.#workspace;
    const channel = this.#require(id);
    const notice = testNotice(`test-${newId()}`, now());
    const outcome = await sendOnChannel(this.#workspace, channel, notice);
    await store.transact((draft) => {
      const current = store.get('channels', id);
      if (current && isSameReceiver(current, channel)) learnFromAttempt(draft, current, outcome);
    });
    return outcome;
  }

  attachDesktop(desktop: Desktop): void {
    attachDesktop(this.#workspace, desktop);
  }

  fresh(revision: number, limit: number, skipped: string[] = []): Promise<News> {
    return newsSince(this.#workspace, revision, limit, skipped);
  }

  #require(id: string): ChannelRecord {
    const channel = this.#workspace.store.get('channels', id);
    if (!channel) throw new Error('This channel no longer exists.');
    return channel;
  }

  /** Stores the channel as usable again, and makes its failed notices due now. */
  async #hurry(draft: Draft, channel: ChannelRecord): Promise<void> {
    const { store, now } = this.#workspace;
    draft.put('channels', { ...channel, gone: undefined });
    const stuck = queueOf(store, channel.id).filter(({ delivery }) => delivery.state === 'failed');
    for (const waiting of [...stuck, ...(await findWorthRetrying(store, channel.id))])
      draft.put('notices', withDelivery(waiting, { dueAt: now() }));
  }

  #renameInRules(draft: Draft, from: string, to: string): void {
    const { store, now } = this.#workspace;
    for (const record of savedRules(store)) {
      if (!record.rule.channels?.includes(from)) continue;
      const channels = [
        ...new Set(record.rule.channels.map((name) => (name === from ? to : name))),
      ];
      putVersion({ store, now }, draft, record, { ...record.rule, channels });
    }
  }
}
