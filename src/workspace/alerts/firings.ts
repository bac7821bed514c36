import type { Membership } from '../../core/alerts/events';
import type { Notice } from '../../core/alerts/notice';
import { boundedValues, peakIn } from '../../core/alerts/peak';
import { firingId, type RuleStep } from './step';

/** An open firing keeps the rule that raised it, and goes on under the current one. */
export function storeFirings(
  { store, draft, series, record, rule, frame, replay, first, timeOf, suiteSeriesId }: RuleStep,
  raised: readonly Notice[],
  events: ReadonlyMap<string, Membership>,
  withheld: string | undefined,
): void {
  const { firings, states } = replay;
  if (firings.length === 0) return;
  const recoveries = new Set(
    raised.flatMap(({ reason, episode }) => (reason === 'recovered' ? episode : [])),
  );
  const changes = new Map(raised.map(({ episode, change }) => [episode, change]));
  const end = frame.episodes.length;
  const bounded = boundedValues(rule, frame, { start: end - states.length, end });
  for (let at = 0; at < firings.length; at++) {
    const from = firings.firingFrom[at]!;
    const to = firings.resolvedAt[at] || undefined;
    const criticalFrom = firings.criticalFrom[at] || undefined;
    const id = firingId(record.id, series.id, from);
    const earlier = store.history.getCurrent('firings', id);
    const since = Math.max(first, from);
    // Values of another expression cannot be set against the peak so far.
    const values =
      (earlier?.rule ?? record.rule).when === record.rule.when
        ? bounded?.values.subarray(since - first, to && to - first)
        : undefined;
    draft.put('firings', {
      id,
      ruleId: record.id,
      seriesId: series.id,
      from,
      fromTime: timeOf(from),
      pendingFrom: firings.pendingFrom[at]!,
      rule: record.rule,
      version: record.version,
      change: changes.get(from),
      ...earlier,
      ...events.get(id),
      suiteSeriesId: suiteSeriesId ?? earlier?.suiteSeriesId,
      withheld: to === undefined ? withheld : undefined,
      to,
      toTime: to && timeOf(to),
      criticalFrom,
      criticalTime: earlier?.criticalTime ?? (criticalFrom && timeOf(criticalFrom)),
      peak:
        bounded && values ? peakIn({ ...bounded, values }, since, earlier?.peak) : earlier?.peak,
      stopped: to !== undefined && !recoveries.has(to) ? true : undefined,
    });
  }
}
