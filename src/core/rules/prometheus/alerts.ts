import { nodesOf } from '../language/names';
import type { RuleSpan, Tree } from '../language/tree';
import { treesOf, type CompiledRule } from '../rule';
import type { Severity } from '../../check/threshold-check';
import { forEachSeries, where } from './expression';
import { anchorOf, offsetBy, scopeMatcher, type Context } from './selectors';
import { requireStep } from './step';
import {
  atom,
  binary,
  duration,
  Inexpressible,
  literalTemplate,
  quoteLabel,
  type PromQuery,
} from './syntax';
import { atLastStep, episodesIn, needsSubquery } from './windows';

/** An alerting rule, with the keys that a Prometheus rules file has. */
export interface AlertingRule {
  alert: string;
  expr: string;
  for?: string;
  keep_firing_for?: string;
  labels: { severity: Severity };
  annotations: { summary: string };
}

/** How far back Prometheus looks for a metric's latest sample, unless it is told otherwise. */
export const LOOKBACK_MS = 300_000;

export function summaryOf({ source }: CompiledRule): string {
  return source.message || source.when;
}

export function escalates({ criticalWhen, severity }: CompiledRule): boolean {
  return criticalWhen !== undefined && severity !== 'critical';
}

export function refuseLimits({ source, validUntil, triggerLimit }: CompiledRule): void {
  if (source.enabled === false) throw new Inexpressible('It is switched off.');
  if (source.series?.length === 0) throw new Inexpressible('It covers no series.');
  if (validUntil !== undefined) throw new Inexpressible('A Prometheus rule has no end date.');
  if (triggerLimit !== undefined)
    throw new Inexpressible('A Prometheus rule cannot stop after a number of firings.');
}

/**
 * `for` counts the first episode of its run, and `keepFiringFor` the steps after it. A time is
 * rounded up to whole steps, since Waver only finds it over at an episode.
 */
function waitOf(
  span: RuleSpan | undefined,
  uncounted: number,
  field: string,
  step: number | undefined,
): string | undefined {
  if (!span) return undefined;
  if ('ms' in span)
    return span.ms > 0 ? duration(step ? episodesIn(span, step) * step : span.ms) : undefined;
  const steps = span.episodes - uncounted;
  return steps > 0 ? duration(steps * requireStep(step, `“${field}” in episodes`)) : undefined;
}

/** One alerting rule, and a second of the same name if the rule can escalate. */
export function alertsFor(
  rule: CompiledRule,
  alert: string,
  { columns, step, scope }: Omit<Context, 'anchor'>,
): AlertingRule[] {
  const anchor = anchorOf(rule);
  const context = { columns, step, scope, anchor };
  const hasSubquery = treesOf(rule).flatMap(nodesOf).some(needsSubquery);
  const holds = (tree: Tree): PromQuery => {
    const condition = forEachSeries(where(tree, true, context), context);
    return step && hasSubquery ? atLastStep(condition, step) : condition;
  };

  // Prometheus records each alert's state in ALERTS, which gives a query the memory it needs.
  const firing = (severity: Severity, when: 'now' | 'before'): PromQuery => {
    // The rule's alerts for other steps have the same name.
    const own = anchor && scopeMatcher(scope);
    const alerts = `ALERTS{alertname=${quoteLabel(alert)}, alertstate="firing", severity="${severity}"${own ? `, ${own}` : ''}}`;
    const latest =
      when === 'before' && step !== undefined && step >= LOOKBACK_MS
        ? alerts + offsetBy(step)
        : alerts;
    return atom(
      `max without (alertname, alertstate, severity) (${latest})`,
      anchor ? 'each' : 'single',
    );
  };

  const { severity, when, clearWhen, criticalWhen } = rule;
  const annotations = { summary: literalTemplate(summaryOf(rule)) };
  const active = clearWhen
    ? binary(holds(when), 'or', binary(firing(severity, 'before'), 'unless', holds(clearWhen)))
    : holds(when);
  const first = {
    alert,
    expr: active.text,
    for: waitOf(rule.for, 1, 'For', step),
    keep_firing_for: waitOf(rule.keepFiringFor, 0, 'Keep firing for', step),
    labels: { severity },
    annotations,
  };
  if (!criticalWhen || !escalates(rule)) return [first];
  const critical = binary(holds(criticalWhen), 'or', firing('critical', 'before'));
  const expr = binary(firing(severity, 'now'), 'and', critical).text;
  return [first, { alert, expr, labels: { severity: 'critical' }, annotations }];
}
