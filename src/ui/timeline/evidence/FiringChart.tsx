import { Fragment, type ReactNode } from 'react';
import type { Range } from '../../../core/episodes/axis';
import { isScore } from '../../../core/episodes/fields';
import type { SeriesInfo } from '../../../workspace/series';
import type { Evidence, FiringDetails } from '../../../workspace/timeline';
import { AxisRow } from '../../charts/AxisRow';
import { DrawingKey, fitPanels, linesOf } from '../../charts/drawings';
import { geometryOf, marginsFor, toPixel } from '../../charts/geometry';
import { LinePanel } from '../../charts/LinePanel';
import { useWidth } from '../../charts/use-width';
import { Notice } from '../../kit/Notice';
import { useQuery } from '../../data/use-query';

const HEIGHT = { alone: 168, stacked: 104 };
const LEAST_EITHER_SIDE = 8;

/** In episodes: the firing, and half as much again on either side. */
export function rangeAround({ pendingFrom, from, to }: FiringDetails, length: number): Range {
  const [first, last] = [pendingFrom || from, to ?? length];
  const room = Math.max(LEAST_EITHER_SIDE, Math.ceil((last - first) / 2));
  const start = Math.max(1, first - room);
  return { from: start, to: Math.max(start + 1, Math.min(length, last + room)) };
}

export function FiringChart({
  evidence: { firing, panels },
  series,
  range,
}: {
  series: SeriesInfo;
  evidence: Evidence;
  range: Range;
}): ReactNode {
  const [ref, width] = useWidth();
  const viewport = { axis: 'episode' as const, range, bins: marginsFor(width).plotWidth };
  const { drawings, omission } = fitPanels(panels);
  const { data, error } = useQuery(
    width > 0 ? { seriesId: firing.seriesId, drawings, viewport } : undefined,
    (api, wanted) => api.replay.plot(wanted.seriesId, wanted.drawings, wanted.viewport),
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
          {data.panels.map((drawn, index) => {
            const { expression, scale, factor, quantity } = drawn.drawing;
            return (
              <Fragment key={expression}>
                <div className="legend" style={{ paddingLeft: geometry.left }}>
                  <DrawingKey drawn={drawn} series={series} />
                </div>
                <LinePanel
                  label={`${expression} around the firing`}
                  column={scale}
                  inPercent={quantity === 'share' && !isScore(scale)}
                  lines={linesOf(drawn)}
                  thresholds={panels[index]?.thresholds.map(({ value }) => value * factor)}
                  geometry={geometry}
                  height={drawings.length > 1 ? HEIGHT.stacked : HEIGHT.alone}
                />
              </Fragment>
            );
          })}
          <div className="chart-brush" style={{ left, width: right - left }} />
          <AxisRow geometry={geometry} />
        </div>
      )}
      <figcaption className="muted small">
        The firing is shaded
        {panels.some(({ thresholds }) => thresholds[0]) &&
          ', and a straight dashed line is a threshold'}
        . {omission}
      </figcaption>
    </figure>
  );
}
