/**
 * Keeps what is stored by episode number on its episodes, in the transaction that renumbers them.
 * Runs and baselines need nothing, because only an imported series can be merged into.
 */
import { positionOf } from '../../core/episodes/axis';
import { isTimed } from '../../core/episodes/columns';
import { movedEpisode, movedRange, type Renumbering } from '../../core/episodes/renumbering';
import type { Incident } from '../../core/rules/tuning/incident';
import type { Draft } from '../../io/storage/draft';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';

/** An incident whose episodes are all gone is kept by their times. Without times it goes too. */
export async function moveIncidents(
  { store, cache }: Workspace,
  draft: Draft,
  id: string,
  numbers: Renumbering,
): Promise<void> {
  const record = store.get('incidents', id);
  if (!record) return;
  const byTime = async (incident: Incident): Promise<Incident[]> => {
    const episodes = await cache.load(id);
    if (!isTimed(episodes)) return [];
    const timeOf = (episode: number): number =>
      positionOf(episodes, 'time')(Math.min(Math.max(episode, 1), episodes.length) - 1);
    return [{ ...incident, axis: 'time', from: timeOf(incident.from), to: timeOf(incident.to) }];
  };
  const incidents: Incident[] = [];
  for (const incident of record.incidents) {
    const range = incident.axis === 'time' ? incident : movedRange(numbers, incident);
    incidents.push(...(range ? [{ ...incident, ...range }] : await byTime(incident)));
  }
  if (incidents.length === 0) draft.remove('incidents', id);
  else draft.put('incidents', { id, incidents });
}

/** Moves what the rules raised while the series was watched, and what people said about that. */
export async function moveHistory(
  store: Store,
  draft: Draft,
  seriesId: string,
  numbers: Renumbering,
): Promise<void> {
  const moved = <Item extends object>(item: Item, ...fields: (keyof Item)[]): Item => {
    const entries = fields.flatMap((field) => {
      const episode = item[field];
      return typeof episode === 'number' ? [[field, movedEpisode(numbers, episode)] as const] : [];
    });
    return { ...item, ...Object.fromEntries(entries) };
  };
  const own = { under: [seriesId] };
  for (const firing of await store.history.find('firings', 'series', own)) {
    draft.put('firings', {
      ...moved(firing, 'from', 'to', 'began', 'pendingFrom', 'criticalFrom'),
      ...(firing.peak && { peak: moved(firing.peak, 'episode') }),
    });
  }
  for (const phase of await store.history.find('spells', 'series', own))
    draft.put('spells', moved(phase, 'from', 'to'));
  for (const record of await store.history.find('notices', 'series', own))
    draft.put('notices', { ...record, notice: moved(record.notice, 'episode') });
  for (const mark of store.all('marks'))
    if (mark.seriesId === seriesId) draft.put('marks', moved(mark, 'through'));
}
