import { STATE } from '../../core/rules/engine/replay';
import { isSnoozed } from '../../core/rules/rule';
import type { PhaseRecord, WatchRecord } from '../../io/storage/records/firings';
import { firingId, type RuleStep } from './step';

const KINDS = ['pending', 'blind', 'snoozed'] as const;

/** Opens and closes the phases in which a rule was pending, blind or snoozed. Returns the open ones. */
export function storePhases({
  store,
  draft,
  series,
  record,
  rule,
  replay,
  watch,
  first,
  timeOf,
}: RuleStep): WatchRecord['spells'] {
  const holds: Record<PhaseRecord['kind'], (state: number, episode: number) => boolean> = {
    pending: (state) => (state & ~STATE.blind) === STATE.pending,
    blind: (state) => (state & STATE.blind) !== 0,
    snoozed: (_, episode) => isSnoozed(rule, timeOf(episode)),
  };
  const still: WatchRecord['spells'] = {};
  for (const kind of KINDS) {
    let open = store.history.getCurrent('spells', watch?.spells[kind] ?? '');
    for (const [index, state] of replay.states.entries()) {
      const episode = first + index;
      if (holds[kind](state, episode) === (open !== undefined)) continue;
      if (open) {
        draft.put('spells', { ...open, to: episode, toTime: timeOf(episode) });
        open = undefined;
      } else {
        const id = `${firingId(record.id, series.id, episode)}.${kind}`;
        open = {
          id,
          kind,
          ruleId: record.id,
          seriesId: series.id,
          from: episode,
          fromTime: timeOf(episode),
        };
        draft.put('spells', open);
      }
    }
    still[kind] = open?.id;
  }
  return still;
}
