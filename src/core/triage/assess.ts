import { hasGoneOut } from '../alerts/notice';
import { DAY_MS } from '../time';
import {
  factorsOf,
  FLAPS_TO_FLAPPING,
  isDecisive,
  isDelivered,
  isFlap,
  isMaterial,
  isSlight,
  urgencyOf,
  type Factors,
} from './factors';
import {
  isInWindow,
  type Firing,
  type Handling,
  type RuleHistory,
  type Muting,
  type RuleOnSeries,
} from './history';

const RETURNS = 3;
export const RETURNS_WITHIN_MS = 7 * DAY_MS;
export const MOST_EVIDENCE = 8;

export type Omission = Muting | Handling | 'delivered' | 'marginal' | 'flap' | 'gap';
export type LeftOut = Partial<Record<Omission, number>>;

/** What one rule on one series brings to an item of the inbox. */
export interface Trouble extends RuleOnSeries {
  /** Replayed firings have no priority, since nobody could have been told. */
  priority?: 1 | 2;
  score: number;
  /** The firing that the factors are of. */
  worst: Firing;
  factors: Factors;
  /** The firings that nobody has heard of or dealt with, oldest first. */
  missed: Firing[];
  /** How many material firings the window holds, and the latest of them, newest first. */
  count: number;
  evidence: Firing[];
  returning: boolean;
  /** What it had been marked as before it fired again or turned critical. */
  reopened?: Handling;
}

export interface Flapping extends RuleOnSeries {
  flaps: number;
  /** The episode from which to replay a fix. */
  from: number;
  critical: boolean;
}

export interface Blind extends RuleOnSeries {
  spells: number;
  /** The first episode of the latest spell. */
  from: number;
  open: boolean;
  /** Why the latest episode cannot be judged. The inbox looks this up for open spells. */
  cause?: string;
}

export interface Assessment {
  subject: RuleOnSeries;
  /** The window's firings, unless the rule is muted on the series. */
  firings: Firing[];
  trouble?: Trouble;
  flapping?: Flapping;
  blind?: Blind;
  leftOut: LeftOut;
}

/** A rule keeps returning if it fired three times within a week, over a day or more. */
export function keepsReturning(firings: readonly Firing[]): boolean {
  const times = firings.flatMap((one) => (isMaterial(one) ? (one.fromTime ?? []) : []));
  const last = times.at(-1) ?? 0;
  const recent = times.filter((time) => last - time <= RETURNS_WITHIN_MS);
  return recent.length >= RETURNS && last - recent[0]! >= DAY_MS;
}

function priorityOf({ told }: Factors): Trouble['priority'] {
  return told && (hasGoneOut(told) ? 2 : 1);
}

type Ranked = Pick<Trouble, 'priority' | 'score'>;

export function byUrgency(a: Ranked, b: Ranked): number {
  return (a.priority ?? 0) - (b.priority ?? 0) || b.score - a.score;
}

/** The latest wins a tie. */
function worstOf(
  firings: Firing[],
  history: RuleHistory,
): Pick<Trouble, 'worst' | 'factors'> & Ranked {
  return firings
    .map((worst) => {
      const factors = factorsOf(worst, history);
      return { worst, factors, score: urgencyOf(factors), priority: priorityOf(factors) };
    })
    .reduce((worst, next) => (byUrgency(next, worst) <= 0 ? next : worst));
}

/** Decides what becomes of each firing and blind spell of one rule on one series. */
export function assess(history: RuleHistory): Assessment {
  const {
    ruleId,
    rule,
    seriesId,
    series,
    probe,
    sample,
    latest,
    since,
    muted,
    handled,
    knownThrough = 0,
  } = history;
  const pair = { ruleId, rule, seriesId, series, probe, sample, latest };
  const firings = history.firings.filter((firing) => isInWindow(firing, since));
  const spells = history.blind.filter((spell) => isInWindow(spell, since));
  const result: Assessment = { subject: pair, firings: muted ? [] : firings, leftOut: {} };
  const leaveOut = (reason: Omission, count = 1): void => {
    if (count > 0) result.leftOut[reason] = (result.leftOut[reason] ?? 0) + count;
  };
  if (muted) {
    leaveOut(muted, firings.length + spells.length);
    return result;
  }

  const flaps = firings.filter((firing) => isFlap(firing) && !firing.retuned);
  const isFlapping = flaps.length >= FLAPS_TO_FLAPPING;
  if (isFlapping && flaps.at(-1)!.to! > knownThrough) {
    const critical = flaps.some(({ criticalFrom }) => criticalFrom !== undefined);
    result.flapping = { ...pair, flaps: flaps.length, from: flaps[0]!.from, critical };
  }

  const spell = spells.at(-1);
  if (spell) {
    const open = spell.to === undefined;
    if (!open && spells.length === 1) leaveOut('gap');
    else if (spell.from <= knownThrough) leaveOut('acknowledged', spells.length);
    else result.blind = { ...pair, spells: spells.length, from: spell.from, open };
  }

  const material = firings.filter(isMaterial);
  const returning = keepsReturning(history.firings.filter(({ deliveries }) => deliveries));
  const omissionOf = (firing: Firing): Omission | 'bundled' | undefined => {
    const flap = isFlap(firing);
    // The slight flaps of a rule that flaps say that it needs mending, and nothing more.
    const isMereFlap = flap && isSlight(firing) && (isFlapping || firing.retuned);
    if (!isMaterial(firing) || isMereFlap) {
      if (!flap || firing.retuned) return 'marginal';
      if (!isFlapping) return flaps.length === 1 ? 'flap' : 'marginal';
      return result.flapping ? 'bundled' : 'acknowledged';
    }
    const newsFrom = Math.max(firing.criticalFrom ?? firing.from, firing.change?.since ?? 0);
    if (handled && newsFrom <= handled.through) return handled.as;
    if (returning) return undefined;
    if (firing.to !== undefined && isDelivered(firing)) return 'delivered';
    return flap && !isDecisive(firing) && material.length === 1 && !handled ? 'flap' : undefined;
  };
  const missed = firings.filter((firing) => {
    const omission = omissionOf(firing);
    if (omission && omission !== 'bundled') leaveOut(omission);
    return !omission;
  });
  if (missed.length > 0) {
    result.trouble = {
      ...pair,
      ...worstOf(missed, history),
      missed,
      count: material.length,
      evidence: material.slice(-MOST_EVIDENCE).reverse(),
      returning,
      reopened: handled?.as,
    };
  }
  return result;
}
