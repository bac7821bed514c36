import type { TimelineOutline, TimelineSelection } from '../../workspace/timeline';
import { covers, fit, toWholeSeconds } from '../charts/zoom';
import { NO_RANGE, type Zoom } from '../episodes/use-zoom';
import { setParams, type Address } from '../shell/address';

// A shorter unwatched start costs little room, and is not worth hiding.
const LEAST_HIDDEN = 0.25;
const LEAD_IN = 0.05;

/** Opens on the range that was watched, unless the address names a range. */
export function watchedZoom(
  zoom: Zoom,
  { watches }: TimelineOutline,
  { ruleId, seriesId }: TimelineSelection,
  params: Address['params'],
): Zoom {
  const { axis, extent } = zoom;
  const start = watches
    .filter((one) => one.ruleId === (ruleId ?? one.ruleId))
    .filter((one) => one.seriesId === (seriesId ?? one.seriesId))
    .reduce((earliest, one) => Math.min(earliest, one[axis]), Infinity);
  const from = start - (extent.to - start) * LEAD_IN;
  const hidden = (from - extent.from) / (extent.to - extent.from);
  if (!(hidden >= LEAST_HIDDEN && hidden < 1)) return zoom;

  const isNamed = params.from !== undefined || zoom.quick !== undefined;
  const opening = { from, to: extent.to };
  const chosen = isNamed
    ? zoom.chosen
    : fit(axis === 'time' ? toWholeSeconds(opening) : opening, extent);
  // No range would mean the watched one again, and fixed ends would not follow new episodes.
  const showAll = (passing?: boolean): void =>
    setParams({ axis, ...NO_RANGE, from: 'start' }, passing ? 'replace' : 'push');
  return {
    ...zoom,
    chosen,
    range: isNamed ? zoom.range : (chosen ?? extent),
    setRange: (range, passing) =>
      range && fit(range, extent) ? zoom.setRange(range, passing) : showAll(passing),
    setExactRange: (range) => (covers(range, extent) ? showAll() : zoom.setExactRange(range)),
  };
}
