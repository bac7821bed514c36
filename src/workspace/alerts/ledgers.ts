import type { FiringRecord, PhaseRecord } from '../../io/storage/records/firings';
import type { NoticeRecord } from '../../io/storage/records/notices';
import type { Store } from '../../io/storage/store';
import { bySendingOrder } from '../outbox';
import { isSameList, Memo } from '../memo';
import { watchId } from './step';

interface Pair {
  ruleId: string;
  seriesId: string;
}

/**
 * All that is stored of one rule on one series, oldest first. Each list stays the same object until
 * one of its records changes, so what is derived from it can be kept in a `Memo`.
 */
export interface Ledger extends Pair {
  firings: readonly FiringRecord[];
  spells: readonly PhaseRecord[];
  notices: readonly NoticeRecord[];
}

/** By `watchId`. */
type Groups<Item> = Map<string, Item[]>;

const NONE: readonly never[] = [];

function grouper<Item>(
  order: (a: Item, b: Item) => number,
): (store: Store, items: Item[], pairOf: (item: Item) => Pair | undefined) => Groups<Item> {
  const memo = new Memo<Groups<Item>>();
  return (store, items, pairOf) =>
    memo.of(store, items, (previous) => {
      const groups: Groups<Item> = new Map();
      for (const item of items) {
        const pair = pairOf(item);
        if (!pair) continue;
        const key = watchId(pair.ruleId, pair.seriesId);
        if (!groups.get(key)?.push(item)) groups.set(key, [item]);
      }
      for (const [key, group] of groups) {
        const before = previous?.get(key);
        group.sort(order);
        if (before && isSameList(before, group)) groups.set(key, before);
      }
      return groups;
    });
}

const byStart = (a: { from: number }, b: { from: number }): number => a.from - b.from;
const groupFirings = grouper<FiringRecord>(byStart);
const groupSpells = grouper<PhaseRecord>(byStart);
const groupNotices = grouper<NoticeRecord>(bySendingOrder);

export function emptyLedger({ ruleId, seriesId }: Pair): Ledger {
  return { ruleId, seriesId, firings: NONE, spells: NONE, notices: NONE };
}

/** One for each rule and series with a firing or a spell. */
export function ledgersOf(store: Store): Ledger[] {
  const firings = groupFirings(store, store.all('firings'), (firing) => firing);
  const spells = groupSpells(store, store.all('spells'), (spell) => spell);
  const notices = groupNotices(store, store.all('notices'), ({ firingId }) =>
    store.get('firings', firingId),
  );
  return [...new Map<string, Pair[]>([...firings, ...spells])].map(([key, [first]]) => ({
    ruleId: first!.ruleId,
    seriesId: first!.seriesId,
    firings: firings.get(key) ?? NONE,
    spells: spells.get(key) ?? NONE,
    notices: notices.get(key) ?? NONE,
  }));
}
