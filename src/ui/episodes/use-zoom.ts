import type { Axis, Range } from '../../core/episodes/axis';
import type { SeriesInfo } from '../../workspace/series';
import { fit } from '../charts/zoom';
import { setParams, useAddress } from '../shell/address';

export interface Zoom {
  axis: Axis;
  canUseTime: boolean;
  extent: Range;
  /** What the user zoomed to; undefined while all is shown. */
  chosen: Range | undefined;
  range: Range;
  setRange: (range: Range | undefined, passing?: boolean) => void;
  setAxis: (axis: Axis) => void;
}

/** The axis and the visible range of some series, kept in the address. */
export function useZoom(series: readonly SeriesInfo[], preferred: Axis): Zoom {
  const { params } = useAddress();
  const times = {
    from: Math.min(...series.map((one) => one.times?.first ?? NaN)),
    to: Math.max(...series.map((one) => one.times?.last ?? NaN)),
  };
  const canUseTime = times.to > times.from;
  const axis = canUseTime && (params.axis ?? preferred) === 'time' ? 'time' : 'episode';
  const longest = Math.max(1, ...series.map(({ length }) => length));
  const episodes = longest > 1 ? { from: 1, to: longest } : { from: 0.5, to: 1.5 };
  const extent = axis === 'time' ? times : episodes;

  const wanted = { from: Number(params.from), to: Number(params.to) };
  const isForAxis = (params.axis ?? axis) === axis;
  const chosen = isForAxis && wanted.to > wanted.from ? fit(wanted, extent) : undefined;
  return {
    axis,
    canUseTime,
    extent,
    chosen,
    range: chosen ?? extent,
    setRange: (range, passing) => {
      const { from, to } = (range && fit(range, extent)) ?? {};
      setParams({ axis, from, to }, passing ? 'replace' : 'push');
    },
    setAxis: (next) => setParams({ axis: next, from: undefined, to: undefined }),
  };
}
