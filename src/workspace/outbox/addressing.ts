import type { Rule } from '../../core/rules/rule';
import type { Draft } from '../../io/storage/draft';
import type { Delivery, NoticeRecord } from '../../io/storage/records/notices';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

export type UnaddressedNotice = Omit<NoticeRecord, 'order' | 'deliveries'>;

export function noticeId(firingId: string, episode: number): string {
  return `${firingId}.${episode}`;
}

/** Addresses a notice to its rule's channels, and puts it at the end of their queues. */
export function putNotice(
  { store, draft, series, now }: { store: Store; draft: Draft; series: SeriesRecord; now: number },
  rule: Rule,
  notice: UnaddressedNotice,
  isSuppressed = false,
): void {
  // The sample must never page anybody.
  const channels = store.get('datasets', series.datasetId)?.sample ? [] : store.all('channels');
  const names = rule.channels ?? channels.map(({ name }) => name);
  const deliveries = (names.length > 0 ? [...new Set(names)] : ['']).map((name): Delivery => {
    const channelId = channels.find((channel) => channel.name === name)?.id;
    const delivery = { channelId, channel: name, attempts: 0 };
    if (isSuppressed) return { ...delivery, state: 'suppressed' };
    return channelId
      ? { ...delivery, state: 'pending', dueAt: now }
      : { ...delivery, state: 'not-configured' };
  });
  draft.put('notices', { ...notice, order: [store.revision + 1, draft.writes.size], deliveries });
}
