import { placeInEvent, type Membership } from '../../core/alerts/events';
import type { RaisedNotice } from '../../core/alerts/notices-of';
import { throughSnooze } from '../../core/alerts/snooze';
import { isSnoozed } from '../../core/rules/rule';
import type { NoticeRecord } from '../../io/storage/records/notices';
import { noticeId, putNotice, type UnaddressedNotice } from '../outbox';
import { firingId, type RuleStep } from './step';

/** A notice on its way through the snooze. */
interface Candidate extends Pick<RaisedNotice, 'reason' | 'severity' | 'snoozed' | 'firingFrom'> {
  stored: UnaddressedNotice;
}

const isSuppressed = ({ deliveries }: NoticeRecord): boolean =>
  deliveries.some(({ state }) => state === 'suppressed');

/** The notice that a snooze has held back since an earlier step, if there is one. */
async function findWithheld({
  store,
  record,
  series,
  watch,
}: RuleStep): Promise<Candidate | undefined> {
  const firingFrom = watch?.state.firingFrom ?? 0;
  const firing = store.history.getCurrent('firings', firingId(record.id, series.id, firingFrom));
  // A firing from before there were events does not say whether it was announced, but its notice does.
  const id = firing && (firing.event ? firing.withheld : noticeId(firing.id, firingFrom));
  const stored = id === undefined ? undefined : await store.history.get('notices', id);
  if (!stored || !isSuppressed(stored)) return undefined;
  const { reason, severity } = stored.notice;
  return { reason, severity, snoozed: true, firingFrom, stored };
}

/**
 * Puts notices in the outbox, within the transaction of their firings. Returns the id of the one
 * that the rule's snooze holds back for its open firing.
 */
export async function storeNotices(
  step: RuleStep,
  raised: readonly RaisedNotice[],
  events: ReadonlyMap<string, Membership>,
): Promise<string | undefined> {
  const { series, record, rule, state, now, timeOf, answers, error, suiteRunId } = step;
  const candidates = raised.map(({ firingFrom, snoozed, ...notice }): Candidate => {
    const { reason, severity, episode } = notice;
    const firing = firingId(record.id, series.id, firingFrom);
    const id = noticeId(firing, episode);
    return {
      reason,
      severity,
      firingFrom,
      snoozed: snoozed || isSnoozed(rule, timeOf(episode)),
      stored: {
        id,
        firingId: firing,
        seriesId: series.id,
        storedAt: now,
        suiteRunId,
        notice: {
          ...notice,
          id: `${id}.${notice.id}`,
          message: error ? `${notice.message} ${error}` : notice.message,
          answers,
          ...placeInEvent(notice, firingFrom, events.get(firing)!),
        },
      },
    };
  });
  const put = ({ stored, severity, reason, snoozed }: Candidate, isHeld: boolean): void => {
    const notice = { ...stored.notice, severity, event: events.get(stored.firingId)?.event };
    const releasedAt = snoozed && !isHeld && reason !== 'recovered' ? now : undefined;
    putNotice(step, record.rule, { ...stored, notice, releasedAt }, isHeld);
  };

  const earlier = await findWithheld(step);
  const { send, withheld } = throughSnooze(earlier, candidates);
  const open = withheld?.firingFrom === state.firingFrom ? withheld : undefined;
  const stillHeld = open && isSnoozed(rule, timeOf(state.seen)) ? open : undefined;
  if (open && !stillHeld) send.push(open);
  const sent = new Set(send.map(({ stored }) => stored.id));
  for (const candidate of candidates) if (!sent.has(candidate.stored.id)) put(candidate, true);
  if (stillHeld && (stillHeld !== earlier || !earlier.stored.notice.event)) put(stillHeld, true);
  for (const candidate of send) put(candidate, false);
  return stillHeld?.stored.id;
}
