import type { DatasetInfo, SeriesInfo } from '../../workspace/series';
import { useWorkspace } from './workspace';

type Change = NonNullable<SeriesInfo['change']>;

// Each cell of a grid asks, so a catalogue is searched once.
const changesIn = new WeakMap<DatasetInfo[], Map<string, Change | undefined>>();

/** Returns a series' standing change. With `episode`, it does so only if that episode is part of it. */
export function useChange(seriesId: string = '', episode: number = Infinity): Change | undefined {
  const change = useWorkspace(({ datasets }) => {
    if (!changesIn.has(datasets)) {
      const all = datasets.flatMap(({ series }) => series);
      changesIn.set(datasets, new Map(all.map((series) => [series.id, series.change])));
    }
    return changesIn.get(datasets)!.get(seriesId);
  });
  return change && change.since <= episode ? change : undefined;
}
