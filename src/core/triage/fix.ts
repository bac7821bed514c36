import { advance, initialState } from '../rules/engine/advance';
import { plotOf } from '../rules/plot';
import type { Frame } from '../rules/engine/replay';
import { compileRule, type Rule } from '../rules/rule';
import { isFlap } from './factors';

/** How far back from its bound a value must come before the firing clears. */
const CLEAR_MARGIN = 0.1;

export interface FiringCounts {
  firings: number;
  flaps: number;
  episodesFiring: number;
}

export type TimingChange = Pick<Rule, 'for' | 'keepFiringFor' | 'clearWhen'>;

export interface FlapFix {
  change: TimingChange;
  before: FiringCounts;
  after: FiringCounts;
  /** The number of series on which the fix was replayed. */
  series: number;
}

/** A series on which a rule flaps, and the episode of the first flap. */
export interface Trial {
  frame: Frame;
  from: number;
  critical: boolean;
}

function outcomeOf(rule: Rule, trials: readonly Trial[]): FiringCounts {
  const compiled = compileRule(rule);
  const outcome = { firings: 0, flaps: 0, episodesFiring: 0 };
  for (const { frame, from } of trials) {
    // A rule that waits for a time may have been pending for any number of episodes.
    const wait = compiled.for ? ('ms' in compiled.for ? from : compiled.for.episodes) : 1;
    const { state, replay } = advance(
      compiled,
      initialState(Math.max(0, from - Math.max(1, wait))),
      frame,
    );
    const { firingFrom, resolvedAt, length } = replay.firings;
    for (let at = 0; at < length; at++) {
      const firing = { from: firingFrom[at]!, to: resolvedAt[at] || undefined };
      if (firing.from < from) continue;
      outcome.firings++;
      outcome.flaps += Number(isFlap(firing));
      outcome.episodesFiring += (firing.to ?? state.seen + 1) - firing.from;
    }
  }
  return outcome;
}

function clearingOf(rule: Rule, { episodes }: Frame): TimingChange[] {
  const { bound, expression, factor } = plotOf(rule.when, [...episodes.columns.keys()], 'ci_out');
  if (!bound?.threshold || rule.clearWhen) return [];
  const isAbove = bound.direction === 'above';
  const level = bound.threshold + Math.abs(bound.threshold) * CLEAR_MARGIN * (isAbove ? -1 : 1);
  const written =
    factor > 1 ? `${Number((level * 100).toPrecision(3))}%` : Number(level.toPrecision(3));
  return [{ clearWhen: `${expression} ${isAbove ? '<' : '>'} ${written}` }];
}

/** Fixes that hide no breach come first. Waiting is never offered where it hides critical ones. */
function candidatesFor(rule: Rule, trials: readonly Trial[]): TimingChange[] {
  const waits = trials.some(({ critical }) => critical) ? [] : [2, 3, 5];
  return [
    ...clearingOf(rule, trials[0]!.frame),
    ...[2, 3, 5].map((keepFiringFor) => ({ keepFiringFor })),
    ...waits.filter((wait) => wait > Number(rule.for ?? 0)).map((wait) => ({ for: wait })),
    ...[10, 20].map((keepFiringFor) => ({ keepFiringFor })),
  ];
}

/**
 * The gentlest change that ends the flaps and at least halves the firings, since a hold that only
 * makes each flap longer mends nothing. Failing that, the one with the fewest flaps, then firings.
 */
export function findFix(rule: Rule, trials: readonly Trial[]): FlapFix | undefined {
  const before = outcomeOf(rule, trials);
  let best: FlapFix | undefined;
  for (const change of candidatesFor(rule, trials)) {
    const after = outcomeOf({ ...rule, ...change }, trials);
    if (after.flaps >= before.flaps) continue;
    const fix = { change, before, after, series: trials.length };
    if (after.flaps === 0 && after.firings <= before.firings / 2) return fix;
    if (!best || (after.flaps - best.after.flaps || after.firings - best.after.firings) < 0)
      best = fix;
  }
  return best;
}
