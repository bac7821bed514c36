import type { Notice } from '../../core/alerts/notice';
import { noticesOf, type RaisedNotice } from '../../core/alerts/notices-of';
import { viewOf } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { advance, historyNeeded } from '../../core/rules/engine/advance';
import { latestBy } from '../../core/rules/engine/history';
import { evaluateCondition } from '../../core/rules/language/evaluate';
import type { Tree } from '../../core/rules/language/tree';
import { runLifecycle } from '../../core/rules/engine/lifecycle';
import type { Frame, Replay, RuleState } from '../../core/rules/engine/replay';
import { isSnoozed, type CompiledRule } from '../../core/rules/rule';
import { noticeSchema } from '../../io/storage/records/notices';

interface Resumed {
  state: RuleState;
  replay: Replay;
  notices: Notice[];
}

/**
 * A new or edited rule may reach further back than what was kept. Its windows then start at the
 * first kept episode, and are unknown until they fill, rather than judged on a part.
 */
function advanceOnKept(
  rule: CompiledRule,
  state: RuleState,
  frame: Frame,
): Omit<Resumed, 'notices'> {
  const start = state.seen - frame.offset;
  const kept = { ...frame, episodes: viewOf(frame.episodes, { start: 0, end: start }) };
  if (frame.offset === 0 || historyNeeded(rule, kept) < start) return advance(rule, state, frame);
  const read = (tree: Tree) => evaluateCondition(tree, { ...frame, offset: 0 }).subarray(start);
  return runLifecycle(rule, state, {
    when: read(rule.when),
    clearWhen: rule.clearWhen && read(rule.clearWhen),
    criticalWhen: rule.criticalWhen && read(rule.criticalWhen),
    times: frame.episodes.columns.get(TIME)!.subarray(start),
  });
}

function toSend(raised: RaisedNotice[]): Notice[] {
  return raised
    .filter(({ snoozed }) => !snoozed)
    .map((notice) => noticeSchema.parse({ ...notice, time: Math.floor(notice.time!) }));
}

export function resume(rule: CompiledRule, name: string, from: RuleState, frame: Frame): Resumed {
  const { state, replay } = advanceOnKept(rule, from, frame);
  return { state, replay, notices: toSend(noticesOf(rule, name, frame, replay)) };
}

/**
 * For a series that is seen for the first time. Its episodes up to `pastUntil` are old news: of
 * them only a firing that is open at their end is told, once, and as bad as it has become.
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
