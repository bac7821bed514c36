import type { Draft } from '../../io/storage/draft';
import type { WatchRecord } from '../../io/storage/records/firings';
import type { Store } from '../../io/storage/store';
import { firingId } from './step';

/** Ends whatever is open. Nothing has recovered, so nobody is told that it has. */
export function stopWatch(
  store: Store,
  draft: Draft,
  watch: WatchRecord,
  toTime: number = watch.state.lastTime ?? watch.fromTime,
): void {
  const end = { to: watch.state.seen + 1, toTime };
  const firing = store.get(
    'firings',
    firingId(watch.ruleId, watch.seriesId, watch.state.firingFrom),
  );
  if (firing)
    draft.put('firings', {
      ...firing,
      ...end,
      toTime: Math.max(toTime, firing.fromTime),
      stopped: true,
    });
  for (const id of Object.values(watch.spells)) {
    const spell = store.get('spells', id ?? '');
    if (spell) draft.put('spells', { ...spell, ...end });
  }
  draft.remove('watches', watch.id);
}
