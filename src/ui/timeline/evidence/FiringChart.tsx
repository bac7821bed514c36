import type { ReactNode } from 'react';
import type { Range } from '../../../core/episodes/axis';
import type { Evidence, FiringDetails } from '../../../workspace/timeline';
import { AxisRow } from '../../charts/AxisRow';
import { geometryOf, marginsFor, toPixel } from '../../charts/geometry';
import { LinePanel } from '../../charts/LinePanel';
import { useWidth } from '../../charts/use-width';
import { Notice } from '../../kit/Notice';
import { useQuery } from '../../data/use-query';

const HEIGHT = 168;
const LEAST_EITHER_SIDE = 8;

/** In episodes: the firing, and half as much again on either side. */
export function rangeAround({ pendingFrom, from, to }: FiringDetails, length: number): Range {
  const [first, last] = [pendingFrom || from, to ?? length];
  const room = Math.max(LEAST_EITHER_SIDE, Math.ceil((last - first) / 2));
  const start = Math.max(1, first - room);
  return { from: start, to: Math.max(start + 1, Math.min(length, last + room)) };
}

export function FiringChart({
  evidence: { firing, plot },
  range,
}: {
  evidence: Evidence;
  range: Range;
}): ReactNode {
  const [ref, width] = useWidth();
  const viewport = { axis: 'episode' as const, range, bins: marginsFor(width).plotWidth };
  const { data, error } = useQuery(
    width > 0 ? { seriesId: firing.seriesId, plot, viewport } : undefined,
    (api, wanted) => api.replay.plot(wanted.seriesId, wanted.plot, wanted.viewport),
  );
  const geometry = geometryOf(width, 'episode', range);
  const [left, right] = [
    toPixel(geometry, firing.from),
    toPixel(geometry, Math.min(range.to, firing.to ?? Infinity)),
  ];
  return (
    <figure ref={ref} className="firing-chart">
      {error && <Notice tone="critical">{error}</Notice>}
      {data && (
        <div className="chart-frame">
          <LinePanel
            label={`${plot.expression} around the firing`}
            column={plot.scale}
            lines={[{ id: 'subject', points: data.points, colour: 'var(--line-1)' }]}
            thresholds={plot.bound && [plot.bound.threshold * plot.factor]}
            geometry={geometry}
            height={HEIGHT}
          />
          <div className="chart-brush" style={{ left, width: right - left }} />
          <AxisRow geometry={geometry} />
        </div>
      )}
      <figcaption className="muted small">
        <code>{plot.expression}</code>, with the firing shaded
        {plot.bound && ' and the threshold dashed'}.
      </figcaption>
    </figure>
  );
}
