import { useDeferredValue, useMemo, type RefCallback } from 'react';
import type { ChartData } from '../../workspace/series';
import { geometryOf, marginsFor, type Geometry } from '../charts/geometry';
import { useWidth } from '../charts/use-width';
import { useQuery } from '../data/use-query';
import { asChart } from './chart-first';
import type { Zoom } from './use-zoom';

export interface Chart {
  /** The geometry is that of the data, so the picture is never half old and half new. */
  drawn: { series: ChartData['series']; geometry: Geometry } | undefined;
  /** Whether some line is so crowded that its mean is drawn over it. */
  hasMeans: boolean;
  /** Where the chart will be, until its first data arrives. */
  awaited: Geometry | undefined;
  pending: boolean;
  error: string | undefined;
}

/** Give the ref to the element that the chart is to fill. */
export function useChart(
  wanted: { seriesIds: string[]; columns: string[]; marks: boolean },
  { axis, range }: Zoom,
): [RefCallback<HTMLElement>, Chart] {
  const [ref, width] = useWidth();
  const viewport = { axis, range, bins: marginsFor(width).plotWidth };
  const { data, pending, error } = useQuery(
    width > 0 ? { ...wanted, viewport } : undefined,
    (api, request) => asChart(api.episodes.chart(request)),
  );
  const drawn = useMemo(
    () =>
      data && {
        series: data.series,
        geometry: geometryOf(width, data.viewport.axis, data.viewport.range),
      },
    [data, width],
  );
  const hasMeans = Boolean(
    data?.series.some(({ lines }) => [...lines.values()].some(({ means }) => means.length > 0)),
  );
  // Deferred, so that the request leaves before anything is drawn.
  const isAwaited = useDeferredValue(!data && pending);
  const awaited = isAwaited ? geometryOf(width, axis, range) : undefined;
  return [ref, { drawn, awaited, hasMeans, pending, error }];
}
