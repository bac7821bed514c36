import { Fragment, useMemo, useState, type ReactNode } from 'react';
import type { Spot } from '../../core/episodes/axis';
import { isScore } from '../../core/episodes/fields';
import { columnLabel } from '../../core/episodes/shares';
import { formatCount } from '../../core/text';
import type { SeriesInfo } from '../../workspace/series';
import { ChartFrame } from '../charts/ChartFrame';
import type { Geometry } from '../charts/geometry';
import { LineKey } from '../charts/LineKey';
import { LinePanel } from '../charts/LinePanel';
import type { Stroke } from '../charts/Lines';
import { Tooltip } from '../charts/Tooltip';
import { formatDuration, formatValue } from '../kit/format';
import { formatTime } from '../kit/time';
import { useQuery } from '../data/use-query';
import { ChartCard } from './ChartCard';
import { allInPercent, measureLabel } from './measures';
import { shortNames } from './short-names';
import { useChart } from './use-chart';
import type { Zoom } from './use-zoom';

// The marks are outlines, so that series with the same value all show.
export const OVERLAY_STROKES: Stroke[] = [
  { colour: 'var(--line-3)', mark: 'm-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0' },
  { colour: 'var(--line-4)', dash: '5 2', mark: 'm-3-3l6 6m0-6l-6 6' },
  { colour: 'var(--line-2)', dash: '1.5 2', mark: 'm0-4l4 7h-8z' },
  { colour: 'var(--line-1)', dash: '8 2 2 2', mark: 'm-3-3h6v6h-6z' },
  { colour: 'var(--line-5)', dash: '3 3', mark: 'm-4 0h8m-4-4v8' },
  { colour: 'var(--line-6)', dash: '10 3', mark: 'm0-4l4 4l-4 4l-4-4z' },
].map((stroke) => ({ ...stroke, width: 1.5 }));

// With more panels than this, the tooltip tells only of the one under the pointer.
const PANELS_A_TOOLTIP = 3;

interface HoverProps {
  series: SeriesInfo[];
  names: string[];
  columns: string[];
  spot: Spot;
  geometry: Geometry;
}

function Hover({ series, names, columns, spot, geometry }: HoverProps): ReactNode {
  const { axis } = geometry;
  const { data } = useQuery(
    { seriesIds: series.map(({ id }) => id), columns, axis, ...spot },
    (api, request) => api.episodes.across(request),
  );
  if (!data) return null;
  const valueOf = (id: string, column: string): ReactNode => {
    const reading = data.readings.find((one) => one.seriesId === id && one.column === column);
    if (!reading) return <span className="muted">no value</span>;
    const { x, episode, values } = reading;
    const isElsewhere = axis === 'time' && x !== data.x;
    return (
      <>
        {formatValue(column, values[column], series.find((one) => one.id === id)?.columns)}{' '}
        <span className="muted">
          #{formatCount(episode)}
          {isElsewhere &&
            `, ${formatDuration(Math.abs(x - data.x))} ${x < data.x ? 'earlier' : 'later'}`}
        </span>
      </>
    );
  };
  return (
    <Tooltip geometry={geometry} x={data.x}>
      <div className="episode-values">
        {axis === 'time' && <p className="muted figure">{formatTime(data.x, 'exact')}</p>}
        {columns.map((column) => (
          <Fragment key={column}>
            <strong className="truncate">{columnLabel(column)}</strong>
            <dl>
              {series.map(
                ({ id, columns: own }, index) =>
                  (columns.length === 1 || own.includes(column)) && (
                    <div key={id}>
                      <dt className="truncate">
                        <LineKey stroke={OVERLAY_STROKES[index]!}>
                          <span className="truncate">{names[index]}</span>
                        </LineKey>
                      </dt>
                      <dd className="figure">{valueOf(id, column)}</dd>
                    </div>
                  ),
              )}
            </dl>
          </Fragment>
        ))}
      </div>
    </Tooltip>
  );
}

interface Props {
  series: SeriesInfo[];
  /** Each has a panel of its own, since their units may differ. */
  columns: string[];
  zoom: Zoom;
  /** Whether the episodes are of different prompts, which no line should join. */
  apart?: boolean;
}

export function OverlayChart({ series, columns, zoom, apart }: Props): ReactNode {
  const [plotRef, chart] = useChart(
    { seriesIds: series.map(({ id }) => id), columns, marks: false },
    zoom,
  );
  const { drawn } = chart;
  const panels = useMemo(
    () =>
      [...(drawn?.series[0]?.lines.keys() ?? [])].map((column) => ({
        column,
        lines: drawn!.series.map(({ id, lines }, index) => ({
          id,
          points: [],
          ...lines.get(column),
          ...OVERLAY_STROKES[index]!,
          apart,
        })),
      })),
    [drawn, apart],
  );
  const names = shortNames(series.map(({ name }) => name));
  const [pointedAt, setPointedAt] = useState<string>();
  const told =
    columns.length > PANELS_A_TOOLTIP
      ? [columns.find((column) => column === pointedAt) ?? columns[0]!]
      : columns;
  return (
    <ChartCard
      zoom={zoom}
      chart={chart}
      plotRef={plotRef}
      legend={series.map(({ id, name }, index) => (
        <LineKey key={id} stroke={OVERLAY_STROKES[index]!}>
          <span className="truncate" title={name}>
            {names[index]}
          </span>
        </LineKey>
      ))}
    >
      {drawn && (
        <ChartFrame
          geometry={drawn.geometry}
          onRange={zoom.setRange}
          renderHover={(spot) => (
            <Hover {...{ series, names, spot }} columns={told} geometry={drawn.geometry} />
          )}
        >
          {panels.map(({ column, lines }, index) => (
            <div key={column} onPointerEnter={() => setPointedAt(column)}>
              <p className="panel-title truncate" style={{ paddingLeft: drawn.geometry.left }}>
                {measureLabel(column, series)}
              </p>
              <LinePanel
                label={`${columnLabel(column)} of the ${index === 0 ? 'chosen' : 'same'} series`}
                column={column}
                inPercent={allInPercent(column, series)}
                lines={lines}
                geometry={drawn.geometry}
                height={panels.length === 1 || isScore(column) ? 280 : 140}
              />
            </div>
          ))}
        </ChartFrame>
      )}
    </ChartCard>
  );
}
