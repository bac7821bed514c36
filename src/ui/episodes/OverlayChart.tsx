import { useMemo, type ReactNode } from 'react';
import { columnLabel } from '../../core/episodes/fields';
import { formatCount } from '../../core/text';
import type { SeriesInfo } from '../../workspace/series';
import { ChartFrame, type Spot } from '../charts/ChartFrame';
import type { Geometry } from '../charts/geometry';
import { LineKey } from '../charts/LineKey';
import { LinePanel } from '../charts/LinePanel';
import type { Stroke } from '../charts/Lines';
import { Tooltip } from '../charts/Tooltip';
import { formatValue } from '../kit/format';
import { formatTime } from '../kit/time';
import { useQuery } from '../data/use-query';
import { ChartCard } from './ChartCard';
import { useChart } from './use-chart';
import type { Zoom } from './use-zoom';

export const OVERLAY_STROKES: Stroke[] = [undefined, '5 2', '1.5 2', '8 2 2 2', '3 3', '10 3'].map(
  (dash, index) => ({
    colour: `var(--line-${[1, 3, 4, 2, 5, 6][index]})`,
    width: 1.5,
    dash,
  }),
);

interface HoverProps {
  series: SeriesInfo[];
  column: string;
  spot: Spot;
  geometry: Geometry;
}

function Hover({ series, column, spot, geometry }: HoverProps): ReactNode {
  const { data } = useQuery({ column, axis: geometry.axis, ...spot }, (api, request) =>
    Promise.all(series.map(({ id }) => api.episodes.near({ ...request, seriesId: id }))),
  );
  if (!data) return null;
  return (
    <Tooltip geometry={geometry} x={spot.x}>
      <div className="episode-values">
        {geometry.axis === 'time' && <p className="muted figure">{formatTime(spot.x)}</p>}
        <dl>
          {data.map(({ episode, values }, index) => (
            <div key={index}>
              <dt className="truncate">
                <LineKey stroke={OVERLAY_STROKES[index]!}>{series[index]?.name}</LineKey>
              </dt>
              <dd className="figure">
                {formatValue(column, values[column], Object.keys(values))}{' '}
                <span className="muted">#{formatCount(episode)}</span>
              </dd>
            </div>
          ))}
        </dl>
      </div>
    </Tooltip>
  );
}

interface Props {
  series: SeriesInfo[];
  column: string;
  zoom: Zoom;
  /** Whether the episodes are of different prompts, which no line should join. */
  apart?: boolean;
}

export function OverlayChart({ series, column, zoom, apart }: Props): ReactNode {
  const [plotRef, chart] = useChart(
    { seriesIds: series.map(({ id }) => id), columns: [column], marks: false },
    zoom,
  );
  const { drawn } = chart;
  const lines = useMemo(
    () =>
      drawn?.series.map(({ id, lines }, index) => ({
        id,
        points: [],
        ...lines.get(column),
        ...OVERLAY_STROKES[index]!,
        apart,
      })) ?? [],
    [drawn, column, apart],
  );
  return (
    <ChartCard
      zoom={zoom}
      chart={chart}
      plotRef={plotRef}
      legend={series.map(({ id, name }, index) => (
        <LineKey key={id} stroke={OVERLAY_STROKES[index]!}>
          <span className="truncate">{name}</span>
        </LineKey>
      ))}
    >
      {drawn && (
        <ChartFrame
          geometry={drawn.geometry}
          onRange={zoom.setRange}
          renderHover={(spot) => (
            <Hover series={series} column={column} spot={spot} geometry={drawn.geometry} />
          )}
        >
          <LinePanel
            label={`${columnLabel(column)} of the chosen series`}
            column={column}
            lines={lines}
            geometry={drawn.geometry}
            height={280}
          />
        </ChartFrame>
      )}
    </ChartCard>
  );
}
