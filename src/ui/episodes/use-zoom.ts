import { useRef } from 'react';
import type { Axis, Range } from '../../core/episodes/axis';
import type { SeriesInfo } from '../../workspace/series';
import { QUICK_RANGES, type QuickRange } from '../charts/quick-ranges';
import {
  clip,
  covers,
  fit,
  overlaps,
  rangeInAddress,
  toWholeSeconds,
  withWidth,
} from '../charts/zoom';
import { useTask, type TaskState } from '../data/use-task';
import { setParams, useAddress, type Params } from '../shell/address';

export interface Zoom {
  axis: Axis;
  canUseTime: boolean;
  extent: Range;
  /** What the user zoomed to; undefined while all is shown. */
  chosen: Range | undefined;
  /** What the chart draws. Unlike `chosen`, it is never a single point. */
  range: Range;
  /** The quick range in force, which follows the data as it grows. */
  quick: QuickRange | undefined;
  /** Takes the range of a gesture, which keeps its length and stops at the ends of the data. */
  setRange: (range: Range | undefined, passing?: boolean) => void;
  /** Takes a range whose ends must stay where they are. */
  setExactRange: (range: Range) => void;
  setQuick: (quick: QuickRange) => void;
  /** Shows the same episodes on another axis. */
  setAxis: (axis: Axis) => void;
  /** The worker's search for those episodes. */
  axisChange: TaskState;
}

/** The parameters that remove a range from the address. */
export const NO_RANGE = { from: undefined, to: undefined, last: undefined };

/** Returns where some series lie on each axis. The times are NaN if one of them has none. */
export function extentsOf(series: readonly SeriesInfo[]): Record<Axis, Range> {
  return {
    episode: { from: 1, to: Math.max(1, ...series.map(({ length }) => length)) },
    time: {
      from: Math.min(...series.map((one) => one.times?.first ?? NaN)),
      to: Math.max(...series.map((one) => one.times?.last ?? NaN)),
    },
  };
}

/** The axis and the visible range of some series, kept in the address. */
export function useZoom(series: readonly SeriesInfo[], preferred: Axis): Zoom {
  const { params } = useAddress();
  const extents = extentsOf(series);
  const canUseTime = extents.time.to > extents.time.from;
  const axis = canUseTime && (params.axis ?? preferred) === 'time' ? 'time' : 'episode';
  const extent = withWidth(extents[axis]);

  const quick = axis === 'time' ? QUICK_RANGES.find(({ id }) => id === params.last) : undefined;
  const isForAxis = (params.axis ?? axis) === axis;
  const named = isForAxis ? rangeInAddress(params.from, params.to) : undefined;
  const wanted = quick ? { from: extent.to - quick.length, to: extent.to } : named;
  const part = wanted && !covers(wanted, extents[axis]) ? wanted : undefined;
  // A range that misses the data stays as it is, since any other would show the wrong episodes.
  const chosen = part && overlaps(part, extent) ? clip(part, extent) : part;

  const show = (view: Params, passing?: boolean): void =>
    setParams({ axis, ...NO_RANGE, ...view }, passing ? 'replace' : 'push');

  const axisChange = useTask();
  // Converting a range back would not give the same ends, so the view that was left is kept.
  const lastChange = useRef<{ left: Params; reached: string }>(undefined);
  const ids = series.map(({ id }) => id);
  const nameOf = (on: Axis, range: Range): string => [on, range.from, range.to, ids].join();
  const setAxis = async (next: Axis): Promise<void> => {
    if (next === axis) return axisChange.cancel();
    // The timeline writes `from=start` for all of the data, which holds on either axis.
    if (!chosen) return show({ axis: next, from: named ? undefined : params.from });
    if (lastChange.current?.reached === nameOf(axis, chosen)) return show(lastChange.current.left);
    const found = await axisChange.run((api) => api.episodes.bounds(ids, axis, chosen));
    const range = found?.value[next];
    if (!range) return;
    const left = quick ? { axis, last: quick.id } : { axis, ...chosen };
    lastChange.current = { left, reached: nameOf(next, range) };
    show({ axis: next, ...range });
  };

  return {
    axis,
    canUseTime,
    extent,
    chosen,
    range: withWidth(chosen ?? extent),
    quick,
    setRange: (range, passing) =>
      show({ ...(range && fit(axis === 'time' ? toWholeSeconds(range) : range, extent)) }, passing),
    setExactRange: (range) => show(covers(range, extent) ? {} : { ...range }),
    setQuick: ({ id }) => show({ axis: 'time', last: id }),
    setAxis: (next) => void setAxis(next),
    axisChange,
  };
}
