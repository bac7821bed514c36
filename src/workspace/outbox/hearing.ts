import type { Heard, Untold } from '../../core/alerts/telling';
import { groupBy } from '../../core/group-by';
import type { Draft } from '../../io/storage/draft';
import type { NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';
import { noticeId } from './addressing';

export interface UntoldRecord extends Untold {
  record: NoticeRecord;
}

/** A notice from before there were events is an event with its firing alone. */
export function eventOf({ notice, firingId }: NoticeRecord): string {
  return notice.event ?? firingId;
}

export function asUntold(record: NoticeRecord): UntoldRecord {
  const { notice, firingId, seriesId, suiteRunId, releasedAt } = record;
  const moment = String(releasedAt ?? suiteRunId ?? `${seriesId}.${notice.episode}`);
  return { record, notice, firing: firingId, moment };
}

export function groupByEvent<Item extends { record: NoticeRecord }>(
  items: readonly Item[],
): Map<string, Item[]> {
  return groupBy(items, ({ record }) => eventOf(record));
}

/**
 * Works out what a listener knows of an event from the notices that reached it, so that nothing
 * more is stored, and a message that was lost never counts. `untold` is all that it has yet to be
 * told. Each firing comes with the notice by which it was last heard of.
 */
export async function findHeard(
  { history }: Store,
  event: string,
  untold: readonly NoticeRecord[],
  hasReached: (record: NoticeRecord) => boolean,
): Promise<(Heard & { record: NoticeRecord })[]> {
  const starting = new Set(
    untold.flatMap(({ notice, firingId }) => (notice.reason === 'crossed' ? firingId : [])),
  );
  const ending = untold.flatMap(({ notice, firingId }) =>
    notice.reason === 'recovered' && !starting.has(firingId) ? firingId : [],
  );
  const firings = [
    ...history.current('firings').filter((firing) => (firing.event ?? firing.id) === event),
    ...(await history.getMany('firings', ending)),
  ];
  const records = await history.getMany(
    'notices',
    firings.flatMap(({ id, from, criticalFrom = from, reminded = {} }) => [
      ...new Set([noticeId(id, from), noticeId(id, criticalFrom), ...Object.values(reminded)]),
    ]),
  );
  records.sort((a, b) => a.notice.episode - b.notice.episode);
  const latest = new Map(records.filter(hasReached).map((record) => [record.firingId, record]));
  return [...latest].map(([firing, record]) => ({
    firing,
    isCritical: record.notice.severity === 'critical',
    onset: record.notice.onset,
    record,
  }));
}

/** Notes the reminders among notices that have gone out, since `findHeard` cannot guess their ids. */
export async function noteReminders(
  { history }: Store,
  draft: Draft,
  channelId: string,
  records: readonly NoticeRecord[],
): Promise<void> {
  for (const { id, firingId, notice } of records) {
    const firing = notice.reason === 'reminder' && (await history.get('firings', firingId));
    if (firing)
      draft.put('firings', { ...firing, reminded: { ...firing.reminded, [channelId]: id } });
  }
}
