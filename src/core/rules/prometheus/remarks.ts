import { plural } from '../../text';
import { TOLERANCE } from '../language/evaluation/evaluate-truth';
import { printSpan } from '../language/span';
import type { CompiledRule } from '../rule';
import type { AlertingRule } from './alerts';
import { duration } from './syntax';

const QUOTED = /"(?:\\.|[^"\\])*"/g;
const NUMBER = /(?<![\w.])\d+(?:\.\d+)?(?:e[+-]?\d+)?(?![\w.])/g;

function movedBounds(query: string): string[] {
  return (query.match(NUMBER) ?? []).flatMap((written) => {
    const meant = Number(Number(written).toPrecision(11));
    const moved = Math.abs(Number(written) / meant - 1);
    return Math.abs(moved - TOLERANCE) < TOLERANCE / 10
      ? `${written} is ${meant}, moved a hair so that rounding errors count as equal, as in Waver.`
      : [];
  });
}

function windows(query: string): string[] {
  const ranges = [...query.matchAll(/\[(\w*999ms)[\]:]/g)].map(
    ([, range]) => `${range} is 1 ms short, so that Prometheus 2 and 3 read the same samples.`,
  );
  const fixed: [RegExp, string][] = [
    [/999ms:/, 'A subquery reads one sample a step, so it counts episodes and not scrapes.'],
    [/offset -1ms/, 'The outer last_over_time makes every part read the same episode.'],
    [
      / offset \d\w* or /,
      'Where no episode stands that far back, the one a step later is taken, as in Waver.',
    ],
    [
      /clamp\(/,
      'The clamp is zscore(): on a flat history it is 0, or its cap once the value moves.',
    ],
    [
      /> bool [\d.]+e-1[25] \*/,
      'The factor with “> bool” makes 0 of a difference that is only rounding error.',
    ],
    [
      /waver_period/,
      'The quantile is usual(): the median of up to five earlier periods, once there are two.',
    ],
  ];
  const offsets = [...query.matchAll(/ and (?:on \(\) )?[\w({=~!"}]+ offset (\w+)\)/g)].map(
    ([, offset]) =>
      `offset ${offset} looks back to where the window starts: it counts only once full.`,
  );
  return [
    ...fixed.flatMap(([sign, remark]) => (sign.test(query) ? remark : [])),
    ...ranges,
    ...offsets,
  ];
}

function waits(rule: CompiledRule, alert: AlertingRule): string[] {
  const remarks: string[] = [];
  if (alert.for && rule.for && 'episodes' in rule.for) {
    const { episodes } = rule.for;
    remarks.push(
      `for: ${alert.for} is ${plural(episodes, 'episode')}: the first, and ${plural(episodes - 1, 'step')} after it.`,
    );
  }
  if (alert.keep_firing_for && rule.keepFiringFor && 'episodes' in rule.keepFiringFor) {
    const episodes = plural(rule.keepFiringFor.episodes, 'episode');
    remarks.push(`keep_firing_for: ${alert.keep_firing_for} is ${episodes}.`);
  }
  for (const [field, written, span] of [
    ['for', alert.for, rule.for],
    ['keep_firing_for', alert.keep_firing_for, rule.keepFiringFor],
  ] as const) {
    if (written && span && 'ms' in span && written !== duration(span.ms))
      remarks.push(`${field}: ${written} is ${printSpan(span)}, rounded up to whole steps.`);
  }
  return remarks;
}

/** A sentence for each figure in an alert that its rule's author did not write. */
export function remarksOn(rule: CompiledRule, alert: AlertingRule): string[] {
  const query = alert.expr.replace(QUOTED, '""');
  return [...new Set([...movedBounds(query), ...windows(query), ...waits(rule, alert)])];
}
