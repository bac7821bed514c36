import { withBound } from '../../language/bound';
import type { Bound } from '../../language/tree';
import type { Rule } from '../../rule';
import { coveredBy, type PlacedIncident } from '../incident';
import { scoreOf, type Counts, type Tally } from '../score';
import { digitsOf } from '../thresholds';
import type { Kind, Shape } from './shapes';

/** One bound of a rule. */
export interface Part {
  shape: Shape;
  direction: Bound['direction'];
  threshold: number;
}

/** One bound, or an OR of two, with `for` and `keepFiringFor` in episodes. */
export interface Setting {
  parts: Part[];
  wait: number;
  keep: number;
}

export interface Figures extends Counts {
  firings: number;
  shareFiring: number;
  score: number;
  /** The mean, in episodes. Early counts as none, or a rule that is mostly firing would win. */
  delay: number;
  /** Episodes firing outside the incidents, plus those of each incident before it is caught. */
  misfit: number;
  /** For each incident, where the first firing that caught it began, or -1. */
  caughtAt: Int32Array;
}

/** A setting that was tried, and how it did. */
export interface Candidate extends Setting, Figures {
  /** The share of its score that it keeps when its thresholds are a little off. */
  steadiness: number;
  /** The share of the episodes at which it has nothing to compare. */
  shareUnknown: number;
  merit: number;
}

/** What each drawback takes off a score. */
const COST = {
  /** For each step of complexity, with one incident. More incidents leave less room for luck. */
  complexity: 0.04,
  /** For each doubling of the time for which a rule is late, or open outside the incidents. */
  misfit: 0.04,
  /** For a rule whose firings are nearly all repeats within an incident. */
  repeats: 0.05,
  /** For a rule that can judge nothing, and so has no chance to be false. */
  unknown: 0.1,
  /** For each digit of a threshold, and for each of `for` and `keepFiringFor`. It breaks ties. */
  detail: 0.002,
};
const COMPLEXITY_OF_OR = 2;
/** A misfit counts as slight up to this share of the incidents' length. */
const SLIGHT_MISFIT = 1 / 8;

export function episodesIn(placed: readonly PlacedIncident[]): number {
  return coveredBy(placed).reduce((sum, { start, end }) => sum + end - start, 0);
}

export function figuresOf(
  tally: Tally,
  placed: readonly PlacedIncident[],
  episodes: number,
): Figures {
  const { firings, caught, missed, caughtAt } = tally;
  let [late, unseen] = [0, 0];
  placed.forEach(({ start, end }, one) => {
    if (caughtAt[one]! < 0) unseen += end - start;
    else late += Math.max(0, caughtAt[one]! - start);
  });
  return {
    firings,
    caught,
    missed,
    false: tally.false,
    shareFiring: tally.episodesFiring / episodes,
    score: scoreOf(tally),
    delay: caught > 0 ? late / caught : 0,
    misfit: tally.episodesFiring - tally.episodesInside + late + unseen,
    caughtAt,
  };
}

export function kindOf({ parts }: Setting): Kind {
  return parts.length > 1 ? 'either' : parts[0]!.shape.kind;
}

/**
 * How good a rule is likely to be on new data: halfway between its score and that of the patch
 * around it, less its drawbacks. `covered` is the number of episodes in the incidents.
 */
export function meritOf(one: Omit<Candidate, 'merit'>, covered: number): number {
  let complexity = (one.parts.length - 1) * COMPLEXITY_OF_OR;
  let detail = Number(one.wait > 1) + Number(one.keep > 0);
  for (const { shape, threshold } of one.parts) {
    complexity += shape.complexity;
    detail += digitsOf(threshold);
  }
  const repeats = Math.max(0, one.firings - one.caught - one.false) / one.firings;
  const misfit = one.misfit / Math.max(1, covered);
  return (
    (one.score * (1 + one.steadiness)) / 2 -
    (COST.complexity * complexity) / Math.sqrt(one.caught + one.missed) -
    COST.misfit * Math.log2(1 + misfit / SLIGHT_MISFIT) -
    COST.repeats * repeats -
    COST.unknown * one.shareUnknown -
    COST.detail * detail
  );
}

/** What turns the draft into this rule. An undefined field is to be removed. */
export function changesFor(draft: Rule, { parts, wait, keep }: Setting): Partial<Rule> {
  const { shape, direction } = parts[0]!;
  const isAsWritten = parts.length === 1 && shape.isOwn && direction === shape.bound.direction;
  return {
    when: parts.map((part) => withBound(part.shape.when, part)).join(' OR '),
    for: wait > 1 ? wait : undefined,
    keepFiringFor: keep > 0 ? keep : undefined,
    clearWhen: isAsWritten ? draft.clearWhen : undefined,
  };
}
