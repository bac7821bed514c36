import '../charts/charts.css';
import type { ReactNode } from 'react';
import { FULL_SCALE } from '../../core/episodes/fields';
import { formatCount, plural } from '../../core/text';
import type { MonitorStanding, Trend } from '../../workspace/overview';
import { Sparkline } from '../charts/Sparkline';
import { formatNumber, formatScore } from '../kit/format';
import { intervalInWords } from '../monitors/intervals';
import { href } from '../shell/address';
import { Ago, Origin, ProbeName, State } from './parts';
import { STATES, tallyInWords } from './words';

/** Changed answers may agree with each other as well as ever, so their runs are shaded. */
function TrendLine({
  trend: { points, changedSince },
  isCanary,
}: {
  trend: Trend;
  isCanary: boolean;
}): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const changed =
    changedSince === undefined
      ? 0
      : Math.min(1, (last.x - changedSince + 0.5) / (last.x - first.x || 1));
  const format = isCanary ? formatNumber : formatScore;
  return (
    <span className="overview-trend muted small">
      <span className="overview-spark">
        {changed > 0 && (
          <i
            style={{ width: `${changed * 100}%` }}
            title={`Changed since run ${formatCount(changedSince!)}`}
          />
        )}
        <Sparkline points={points} top={isCanary ? undefined : FULL_SCALE} />
      </span>
      <span className="figure">
        {isCanary ? 'Distance' : 'Disagreement'} over {plural(points.length, 'run')}
        <br />
        {last.y === null ? 'Last not measured' : `Last ${format(last.y)}`}
        {changed > 0 && ', change shaded'}
      </span>
    </span>
  );
}

function detailOf({ state, error, sentence, prompts }: MonitorStanding): string | undefined {
  // The row of a stop or of a change, further up, has said why.
  if (state === 'stopped' || state === 'changed') return undefined;
  if (sentence ?? error) return [sentence, error].filter(Boolean).join(' ');
  if (prompts.length > 1) return `Last results: ${tallyInWords(prompts)}.`;
  const isIdle = state === 'paused' || state === 'overdue';
  return isIdle && prompts[0]
    ? `Last result: ${STATES[prompts[0]].label.toLowerCase()}.`
    : undefined;
}

export function MonitorLine({
  monitor,
  now,
}: {
  monitor: MonitorStanding;
  now: number;
}): ReactNode {
  const { name, state, models, everyMs, time, isCanary } = monitor;
  const only = models.length === 1 ? models[0]!.seriesId : undefined;
  const detail = detailOf(monitor);
  return (
    <li className="overview-row">
      <div className="overview-title">
        <ProbeName
          name={name}
          to={only ? href('episodes', { series: only }) : href('probe', { tab: 'monitors' })}
        />
        <State state={state} old={monitor.sample} />
      </div>
      {detail && <p>{detail}</p>}
      {models.map(({ label, seriesId, trend }, at) => (
        <div key={at} className="overview-model">
          <span className="muted">
            {seriesId && !only ? (
              <a href={href('episodes', { series: seriesId })}>{label}</a>
            ) : (
              label
            )}
          </span>
          {trend && <TrendLine {...{ trend, isCanary }} />}
        </div>
      ))}
      <p className="row muted small">
        <Origin {...monitor} />
        <span>
          {monitor.sample ? 'Recorded runs, with made-up times' : intervalInWords(everyMs)}
          {time !== undefined && !monitor.sample && (
            <>
              {' '}
              · last checked <Ago {...{ time, now }} />
            </>
          )}
        </span>
      </p>
    </li>
  );
}
