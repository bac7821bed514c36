import { ChartLine, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Peak } from '../../../core/alerts/peak';
import { formatCount, formatPercent } from '../../../core/text';
import type { Evidence } from '../../../worker/timeline-evidence';
import { Badge, StatusBadge } from '../../kit/Badge';
import { LinkButton } from '../../kit/Button';
import { formatNumber } from '../../kit/format';
import { href } from '../../shell/address';
import { useWorkspace } from '../../shell/workspace';
import { lengthOf, startOf } from '../firing-words';
import { FiringAnswers } from './FiringAnswers';
import { FiringChart, rangeAround } from './FiringChart';
import { RuleThen } from './RuleThen';
import { WhoWasTold } from './WhoWasTold';

function PeakFact({ peak }: { peak: Peak | undefined }): ReactNode {
  if (!peak) return <dd>The rule has no single bound.</dd>;
  const { value, threshold, direction, episode, isScore } = peak;
  const format = (number: number): string =>
    isScore ? formatPercent(number) : formatNumber(number);
  const past = ((direction === 'above' ? 1 : -1) * (value - threshold)) / Math.abs(threshold);
  return (
    <dd>
      <strong>{format(value)}</strong> against a bound of {format(threshold)}, at episode{' '}
      {formatCount(episode)}
      {past > 0 && past < Infinity && ` (${formatPercent(past, past < 0.1 ? 1 : 0)} past it)`}
    </dd>
  );
}

export function FiringEvidence({ evidence }: { evidence: Evidence }): ReactNode {
  const { firing, notices, currentVersion } = evidence;
  const { id, rule, ruleId, seriesId, from, pendingFrom, criticalFrom } = firing;
  const datasets = useWorkspace((state) => state.datasets);
  const dataset = datasets.find(({ series }) => series.some((one) => one.id === seriesId));
  const series = dataset?.series.find((one) => one.id === seriesId);
  if (!dataset || !series) return null;
  const range = rangeAround(firing, series.length);
  const there = { series: seriesId, axis: 'episode', ...range, episode: from };
  return (
    <>
      <header className="stack tight">
        <div>
          <h2>{rule.name}</h2>
          <p className="muted verbatim">
            {series.name}
            {series.name !== dataset.name && ` · ${dataset.name}`}
          </p>
        </div>
        <div className="row">
          <StatusBadge status={criticalFrom ? 'critical' : 'warn'} />
          <Badge>{id ? 'Live' : 'Replayed'}</Badge>
          {dataset.synthetic && <Badge>Synthetic</Badge>}
        </div>
      </header>
      <FiringChart evidence={evidence} range={range} />
      <dl className="firing-facts">
        <dt>Peak</dt>
        <PeakFact peak={firing.peak} />
        <dt>Began</dt>
        <dd>
          {startOf(firing)}
          {firing.fromTime !== undefined && ` UTC, episode ${formatCount(from)}`}
          {pendingFrom > 0 && pendingFrom < from && `; pending from ${formatCount(pendingFrom)}`}
          {criticalFrom !== undefined &&
            criticalFrom > from &&
            `; critical from ${formatCount(criticalFrom)}`}
        </dd>
        <dt>Lasted</dt>
        <dd>
          {lengthOf(firing)}
          {firing.stopped && '. It ended because the watch stopped, without a recovery.'}
        </dd>
      </dl>
      <div className="row">
        {currentVersion !== undefined && (
          <LinkButton
            compact
            icon={SlidersHorizontal}
            href={href('rules', { rule: ruleId, ...there })}
          >
            Tune the rule
          </LinkButton>
        )}
        <LinkButton compact icon={ChartLine} href={href('episodes', there)}>
          Open the series
        </LinkButton>
      </div>
      <RuleThen evidence={evidence} />
      <WhoWasTold notices={notices} replayed={!id} />
      <FiringAnswers dataset={dataset} series={series} episode={from} />
    </>
  );
}
