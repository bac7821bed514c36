import { compileRule, isSnoozedNow } from '../../core/rules/rule';
import type { FiringRecord } from '../../io/storage/records/firings';
import type { NoticeRecord } from '../../io/storage/records/notices';
import { savedRules } from '../rules';
import type { Workspace } from '../workspace';
import { putNotice } from './addressing';

export interface Snoozes {
  /** Whether the rule of a firing is snoozed on its series at present. */
  holds: (firing: Pick<NoticeRecord, 'firingId' | 'seriesId'>) => boolean;
  /** The time at which the next snooze ends. */
  nextEnd: number;
}

export function readSnoozes({ store, now }: Workspace): Snoozes {
  const time = now();
  const snoozed = savedRules(store)
    .filter(({ rule }) => rule.snoozedUntil !== undefined)
    .map(({ id, rule }) => ({ id, rule: compileRule(rule) }))
    .filter(({ rule }) => rule.snoozedUntil! > time);
  return {
    holds: ({ firingId, seriesId }) =>
      snoozed.some(
        ({ id, rule }) =>
          firingId.startsWith(`${id}.`) &&
          isSnoozedNow(rule, store.get('series', seriesId) ?? {}, time),
      ),
    nextEnd: Math.min(...snoozed.map(({ rule }) => rule.snoozedUntil!)),
  };
}

function findAwake(workspace: Workspace): FiringRecord[] {
  const { holds } = readSnoozes(workspace);
  return workspace.store.history
    .current('firings')
    .filter(({ id, seriesId, withheld }) => withheld && !holds({ firingId: id, seriesId }));
}

/** Queues what a snooze held back of each firing that has outlasted it. */
export async function announceAfterSnoozes(workspace: Workspace): Promise<void> {
  const { store, now } = workspace;
  if (findAwake(workspace).length === 0) return;
  await store.transact(async (draft) => {
    const releasedAt = now();
    for (const firing of findAwake(workspace)) {
      const record = await store.history.get('notices', firing.withheld!);
      const series = store.get('series', firing.seriesId);
      const saved = savedRules(store).find(({ id }) => id === firing.ruleId);
      // A restore sends nothing, so a notice from a backup waits for the series' next episode.
      if (record?.order[0] === 0) continue;
      draft.put('firings', { ...firing, withheld: undefined });
      if (record && series && saved)
        putNotice({ store, draft, series, now: releasedAt }, saved.rule, { ...record, releasedAt });
    }
  });
}
