import { testNotice } from '../../core/alerts/messages';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { ChannelRecord } from '../../io/storage/records/notices';
import type { SendResult } from '../../io/webhooks/result';
import { maskUrl, problemWithUrl } from '../../core/alerts/webhook-target';
import { newsSince, type News } from './news';
import { deliveriesTo, withDelivery, worthRetrying } from './queues';
import { attachDesktop, sendOnChannel, type Desktop } from './sending';
import { putVersion, savedRules } from '../rules';
import type { Workspace } from '../workspace';

/** A channel as the page sees it: its URL stays in the worker. */
export interface ChannelInfo extends Pick<ChannelRecord, 'id' | 'name' | 'kind'> {
  maskedUrl?: string;
  /** Still to be tried, or tried again. */
  waiting: number;
  /** Refused, and tried again only by hand. */
  failed: number;
  /** Why the latest failure happened. */
  error?: string;
}

/** With an `id` it edits that channel, and an empty `url` keeps the stored one. */
export type ChannelInput = Pick<ChannelRecord, 'name' | 'kind' | 'url'> & { id?: string };

export class ChannelCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  list(): ChannelInfo[] {
    const { store } = this.#workspace;
    return store
      .all('channels')
      .sort((a, b) => a.createdAt - b.createdAt)
      .map(({ id, name, kind, url }) => {
        const deliveries = deliveriesTo(store, id).map(({ delivery }) => delivery);
        const failures = deliveries
          .filter(({ state }) => state === 'failed')
          .sort((a, b) => (b.triedAt ?? 0) - (a.triedAt ?? 0));
        return {
          id,
          name,
          kind,
          maskedUrl: url && maskUrl(url),
          waiting: deliveries.filter(({ dueAt }) => dueAt !== undefined).length,
          failed: failures.filter(({ dueAt }) => dueAt === undefined).length,
          error: failures[0]?.error,
        };
      });
  }

  /** Returns its id. Rules that name a renamed channel follow it. */
  save({ id, kind, ...input }: ChannelInput): Promise<string> {
    const { store, now } = this.#workspace;
    return store.transact((draft) => {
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
      draft.put('channels', channel);
      if (before && (before.url !== url || before.kind !== kind)) this.#hurry(draft, channel);
      if (before && before.name !== name) this.#renameInRules(draft, before.name, name);
      return channel.id;
    });
  }

  remove(id: string): Promise<void> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      draft.remove('channels', id);
      for (const waiting of deliveriesTo(store, id)) {
        if (waiting.delivery.dueAt === undefined) continue;
        const error = 'The channel was deleted before this was sent.';
        draft.put(
          'notices',
          withDelivery(waiting, { state: 'not-configured', dueAt: undefined, error }),
        );
      }
    });
  }

  retry(id: string): Promise<void> {
    return this.#workspace.store.transact((draft) => this.#hurry(draft, this.#require(id)));
  }

  async test(id: string): Promise<SendResult> {
    const { store, now } = this.#workspace;
    const outcome = await sendOnChannel(
      this.#workspace,
      this.#require(id),
      testNotice(`test-${newId()}`, now()),
    );
    if (outcome.state === 'sent' && store.get('channels', id)?.gone) {
      await store.transact((draft) =>
        draft.put('channels', { ...this.#require(id), gone: undefined }),
      );
    }
    return outcome;
  }

  attachDesktop(desktop: Desktop): void {
    attachDesktop(this.#workspace, desktop);
  }

  fresh(revision: number, limit: number): News {
    return newsSince(this.#workspace.store, revision, limit);
  }

  #require(id: string): ChannelRecord {
    const channel = this.#workspace.store.get('channels', id);
    if (!channel) throw new Error('This channel no longer exists.');
    return channel;
  }

  #hurry(draft: Draft, channel: ChannelRecord): void {
    const { store, now } = this.#workspace;
    draft.put('channels', { ...channel, gone: undefined });
    for (const waiting of worthRetrying(store, channel.id))
      draft.put('notices', withDelivery(waiting, { dueAt: now() }));
  }

  #renameInRules(draft: Draft, from: string, to: string): void {
    const { store, now } = this.#workspace;
    for (const record of savedRules(store)) {
      if (!record.rule.channels?.includes(from)) continue;
      const channels = [
        ...new Set(record.rule.channels.map((name) => (name === from ? to : name))),
      ];
      putVersion(draft, record, { ...record.rule, channels }, now());
    }
  }
}
