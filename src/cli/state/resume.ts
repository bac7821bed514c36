import type { Notice } from '../../core/alerts/notice';
import { noticesOf, type RaisedNotice } from '../../core/alerts/notices-of';
import { TIME } from '../../core/episodes/fields';
import { advance } from '../../core/rules/engine/advance';
import { latestBy } from '../../core/rules/engine/history';
import type { Advanced, Frame, RuleState } from '../../core/rules/engine/replay';
import { isSnoozed, type CompiledRule } from '../../core/rules/rule';
import { noticeSchema } from '../../io/storage/records/notices';

interface Resumed extends Advanced {
  /** The notices to send, which leaves out the snoozed ones. */
  notices: Notice[];
}

function toSend(raised: RaisedNotice[]): Notice[] {
  return raised
    .filter(({ snoozed }) => !snoozed)
    .map((notice) => noticeSchema.parse({ ...notice, time: Math.floor(notice.time!) }));
}

/** Takes a rule through the new episodes of a series that an earlier run has seen. */
export function resume(rule: CompiledRule, name: string, from: RuleState, frame: Frame): Resumed {
  const { state, replay } = advance(rule, from, frame);
  return { state, replay, notices: toSend(noticesOf(rule, name, frame, replay)) };
}

/**
 * Takes a rule through a series that no earlier run has seen. Its episodes up to `pastUntil` are
 * history and raise no notices, but for one: a firing that is still open at their end is announced
 * once, with the severity that it has reached.
 */
export function begin(
  rule: CompiledRule,
  name: string,
  from: RuleState,
  frame: Frame,
  pastUntil: number,
): Resumed {
  const { state, replay } = advance(rule, from, frame);
  const times = frame.episodes.columns.get(TIME)!;
  const past = latestBy(times, pastUntil) + 1;
  const { firings, notices } = replay;
  const open = firings.firingFrom.findIndex(
    (start, at) =>
      at < firings.length && start <= past && (firings.resolvedAt[at] || Infinity) > past,
  );
  const told = Array.from({ length: notices.length }, (_, at) => at).filter(
    (at) => notices.episode[at]! > past || notices.episode[at] === firings.firingFrom[open],
  );
  const raised = noticesOf(rule, name, frame, {
    ...replay,
    notices: {
      length: told.length,
      episode: Int32Array.from(told, (at) => notices.episode[at]!),
      reason: Uint8Array.from(told, (at) => notices.reason[at]!),
      snoozed: Uint8Array.from(told, (at) => notices.snoozed[at]!),
    },
  });
  if (open >= 0) {
    raised[0]!.severity = (firings.criticalFrom[open] || Infinity) <= past ? 'critical' : 'warn';
    raised[0]!.snoozed = isSnoozed(rule, times[past - 1]);
  }
  return { state, replay, notices: toSend(raised) };
}
