import type { ReactNode } from 'react';
import { laneKey } from '../../core/timeline/lane';
import type { SeriesInfo } from '../../workspace/series';
import type { TimelineOutline } from '../../workspace/timeline';
import { StateKey } from '../charts/StateLane';
import { useWidth } from '../charts/use-width';
import { NounContext, nounOf } from '../data/episode-noun';
import { ChartCard } from '../episodes/ChartCard';
import { useZoom } from '../episodes/use-zoom';
import { Pager } from '../kit/Pager';
import { useStateFor } from '../kit/use-state-for';
import { useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useWorkspace } from '../data/workspace';
import { Filters } from './Filters';
import { FiringList } from './FiringList';
import { laneMargins, Lanes } from './Lanes';
import { selectionOf } from './timeline-address';
import { watchedZoom } from './watched-zoom';

const LANES_A_PAGE = 12;
const FIRINGS_A_PAGE = 10;
const LEGEND = ['pending', 'firing', 'critical', 'blind', 'snoozed', 'unwatched'] as const;

/** The axis runs on to the end of a gap, so that a monitor which has stopped is seen. */
function lengthened(series: SeriesInfo, until = -Infinity): SeriesInfo {
  const { times } = series;
  return { ...series, times: times && { ...times, last: Math.max(times.last, until) } };
}

export function LanesCard({ outline }: { outline: TimelineOutline }): ReactNode {
  const datasets = useWorkspace((state) => state.datasets);
  const { params } = useAddress();
  const selection = selectionOf(params, outline);
  const ids = new Set(selection.seriesId ? [selection.seriesId] : outline.seriesIds);
  const series = datasets.flatMap((dataset) => dataset.series).filter(({ id }) => ids.has(id));
  const asked = useZoom(
    series.map((one) => lengthened(one, outline.until)),
    'time',
  );
  const zoom = watchedZoom(asked, outline, selection, params);
  const [ref, width] = useWidth();
  const [laneOffset, setLaneOffset] = useStateFor<number>(selection, 0);
  const [firingOffset, setFiringOffset] = useStateFor<number>(
    [selection, zoom.axis, asked.chosen],
    0,
  );
  // Lanes do not move under the pointer.
  const [held, hold] = useStateFor<string[]>([selection, laneOffset], []);

  const viewport = { axis: zoom.axis, range: zoom.range, bins: laneMargins(width).plotWidth };
  const pages = {
    lanes: { offset: laneOffset, size: LANES_A_PAGE },
    firings: { offset: firingOffset, size: FIRINGS_A_PAGE },
  };
  const { data, pending, error } = useQuery(
    width > 0 ? { selection, viewport, pages, held } : undefined,
    (api, wanted) =>
      api.timeline.view(wanted.selection, wanted.viewport, wanted.pages, wanted.held),
  );
  return (
    <div className="stack timeline-lanes">
      <div className="timeline-heading">
        <h2>Lanes and firings</h2>
        <p className="muted">
          The filters narrow what is below, not the list above.
          {zoom.chosen &&
            !asked.chosen &&
            ' The lanes start where watching began: zoom out for the time before.'}
        </p>
      </div>
      <Filters outline={outline} selection={selection} />
      <NounContext value={nounOf(datasets, [...ids])}>
        <ChartCard
          zoom={zoom}
          chart={{ drawn: data, pending, error }}
          plotRef={ref}
          hint="Click a firing for its evidence. Drag to zoom, Shift-drag to pan."
          legend={LEGEND.map((kind) => (
            <StateKey key={kind} kind={kind} />
          ))}
          footer={
            data && (
              <Pager
                {...pages.lanes}
                offset={data.lanes.offset}
                total={data.lanes.total}
                onChange={setLaneOffset}
              />
            )
          }
        >
          {data?.lanes.total === 0 ? (
            <p className="muted timeline-none">
              Nothing passes these filters. Clear one to see more.
            </p>
          ) : (
            data && (
              <div
                onPointerEnter={() => hold(data.lanes.rows.map(laneKey))}
                onPointerLeave={() => hold([])}
              >
                <Lanes view={data} width={width} zoom={zoom} selection={selection} />
              </div>
            )
          )}
        </ChartCard>
      </NounContext>
      {data && data.lanes.total > 0 && (
        <FiringList
          page={data.firings}
          size={FIRINGS_A_PAGE}
          live={!outline.datasetId}
          zoomed={asked.chosen !== undefined}
          onPage={setFiringOffset}
        />
      )}
    </div>
  );
}
