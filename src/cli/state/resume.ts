import { noticesOf, type RaisedNotice } from '../../core/alerts/notices-of';
import { TIME } from '../../core/episodes/fields';
import type { ChangeAt } from '../../core/formats/scoring/recorded-changes';
import { advance } from '../../core/rules/engine/advance';
import { latestBy } from '../../core/rules/engine/history';
import type { Advanced, Frame, RuleState } from '../../core/rules/engine/replay';
import { isSnoozed, type CompiledRule } from '../../core/rules/rule';

interface Resumed extends Advanced {
  raised: RaisedNotice[];
}

/** The series that a rule runs on. */
interface Subject {
  name: string;
  frame: Frame;
  changeAt?: ChangeAt;
}

function inWholeMs(raised: RaisedNotice[]): RaisedNotice[] {
  return raised.map((notice) => ({ ...notice, time: Math.floor(notice.time!) }));
}

/** Takes a rule through the new episodes of a series that an earlier run has seen. */
export function resume(
  rule: CompiledRule,
  { name, frame, changeAt }: Subject,
  from: RuleState,
): Resumed {
  const { state, replay } = advance(rule, from, frame);
  return { state, replay, raised: inWholeMs(noticesOf(rule, name, frame, replay, name, changeAt)) };
}

/**
 * An acceptance that comes without a new episode rewrites the last one. The rule judges that again,
 * so that its firing ends at once. If it would go on, nothing is counted twice.
 */
export function reconsider(rule: CompiledRule, subject: Subject, from: RuleState): Resumed {
  const again = resume(rule, subject, { ...from, seen: from.seen - 1 });
  return from.firingFrom > 0 && again.state.firingFrom === 0 ? again : resume(rule, subject, from);
}

/**
 * Takes a rule through a series that no earlier run has seen. Its episodes up to `pastUntil` are
 * history and raise no notices, but for one: a firing that is still open at their end is announced
 * once, with the severity that it has reached.
 */
export function begin(
  rule: CompiledRule,
  { name, frame, changeAt }: Subject,
  from: RuleState,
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
  const announced = {
    ...replay,
    notices: {
      length: told.length,
      episode: Int32Array.from(told, (at) => notices.episode[at]!),
      reason: Uint8Array.from(told, (at) => notices.reason[at]!),
      snoozed: Uint8Array.from(told, (at) => notices.snoozed[at]!),
    },
  };
  const raised = noticesOf(rule, name, frame, announced, name, changeAt);
  if (open >= 0) {
    raised[0]!.severity = (firings.criticalFrom[open] || Infinity) <= past ? 'critical' : 'warn';
    raised[0]!.snoozed = isSnoozed(rule, times[past - 1]);
  }
  return { state, replay, raised: inWholeMs(raised) };
}
