import { plural } from '../../text';
import { TOLERANCE } from '../language/evaluate-truth';
import type { CompiledRule } from '../rule';
import type { AlertingRule } from './alerts';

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
  const offsets = [...query.matchAll(/ offset (\w+)/g)].map(
    ([, offset]) =>
      `offset ${offset} looks back to where the window starts: it counts only once full.`,
  );
  return [...ranges, ...offsets];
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
  return remarks;
}

/** A sentence for each figure in an alert that its rule's author did not write. */
export function remarksOn(rule: CompiledRule, alert: AlertingRule): string[] {
  const query = alert.expr.replace(QUOTED, '""');
  return [...new Set([...movedBounds(query), ...windows(query), ...waits(rule, alert)])];
}
