import {
  concatenate,
  latestValue,
  sortByTime,
  valueAt,
  type Episodes,
} from '../core/episodes/columns';
import { TIME } from '../core/episodes/fields';
import { deriveMissing } from '../core/episodes/from-scores';
import type { ReadSeries } from '../core/formats/types';
import type { SeriesRecord } from '../io/storage/records/series';
import type { SeriesWrite } from './series-writing';

/** An EMA that Waver computed goes on from the series' own, rather than starting afresh. */
function continueEma(stored: Episodes, added: ReadSeries, emaWeight?: number): Episodes {
  if (!added.computed.includes('ci_ema_out')) return added.episodes;
  const columns = new Map(added.episodes.columns);
  columns.delete('ci_ema_out');
  columns.delete('al_out');
  const bare = { length: added.episodes.length, columns };
  return deriveMissing(bare, emaWeight, latestValue(stored, 'ci_ema_out')).episodes;
}

export function planAppend(
  series: SeriesRecord,
  stored: Episodes,
  added: ReadSeries,
  emaWeight?: number,
): SeriesWrite {
  const labelled = { ...series, computed: [...new Set([...series.computed, ...added.computed])] };
  const episodes = continueEma(stored, added, emaWeight);
  const overlaps = series.times && (valueAt(episodes, TIME, 0) ?? Infinity) < series.times.last;
  return overlaps
    ? { series: labelled, episodes: sortByTime(concatenate([stored, episodes])), replace: true }
    : { series: labelled, episodes };
}
