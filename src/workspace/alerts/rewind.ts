/** Takes the live rules of a series back to where they stood before some episodes arrived. */
import type { Draft } from '../../io/storage/draft';
import type { LiveMark } from '../../io/storage/records/appends';
import type { FiringRecord, PhaseRecord } from '../../io/storage/records/firings';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';

/** Call this once `draft` holds what the rules made of the episodes that follow `series`. */
export function markLive(store: Store, draft: Draft, { id, length }: SeriesRecord): LiveMark {
  const own = <Item extends { seriesId: string }>(items: Item[]): Item[] =>
    items.filter(({ seriesId }) => seriesId === id);
  const isWatched = store.get('series', id)?.watchedFrom !== undefined;
  const written = <C extends keyof LiveMark['raised']>(collection: C) =>
    isWatched ? own(draft.written(collection)) : [];
  const idIfNew = (period: PhaseRecord | FiringRecord): string[] =>
    period.from > length ? [period.id] : [];
  return {
    watches: own(store.all('watches')),
    firings: own(store.history.current('firings')),
    spells: own(store.history.current('spells')),
    raised: {
      firings: written('firings').flatMap(idIfNew),
      spells: written('spells').flatMap(idIfNew),
      notices: written('notices').flatMap((one) => (one.notice.episode > length ? one.id : [])),
    },
  };
}

/** `series` is the manifest that is put back. A rule that was stopped meanwhile stays stopped. */
export async function rewindLive(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
  mark: LiveMark,
): Promise<void> {
  for (const collection of ['firings', 'spells', 'notices'] as const)
    for (const id of mark.raised[collection]) draft.remove(collection, id);
  for (const { id, seriesId } of store.all('watches'))
    if (seriesId === series.id) draft.remove('watches', id);
  const going = mark.watches.filter(({ id, from }) => store.get('watches', id)?.from === from);
  for (const watch of going) draft.put('watches', watch);

  const endOf = ({ ruleId, fromTime }: PhaseRecord | FiringRecord) =>
    going.some((watch) => watch.ruleId === ruleId)
      ? undefined
      : { to: series.length + 1, toTime: Math.max(fromTime, series.times?.last ?? fromTime) };
  for (const phase of mark.spells) draft.put('spells', { ...phase, ...endOf(phase) });
  for (const firing of mark.firings) {
    const end = endOf(firing);
    // A notice that a snooze held back may have gone out since, and must not go out again.
    const notice = await store.history.get('notices', firing.withheld ?? '');
    const isHeld = notice?.deliveries.some(({ state }) => state === 'suppressed');
    const withheld = isHeld ? firing.withheld : undefined;
    draft.put('firings', { ...firing, withheld, ...(end && { ...end, stopped: true }) });
  }
  // A mark that reached past the end would pass off the firings to come as seen.
  for (const one of store.all('marks')) {
    if (one.seriesId === series.id && one.through > series.length)
      draft.put('marks', { ...one, through: series.length });
  }
}
