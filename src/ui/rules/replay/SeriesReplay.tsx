import { Highlighter } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Range, Spot } from '../../../core/episodes/axis';
import type { Viewport } from '../../../core/episodes/decimate';
import { IDLE_WORDS, idlenessOf } from '../../../core/rules/engine/explain-standing';
import { panelsOf, withThreshold } from '../../../core/rules/panels';
import type { Rule } from '../../../core/rules/rule';
import type { RuleRecord } from '../../../io/storage/records/rules';
import type { SeriesInfo } from '../../../workspace/series';
import type { ReplayView } from '../../../workspace/rules';
import { ChartFrame } from '../../charts/ChartFrame';
import { fitPanels } from '../../charts/drawings';
import { geometryOf, marginsFor } from '../../charts/geometry';
import { StateKey, StateLane } from '../../charts/StateLane';
import { useWidth } from '../../charts/use-width';
import { useNoun } from '../../data/episode-noun';
import { ChartCard } from '../../episodes/ChartCard';
import { measuresOf } from '../../episodes/measures';
import { usePinned } from '../../episodes/use-pinned';
import { useZoom } from '../../episodes/use-zoom';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { useQuery, type Query } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { OutcomeTable } from './OutcomeTable';
import { standingRemarks } from './remarks';
import { ReplayChart } from './ReplayChart';
import { ReplayTooltip, type Pointing } from './ReplayTooltip';
import { Why } from './Why';

interface Props {
  series: SeriesInfo;
  saved: RuleRecord | undefined;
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
  const noun = useNoun();
  const seriesId = series.id;
  const zoom = useZoom([series], 'time');
  const [plotRef, width] = useWidth();
  const viewport =
    width > 0
      ? { axis: zoom.axis, range: zoom.range, bins: marginsFor(width).plotWidth }
      : undefined;
  const panels = panelsOf(draft.when, series.columns, measuresOf([series])[0]!);
  const { drawings, omission } = fitPanels(panels);

  const line = useQuery(viewport && { viewport, drawings }, (api, input) =>
    api.replay.plot(seriesId, input.drawings, input.viewport),
  );
  const ofDraft = useOutcome(seriesId, draft, viewport);
  const ofSaved = useOutcome(seriesId, saved?.rule, viewport);
  const standing = useQuery(viewport && saved && { viewport, id: saved.id }, (api, input) =>
    api.replay.standing(seriesId, input.id, input.viewport),
  );
  const live = standing.data?.live;
  const [savedIdle, draftIdle] = [saved?.rule, draft].map((rule) => {
    const idleness = rule && idlenessOf(rule, series.name);
    return idleness && IDLE_WORDS[idleness];
  });
  const { data } = line;
  const geometry = useMemo(
    () => data && geometryOf(width, data.viewport.axis, data.viewport.range),
    [data, width],
  );

  const pointingAt = (spot: Spot): Pointing => ({
    rule: saved && spot.line === 'lane Saved' ? saved.rule : draft,
    liveId: spot.line === 'lane Live' ? saved?.id : undefined,
    drawings: data?.panels.map(({ drawing }) => drawing) ?? drawings,
    axis: geometry?.axis ?? zoom.axis,
    spot,
  });
  const pinned = usePinned(series, zoom, (api, spot) =>
    api.replay.near(seriesId, pointingAt(spot)),
  );
  const why = useQuery(
    pinned.row && { draft, episode: pinned.row.episode, id: saved?.id },
    (api, input) => api.replay.explain(seriesId, input.draft, input.episode, input.id),
  );
  const [marking, setMarking] = useState(false);
  const marked = useTask();
  const mark = ({ from, to }: Range): void => {
    setMarking(false);
    void marked.run((api) => api.tuning.addIncident(seriesId, { axis: zoom.axis, from, to }));
  };
  const remarks = [
    ...(saved ? standingRemarks(saved.rule, series, standing.data) : []),
    ...(omission ? [`${omission} Click the chart for every value.`] : []),
  ];

  return (
    <div className="replay" data-stale={!onChange}>
      <ChartCard
        zoom={zoom}
        chart={{
          drawn: data,
          pending: line.pending,
          error: line.error ?? ofDraft.error ?? standing.error ?? marked.error,
        }}
        plotRef={plotRef}
        legend={picker}
        hint={
          marking
            ? 'Drag across the incident.'
            : panels.some(({ thresholds }) => thresholds[0])
              ? 'Drag the threshold, or click the chart to see why.'
              : 'Click the chart to see why the rule fired or did not.'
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
            <Why seriesId={seriesId} explanation={why} row={pinned.row} onClose={pinned.clear} />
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
              <ReplayTooltip seriesId={seriesId} request={pointingAt(spot)} geometry={geometry} />
            )}
          >
            <ReplayChart
              series={series}
              data={data}
              panels={onChange ? panels : []}
              causes={why.data?.causes ?? []}
              geometry={geometry}
              onThreshold={(...move) => onChange?.({ when: withThreshold(draft.when, ...move) })}
            />
            {live && !savedIdle && <StateLane label="Live" segments={live} geometry={geometry} />}
            {saved && !ofSaved.error && (
              <StateLane
                label="Saved"
                segments={ofSaved.data?.lane}
                supposing={savedIdle?.supposing}
                geometry={geometry}
              />
            )}
            {!ofDraft.error && (
              <StateLane
                label="Draft"
                segments={ofDraft.data?.lane}
                supposing={draftIdle?.supposing}
                geometry={geometry}
              />
            )}
          </ChartFrame>
        )}
      </ChartCard>
      <section className="card replay-outcome" aria-label="Outcome" aria-busy={ofDraft.pending}>
        <OutcomeTable
          saved={ofSaved.data}
          draft={onChange && ofDraft.data}
          idle={{ saved: savedIdle?.label, draft: draftIdle?.label }}
        />
        {onChange && ofDraft.data?.zeroDivisor && (
          <Notice tone="warn">
            At the last {noun}, {ofDraft.data.zeroDivisor}
          </Notice>
        )}
        {remarks.map((remark) => (
          <p key={remark} className="muted small">
            {remark}
          </p>
        ))}
        <div className="legend">
          {(['pending', 'firing', 'critical', 'blind'] as const).map((kind) => (
            <StateKey key={kind} kind={kind} />
          ))}
          {live?.[0]?.kind === 'unwatched' && <StateKey kind="unwatched" />}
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
