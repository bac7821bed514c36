import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import type { Frame, Stretch } from '../../core/rules/engine/replay';
import { seriesNamedBy, type CompiledRule } from '../../core/rules/rule';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';

/**
 * Finds the series that a rule's expressions name. Where several share a name, the one in the
 * dataset of `own` is taken, or else the newest.
 */
export function namedSeries(store: Store, rule: CompiledRule, own: SeriesRecord): SeriesRecord[] {
  const closeness = ({ datasetId }: SeriesRecord): number =>
    datasetId === own.datasetId
      ? Number.MAX_VALUE
      : (store.get('datasets', datasetId)?.createdAt ?? 0);
  return seriesNamedBy(rule).flatMap((name) =>
    store
      .all('series')
      .filter((series) => series.name.normalize() === name)
      .sort((a, b) => closeness(b) - closeness(a))
      .slice(0, 1),
  );
}

export async function loadFrame(
  { store, cache }: Workspace,
  rule: CompiledRule,
  seriesId: string,
): Promise<Frame> {
  const stretchOf = async (id: string): Promise<Stretch> => {
    const episodes = await cache.load(id);
    return { episodes, offset: 0, firstTime: valueAt(episodes, TIME, 0) };
  };
  const others = new Map<string, Stretch>();
  for (const { id, name } of namedSeries(store, rule, requireSeries(store, seriesId))) {
    others.set(name.normalize(), await stretchOf(id));
  }
  return { ...(await stretchOf(seriesId)), others };
}
