import { memo, useDeferredValue, type ReactNode } from 'react';
import { ANSWERS_CHANGED, FULL_SCALE } from '../../core/episodes/fields';
import { isInPercent } from '../../core/episodes/shares';
import type { CheckSettings } from '../../core/check/threshold-check';
import { inSentence, WORDS } from '../../core/episodes/words';
import type { ChartData, SeriesInfo } from '../../workspace/series';
import type { Geometry } from '../charts/geometry';
import { LinePanel } from '../charts/LinePanel';
import type { ChartLine, Stroke } from '../charts/Lines';
import { MarkLane } from '../charts/MarkLane';
import { measureLabel } from './measures';

export const CI_STROKE: Stroke = { colour: 'var(--line-1)' };
export const EMA_STROKE: Stroke = { colour: 'var(--line-2)', width: 1.75 };
const METRIC_STROKE: Stroke = { colour: 'var(--line-3)' };

interface Props {
  data: ChartData['series'][number];
  geometry: Geometry;
  check: CheckSettings;
  /** Whether neighbouring episodes are of different prompts. */
  apart?: boolean;
  series: SeriesInfo;
}

export const BANDS_ONLY: Props['data'] = {
  id: '',
  lines: new Map([['ci_out', { points: [], means: [] }]]),
};

/** A panel for each kind of line that `data` holds, and a lane for each kind of mark. */
export const SeriesPanels = memo(function SeriesPanels({
  data: { lines, marks },
  geometry,
  check,
  apart,
  series,
}: Props): ReactNode {
  const line = (id: string, stroke: Stroke): ChartLine => ({
    id,
    points: [],
    ...lines.get(id),
    ...stroke,
    // These two describe the series as a whole, whichever prompt a row asks.
    apart: apart && id !== ANSWERS_CHANGED && id !== 'al_out',
  });

  const hasScores = lines.has('ci_out');
  const others = [...lines.keys()].filter((name) => name !== 'ci_out' && name !== 'ci_ema_out');
  // Mounting a panel is slow, so the others have a task of their own.
  const mounted = useDeferredValue(others.length > 0, !hasScores);
  const tall = geometry.width < 560 ? 220 : 280;
  return (
    <>
      {hasScores && (
        <LinePanel
          label={
            apart
              ? `${WORDS.ci} of each row over the bands`
              : `${WORDS.ci} and ${inSentence(WORDS.ema)} over the bands`
          }
          column="ci_out"
          lines={[line('ci_out', CI_STROKE), line('ci_ema_out', EMA_STROKE)]}
          thresholds={[check.ci_threshold * FULL_SCALE, check.ema_threshold * FULL_SCALE]}
          geometry={geometry}
          height={tall}
        />
      )}
      {/* Without a CI, an empty lane would pass for a clean record. */}
      {marks && (hasScores || marks.alerts[0]) && (
        <MarkLane label="Alerts" name="marks alerts" marks={marks.alerts} geometry={geometry} />
      )}
      {marks?.ghosts[0] && (
        <MarkLane label="Wrong" name="marks ghosts" marks={marks.ghosts} geometry={geometry} />
      )}
      {marks?.faults[0] && (
        <MarkLane label="Failed" name="marks faults" marks={marks.faults} geometry={geometry} />
      )}
      {marks?.served[0] && (
        <MarkLane label="Model" name="marks served" marks={marks.served} geometry={geometry} />
      )}
      {mounted &&
        others.map((name) =>
          name === 'al_out' ? (
            <LinePanel
              key={name}
              label={`${WORDS.al} as steps`}
              column={name}
              lines={[line(name, { colour: 'var(--line-5)', width: 1.5 })]}
              thresholds={[check.al_threshold]}
              geometry={geometry}
              height={72}
            />
          ) : (
            <div key={name}>
              <p className="panel-title truncate" style={{ paddingLeft: geometry.left }}>
                {measureLabel(name, [series])}
              </p>
              <LinePanel
                label={`${name} ${apart ? 'of each row' : 'as a line'}`}
                column={name}
                inPercent={isInPercent(name, series.columns)}
                lines={[line(name, METRIC_STROKE)]}
                geometry={geometry}
                height={!hasScores && others.length === 1 ? tall : 112}
              />
            </div>
          ),
        )}
    </>
  );
});
