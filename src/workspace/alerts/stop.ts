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
  const firing = store.history.getCurrent(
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
    const phase = store.history.getCurrent('spells', id ?? '');
    if (phase) draft.put('spells', { ...phase, ...end });
  }
  draft.remove('watches', watch.id);
}
