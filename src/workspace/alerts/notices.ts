import type { RaisedNotice } from '../../core/alerts/notices-of';
import { isSnoozed } from '../../core/rules/rule';
import type { Delivery } from '../../io/storage/records/notices';
import { firingId, type RuleStep } from './step';

function deliveriesOf({ store, series, record, now }: RuleStep, snoozed: boolean): Delivery[] {
  // The sample must never page anybody.
  const channels = store.get('datasets', series.datasetId)?.sample ? [] : store.all('channels');
  const names = record.rule.channels ?? channels.map(({ name }) => name);
  return (names.length > 0 ? [...new Set(names)] : ['']).map((name): Delivery => {
    const channelId = channels.find((channel) => channel.name === name)?.id;
    const delivery = { channelId, channel: name, attempts: 0 };
    if (snoozed) return { ...delivery, state: 'suppressed' };
    return channelId
      ? { ...delivery, state: 'pending', dueAt: now }
      : { ...delivery, state: 'not-configured' };
  });
}

/** Puts notices in the outbox, within the transaction of their firings. */
export function storeNotices(step: RuleStep, raised: readonly RaisedNotice[]): void {
  const { store, draft, series, record, rule, now, timeOf, answers, error } = step;
  for (const { firingFrom, snoozed, ...notice } of raised) {
    const firing = firingId(record.id, series.id, firingFrom);
    const id = `${firing}.${notice.episode}`;
    const message = error ? `${notice.message} ${error}` : notice.message;
    draft.put('notices', {
      id,
      firingId: firing,
      seriesId: series.id,
      order: [store.revision + 1, draft.writes.size],
      storedAt: now,
      notice: { ...notice, id: `${id}.${notice.id}`, message, answers },
      deliveries: deliveriesOf(step, snoozed || isSnoozed(rule, timeOf(notice.episode))),
    });
  }
}
