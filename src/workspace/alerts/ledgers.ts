import { groupBy } from '../../core/group-by';
import type { History } from '../../io/storage/history';
import type { FiringRecord, PhaseRecord } from '../../io/storage/records/firings';
import type { NoticeRecord } from '../../io/storage/records/notices';
import { bySendingOrder } from '../outbox';
import { isSameList, Memo } from '../memo';
import { watchId, watchIdIn } from './step';

interface Pair {
  ruleId: string;
  seriesId: string;
}

/**
 * What one rule has raised on one series, oldest first. Each list stays the same object until
 * one of its records changes, so what is derived from it can be kept in a `Memo`.
 */
export interface Ledger extends Pair {
  firings: readonly FiringRecord[];
  phases: readonly PhaseRecord[];
  notices: readonly NoticeRecord[];
}

/** Records grouped by their `watchId`. */
type Groups<Item> = Map<string, Item[]>;

const NONE: readonly never[] = [];

function grouper<Item>(
  order: (a: Item, b: Item) => number,
): (history: History, items: Item[], keyOf: (item: Item) => string) => Groups<Item> {
  const memo = new Memo<Groups<Item>>();
  return (history, items, keyOf) =>
    memo.of(history, items, (previous) => {
      const groups = groupBy(items, keyOf);
      for (const [key, group] of groups) {
        const before = previous?.get(key);
        group.sort(order);
        if (before && isSameList(before, group)) groups.set(key, before);
      }
      return groups;
    });
}

const watchIdOf = ({ ruleId, seriesId }: Pair): string => watchId(ruleId, seriesId);
const byStart = (a: { from: number }, b: { from: number }): number => a.from - b.from;
const groupFirings = grouper<FiringRecord>(byStart);
const groupPhases = grouper<PhaseRecord>(byStart);
const groupNotices = grouper<NoticeRecord>(bySendingOrder);

export function emptyLedger({ ruleId, seriesId }: Pair): Ledger {
  return { ruleId, seriesId, firings: NONE, phases: NONE, notices: NONE };
}

/**
 * One ledger for each rule and series with a firing or a phase among the records that are held.
 * Ask `history.hold` first for the period that the ledgers must cover.
 */
export function heldLedgers(history: History): Ledger[] {
  const firings = groupFirings(history, history.held('firings'), watchIdOf);
  const phases = groupPhases(history, history.held('spells'), watchIdOf);
  const notices = groupNotices(history, history.held('notices'), ({ firingId }) =>
    watchIdIn(firingId),
  );
  return [...new Map<string, Pair[]>([...firings, ...phases])].map(([key, [first]]) => ({
    ruleId: first!.ruleId,
    seriesId: first!.seriesId,
    firings: firings.get(key) ?? NONE,
    phases: phases.get(key) ?? NONE,
    notices: notices.get(key) ?? NONE,
  }));
}
