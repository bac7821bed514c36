import { Highlighter } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Range } from '../../../core/episodes/axis';
import type { Viewport } from '../../../core/episodes/decimate';
import { withBound } from '../../../core/rules/language/bound';
import { plotOf } from '../../../core/rules/plot';
import type { Rule } from '../../../core/rules/rule';
import type { SeriesInfo } from '../../../workspace/series';
import type { ReplayView } from '../../../workspace/rules';
import { ChartFrame } from '../../charts/ChartFrame';
import { geometryOf, marginsFor } from '../../charts/geometry';
import { LineKey } from '../../charts/LineKey';
import { StateKey, StateLane } from '../../charts/StateLane';
import { useWidth } from '../../charts/use-width';
import { ChartCard } from '../../episodes/ChartCard';
import { EpisodeTooltip } from '../../episodes/EpisodeTooltip';
import { measuresOf } from '../../episodes/measures';
import { usePinned } from '../../episodes/use-pinned';
import { useZoom } from '../../episodes/use-zoom';
import { Button } from '../../kit/Button';
import { useQuery, type Query } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { OutcomeTable } from './OutcomeTable';
import { ReplayChart } from './ReplayChart';
import { Why } from './Why';

interface Props {
  series: SeriesInfo;
  saved: Rule | undefined;
  draft: Rule;
  /** The control that chooses the series. */
  picker: ReactNode;
  /** Absent while the draft has an error, since `draft` is then an earlier one. */
  onChange?: (changes: Partial<Rule>) => void;
}

function useOutcome(
  seriesId: string,
  rule: Rule | undefined,
  viewport: Viewport | undefined,
): Query<ReplayView> {
  return useQuery(viewport && rule && { viewport, rule }, (api, input) =>
    api.replay.outcome(seriesId, input.rule, input.viewport),
  );
}

export function SeriesReplay({ series, saved, draft, picker, onChange }: Props): ReactNode {
  const seriesId = series.id;
  const zoom = useZoom([series], 'time');
  const [plotRef, width] = useWidth();
  const viewport =
    width > 0
      ? { axis: zoom.axis, range: zoom.range, bins: marginsFor(width).plotWidth }
      : undefined;
  const column = measuresOf([series])[0]!;
  const plot = plotOf(draft.when, series.columns, column);

  const line = useQuery(viewport && { viewport, expression: plot.expression }, (api, input) =>
    api.replay.plot(seriesId, plot, input.viewport),
  );
  const ofDraft = useOutcome(seriesId, draft, viewport);
  const ofSaved = useOutcome(seriesId, saved, viewport);
  const { data } = line;
  const geometry = useMemo(
    () => data && geometryOf(width, data.viewport.axis, data.viewport.range),
    [data, width],
  );

  const pinned = usePinned(series, zoom, column);
  const [marking, setMarking] = useState(false);
  const marked = useTask();
  const mark = ({ from, to }: Range): void => {
    setMarking(false);
    void marked.run((api) => api.tuning.addIncident(seriesId, { axis: zoom.axis, from, to }));
  };

  return (
    <div className="replay" data-stale={!onChange}>
      <ChartCard
        zoom={zoom}
        chart={{
          drawn: data,
          pending: line.pending,
          error: line.error ?? ofDraft.error ?? marked.error,
        }}
        plotRef={plotRef}
        legend={picker}
        hint={
          marking
            ? 'Drag across the incident.'
            : 'Drag the threshold, or click an episode to see why.'
        }
        tools={
          <Button
            compact
            variant={marking ? 'primary' : 'quiet'}
            icon={Highlighter}
            aria-pressed={marking}
            onClick={() => setMarking(!marking)}
          >
            Mark an incident
          </Button>
        }
        footer={
          pinned.row && (
            <Why seriesId={seriesId} rule={draft} row={pinned.row} onClose={pinned.clear} />
          )
        }
      >
        {data && geometry && (
          <ChartFrame
            geometry={geometry}
            onRange={zoom.setRange}
            onSelect={marking ? mark : undefined}
            onPick={pinned.pick}
            onStep={pinned.step}
            pinned={pinned.positionOn(geometry.axis)}
            renderHover={(spot) => (
              <EpisodeTooltip seriesId={seriesId} column={column} spot={spot} geometry={geometry} />
            )}
          >
            <ReplayChart
              data={data}
              plot={onChange ? plot : { ...plot, bound: undefined }}
              geometry={geometry}
              onThreshold={(threshold) =>
                onChange?.({ when: withBound(draft.when, { threshold }) })
              }
            />
            {saved && !ofSaved.error && (
              <StateLane label="Saved" segments={ofSaved.data?.lane} geometry={geometry} />
            )}
            {!ofDraft.error && (
              <StateLane label="Draft" segments={ofDraft.data?.lane} geometry={geometry} />
            )}
          </ChartFrame>
        )}
      </ChartCard>
      <section className="card replay-outcome" aria-label="Outcome" aria-busy={ofDraft.pending}>
        <OutcomeTable saved={ofSaved.data} draft={onChange && ofDraft.data} />
        <div className="legend">
          <LineKey stroke={{ colour: 'var(--line-1)' }}>
            <code className="truncate">{plot.expression}</code>
          </LineKey>
          {(['pending', 'firing', 'critical', 'blind'] as const).map((kind) => (
            <StateKey key={kind} kind={kind} />
          ))}
          {data?.incidents[0] && (
            <span className="legend-item">
              <span className="incident-key" />
              Incident
            </span>
          )}
        </div>
      </section>
    </div>
  );
}
