import { Check, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Spot } from '../../core/episodes/axis';
import { isField, isMetric, isScore } from '../../core/episodes/fields';
import { isWatched } from '../../core/rules/liveness';
import { formatPercent } from '../../core/text';
import type { DatasetInfo, SeriesInfo } from '../../workspace/series';
import { ChartFrame } from '../charts/ChartFrame';
import { LineKey } from '../charts/LineKey';
import { MarkKey } from '../charts/MarkLane';
import { StateLane } from '../charts/StateLane';
import { Button } from '../kit/Button';
import { Menu } from '../kit/Menu';
import { Term } from '../kit/Term';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useWorkspace } from '../data/workspace';
import { answersLink } from './answers-link';
import { afterChart } from './chart-first';
import { ChartCard } from './ChartCard';
import { EpisodeTooltip } from './EpisodeTooltip';
import { measuresOf, metricsChartedAtFirst } from './measures';
import { PinnedEpisode } from './PinnedEpisode';
import { locate, markedAt, type Pointing } from './pointing';
import { BANDS_ONLY, CI_STROKE, EMA_STROKE, SeriesPanels } from './SeriesPanels';
import { useChart } from './use-chart';
import { usePinned } from './use-pinned';
import type { Zoom } from './use-zoom';

function Legend({ columns, marked }: { columns: string[]; marked: boolean }): ReactNode {
  const check = useWorkspace((state) => state.check);
  const [ci, ema] = [check.ci_threshold, check.ema_threshold].map((one) =>
    formatPercent(one).replace('.0', ''),
  );
  return (
    <>
      {columns.includes('ci_out') && (
        <LineKey stroke={CI_STROKE}>
          <Term name="CI" />
        </LineKey>
      )}
      {columns.includes('ci_ema_out') && (
        <LineKey stroke={EMA_STROKE}>
          <Term name="EMA" />
        </LineKey>
      )}
      {columns.includes('al_out') && (
        <LineKey stroke={{ colour: 'var(--line-5)' }}>
          <Term name="AL" />
        </LineKey>
      )}
      {columns.includes('ci_out') && (
        <LineKey stroke={{ colour: 'var(--text-muted)', dash: '4 3' }}>
          {ci === ema ? `Threshold ${ci}` : `Thresholds: disagreement ${ci}, trend ${ema}`}
        </LineKey>
      )}
      {marked && (
        <>
          <MarkKey kind="warn" />
          <MarkKey kind="critical" />
        </>
      )}
    </>
  );
}

interface Props {
  series: SeriesInfo;
  zoom: Zoom;
  dataset: DatasetInfo;
  /** Whether the episodes are of different prompts, so that they make no trend. */
  apart: boolean;
}

export function SeriesCharts({ dataset, series, zoom, apart }: Props): ReactNode {
  const { params } = useAddress();
  const check = useWorkspace((state) => state.check);
  const seriesId = series.id;
  const column = measuresOf([series])[0]!;
  const hasScores = series.columns.some(isScore) || isScore(column);
  const marks = series.columns.some(isField);

  // By position, since a metric's name may hold any character.
  const metrics = series.columns.filter(isMetric);
  const picked = params.metrics?.split(',');
  const shown = picked
    ? metrics.filter((_, index) => picked.includes(String(index)))
    : metricsChartedAtFirst([series]);
  const toggle = (metric: string): void => {
    const next = metrics.flatMap((name, index) =>
      shown.includes(name) === (name === metric) ? [] : [index],
    );
    setParams({ metrics: next.join(',') || 'none' }, 'replace');
  };
  const columns = [
    ...(hasScores || shown.length === 0 ? ['ci_out'] : []),
    ...series.columns.filter((name) => (name === 'ci_ema_out' && !apart) || name === 'al_out'),
    ...shown,
  ];
  const [plotRef, chart] = useChart({ seriesIds: [seriesId], columns, marks }, zoom);

  const firstDrawn = columns.find((name) => series.columns.includes(name)) ?? column;
  const pointingAt = (spot: Spot): Pointing => ({
    seriesId,
    column: firstDrawn,
    axis: chart.drawn?.geometry.axis ?? zoom.axis,
    episode: markedAt(chart.drawn?.series[0]?.marks, spot),
    ...spot,
  });
  const { row: pinned, ...pin } = usePinned(series, zoom, (api, spot) =>
    locate(api, pointingAt(spot)),
  );
  const shownPort = chart.drawn && {
    axis: chart.drawn.geometry.axis,
    range: chart.drawn.geometry.range,
    bins: chart.drawn.geometry.plotWidth,
  };
  const { data: firing, error: replayError } = useQuery(shownPort, (api, viewport) =>
    afterChart(() => api.replay.savedLane(seriesId, viewport)),
  );

  const { drawn } = chart;
  // The bands are put up while the worker reads the series, since a first panel is slow to mount.
  const geometry = drawn?.geometry ?? (hasScores ? chart.awaited : undefined);
  const isLive = isWatched(dataset, series);
  const timeline = href('timeline', {
    dataset: isLive ? undefined : dataset.id,
    onlySeries: seriesId,
    axis: zoom.axis,
    ...zoom.chosen,
  });
  const answers = pinned && answersLink(dataset, series, pinned.episode);
  return (
    <ChartCard
      zoom={zoom}
      chart={{ ...chart, error: chart.error ?? replayError }}
      plotRef={plotRef}
      legend={
        <>
          <Legend
            columns={columns}
            marked={marks && (hasScores || Boolean(drawn?.series[0]?.marks?.alerts[0]))}
          />
          {drawn?.series[0]?.marks?.served[0] && <MarkKey kind="served" />}
          {firing?.[0] && <a href={timeline}>Firings</a>}
        </>
      }
      tools={
        metrics.length > (hasScores ? 0 : 1) && (
          <Menu
            items={metrics.map((label) => ({
              label,
              icon: shown.includes(label) ? Check : Plus,
              onSelect: () => toggle(label),
            }))}
          >
            <Button compact variant="quiet" icon={Plus}>
              Metric
              {shown.length < metrics.length && metrics.length > 1 && (
                <span className="muted">
                  {shown.length} of {metrics.length}
                </span>
              )}
            </Button>
          </Menu>
        )
      }
      footer={
        pinned && (
          <PinnedEpisode row={pinned} answers={answers} onStep={pin.step} onUnpin={pin.clear} />
        )
      }
      hint="Click for exact values, drag to zoom, Shift-drag to pan, double-click to reset."
    >
      {geometry && (
        <ChartFrame
          geometry={geometry}
          onRange={zoom.setRange}
          onPick={pin.pick}
          onStep={pin.step}
          pinned={pin.positionOn(geometry.axis)}
          renderHover={(spot) => <EpisodeTooltip pointing={pointingAt(spot)} geometry={geometry} />}
        >
          <SeriesPanels
            data={drawn?.series[0] ?? BANDS_ONLY}
            geometry={geometry}
            check={check}
            apart={apart}
            series={series}
          />
          {!replayError && <StateLane label="Rules" segments={firing} geometry={geometry} />}
        </ChartFrame>
      )}
    </ChartCard>
  );
}
