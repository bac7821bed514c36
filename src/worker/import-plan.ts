import { spanOf } from '../core/episodes/axis';
import {
  concatenate,
  latestValue,
  sortByTime,
  valueAt,
  viewOf,
  type Episodes,
} from '../core/episodes/columns';
import { TIME } from '../core/episodes/fields';
import { carryAfter, continueFrom } from '../core/episodes/from-scores';
import type { ReadSeries } from '../core/formats/types';
import type { SeriesRecord } from '../io/storage/records/series';
import type { SeriesWrite } from './series-writing';

/** Stored values never change. What Waver computed for the added ones goes on from those before. */
export function planAppend(
  series: SeriesRecord,
  stored: Episodes,
  added: ReadSeries,
  emaWeight?: number,
): SeriesWrite {
  const labelled = { ...series, computed: [...new Set([...series.computed, ...added.computed])] };
  const from = valueAt(added.episodes, TIME, 0) ?? Infinity;
  const overlaps = from < (latestValue(stored, TIME) ?? -Infinity);
  const before =
    overlaps && series.times
      ? viewOf(stored, spanOf(stored, 'time', { from: -Infinity, to: from }))
      : stored;
  const episodes = added.computed.includes('ci_ema_out')
    ? continueFrom(carryAfter(before), added.episodes, emaWeight)
    : added.episodes;
  return overlaps
    ? { series: labelled, episodes: sortByTime(concatenate([stored, episodes])), replace: true }
    : { series: labelled, episodes };
}
