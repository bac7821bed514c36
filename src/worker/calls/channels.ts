import { testNotice } from '../../core/alerts/messages';
import type { Notice } from '../../core/alerts/notice';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { ChannelRecord } from '../../io/storage/records/notices';
import type { Outcome } from '../../io/webhooks/outcome';
import { maskUrl, problemWithUrl } from '../../core/alerts/webhook-target';
import { deliveriesTo, inOrder, withDelivery } from '../outbox-queues';
import { attachDesktop, sendOnChannel, type Desktop } from '../outbox-sending';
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

/** The latest news of one firing. */
export interface FreshNotice {
  firingId: string;
  notice: Notice;
}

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

  async test(id: string): Promise<Outcome> {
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

  /** The newest firings with news since `revision`, oldest first, and how many more there are. */
  fresh(revision: number, limit: number): { shown: FreshNotice[]; more: number; revision: number } {
    const { store } = this.#workspace;
    const latest = new Map<string, FreshNotice>();
    const records = store.all('notices').filter(({ order }) => order[0] > revision);
    for (const { firingId, seriesId, notice, deliveries } of records.sort(inOrder)) {
      const dataset = store.get('datasets', store.get('series', seriesId)?.datasetId ?? '');
      if (dataset?.sample || deliveries.some(({ state }) => state === 'suppressed')) continue;
      latest.delete(firingId);
      latest.set(firingId, { firingId, notice });
    }
    const all = [...latest.values()];
    // "And 1 more" would take the room of the one that it stands for.
    const shown = all.length > limit ? all.slice(all.length - limit + 1) : all;
    return { shown, more: all.length - shown.length, revision: store.revision };
  }

  #require(id: string): ChannelRecord {
    const channel = this.#workspace.store.get('channels', id);
    if (!channel) throw new Error('This channel no longer exists.');
    return channel;
  }

  #hurry(draft: Draft, channel: ChannelRecord): void {
    const { store, now } = this.#workspace;
    draft.put('channels', { ...channel, gone: undefined });
    const all = [...deliveriesTo(store, channel.id)];
    // Sent after a later notice of its firing, a refused one would undo what that said.
    const latestTold = new Map<string, number>();
    for (const {
      record: { firingId, notice },
      delivery,
    } of all) {
      if (delivery.state !== 'sent' && delivery.state !== 'unconfirmed') continue;
      latestTold.set(firingId, Math.max(notice.episode, latestTold.get(firingId) ?? 0));
    }
    for (const waiting of all) {
      const { firingId, notice } = waiting.record;
      if (waiting.delivery.state !== 'failed' || notice.episode < (latestTold.get(firingId) ?? 0))
        continue;
      draft.put('notices', withDelivery(waiting, { dueAt: now() }));
    }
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
