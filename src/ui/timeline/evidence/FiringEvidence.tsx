import { ChartLine, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../core/text';
import type { Evidence } from '../../../workspace/timeline';
import { NounContext, nounOf } from '../../data/episode-noun';
import { Badge, StatusBadge } from '../../kit/Badge';
import { LinkButton } from '../../kit/Button';
import { formatTime } from '../../kit/time';
import { href } from '../../shell/address';
import { useWorkspace } from '../../data/workspace';
import { ChangeActions } from '../ChangeActions';
import { describeLength, peakWords, startOf } from '../firing-words';
import { FiringAnswers } from './FiringAnswers';
import { FiringChart, rangeAround } from './FiringChart';
import { RuleThen } from './RuleThen';
import { WhoWasTold } from './WhoWasTold';

export function FiringEvidence({ evidence }: { evidence: Evidence }): ReactNode {
  const { firing, notices, change, currentVersion } = evidence;
  const { id, rule, ruleId, seriesId, from, pendingFrom, criticalFrom, peak } = firing;
  const datasets = useWorkspace((state) => state.datasets);
  const dataset = datasets.find(({ series }) => series.some((one) => one.id === seriesId));
  const series = dataset?.series.find((one) => one.id === seriesId);
  if (!dataset || !series) return null;
  const noun = nounOf([dataset], [seriesId]);
  const range = rangeAround(firing, series.length);
  const there = { series: seriesId, axis: 'episode', ...range, episode: from };
  return (
    <NounContext value={noun}>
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
      {change && (
        <section className="stack tight" aria-label="What changed">
          <p className="change-sentence">{change.sentence}</p>
          <ChangeActions {...change} seriesId={seriesId} />
        </section>
      )}
      <FiringChart evidence={evidence} series={series} range={range} />
      <dl className="firing-facts">
        {peak && !firing.change && (
          <>
            <dt>Peak</dt>
            <dd>
              {peakWords(peak)} at {noun} {formatCount(peak.episode)}
            </dd>
          </>
        )}
        <dt>Began</dt>
        <dd>
          {startOf(firing, noun, formatTime)}
          {firing.fromTime !== undefined && `, ${noun} ${formatCount(from)}`}
          {pendingFrom > 0 &&
            pendingFrom < from &&
            `; pending from ${noun} ${formatCount(pendingFrom)}`}
          {criticalFrom !== undefined &&
            criticalFrom > from &&
            `; critical from ${noun} ${formatCount(criticalFrom)}`}
        </dd>
        <dt>Lasted</dt>
        <dd>
          {describeLength(firing, noun)}
          {firing.to === undefined && `, after ${plural(series.length + 1 - from, noun)}`}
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
            Tune this rule
          </LinkButton>
        )}
        <LinkButton compact icon={ChartLine} href={href('episodes', there)}>
          Open the series
        </LinkButton>
      </div>
      <RuleThen evidence={evidence} />
      <WhoWasTold notices={notices} replayed={!id} />
      <FiringAnswers dataset={dataset} series={series} episode={from} />
    </NounContext>
  );
}
