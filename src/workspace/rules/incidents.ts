import { positionOf } from '../../core/episodes/axis';
import { isTimed, type Episodes } from '../../core/episodes/columns';
import { overlapWith, type Incident, type IncidentPeriod } from '../../core/rules/tuning/incident';
import { formatCount } from '../../core/text';
import { newId } from '../../io/storage/ids';
import type { Store } from '../../io/storage/store';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';

const MOST_INCIDENTS = 1000;

export interface Addition {
  added: number;
  /** How many of the given incidents the series had already. */
  known: number;
  /** Where the file gives each incident that was left out for lying outside the series. */
  outside: string[];
}

export function incidentsOf(store: Store, seriesId: string): Incident[] {
  return store.get('incidents', seriesId)?.incidents ?? [];
}

function extentOf(episodes: Episodes, timeZone: string): string {
  const numbers = `episodes 1 to ${formatCount(episodes.length)}`;
  if (!isTimed(episodes) || episodes.length === 0) return `has no times, only ${numbers}`;
  const [first, last] = [0, episodes.length - 1]
    .map(positionOf(episodes, 'time'))
    // Swedish writes a time as ISO 8601 does.
    .map((time) => new Date(time).toLocaleString('sv', { timeZone }));
  return `runs from ${first} to ${last} ${timeZone} (${numbers})`;
}

export async function addIncidents(
  { store, cache }: Workspace,
  seriesId: string,
  periods: readonly (IncidentPeriod & { place?: string })[],
  zone = 'UTC',
): Promise<Addition> {
  const episodes = await cache.load(seriesId);
  const overlaps = overlapWith(episodes);
  const inside = periods.filter(overlaps);
  if (inside.length === 0) {
    const subject = periods.length === 1 ? 'This incident lies' : 'All of these incidents lie';
    throw new Error(`${subject} outside the series, which ${extentOf(episodes, zone)}.`);
  }
  const outside = periods.filter((one) => !overlaps(one)).flatMap(({ place }) => place ?? []);

  const added = await storeIncidents(store, seriesId, inside);
  return { added, known: inside.length - added, outside };
}

/** Returns how many of the periods were new to the series. */
export function storeIncidents(
  store: Store,
  seriesId: string,
  periods: readonly IncidentPeriod[],
): Promise<number> {
  return store.transact((draft) => {
    requireSeries(store, seriesId);
    const keyOf = ({ axis, from, to }: IncidentPeriod): string => `${axis} ${from} ${to}`;
    const before = incidentsOf(store, seriesId);
    const all = new Map(before.map((incident) => [keyOf(incident), incident]));
    for (const { axis, from, to } of periods) {
      const incident = { id: newId(), axis, from, to };
      if (!all.has(keyOf(incident))) all.set(keyOf(incident), incident);
    }
    if (all.size > MOST_INCIDENTS) {
      throw new Error(`A series can have ${formatCount(MOST_INCIDENTS)} incidents. Keep fewer.`);
    }
    draft.put('incidents', { id: seriesId, incidents: [...all.values()] });
    return all.size - before.length;
  });
}

export function removeIncidents(store: Store, seriesId: string, ids: string[]): Promise<void> {
  return store.transact((draft) => {
    const incidents = incidentsOf(store, seriesId).filter(({ id }) => !ids.includes(id));
    if (incidents.length === 0) draft.remove('incidents', seriesId);
    else draft.put('incidents', { id: seriesId, incidents });
  });
}
