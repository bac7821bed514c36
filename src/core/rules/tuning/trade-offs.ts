import type { Bound } from '../language/tree';
import type { Candidate } from './search';

export type Aim =
  | 'best'
  | 'leastOpen'
  | 'mostCaught'
  | 'fewestFalse'
  | 'earliest'
  | 'plain'
  | 'spikes'
  | 'lasting'
  | 'grouped'
  | 'opposite';

export interface TradeOff {
  aim: Aim;
  candidate: Candidate;
}

type Cost = (candidate: Candidate) => number;

const MOST_SHOWN = 4;
// A rule that is always firing meets any budget, and tells nobody anything.
const MOST_FIRING_ON_A_BUDGET = 0.25;

const SIMPLEST: Cost[] = [(one) => one.complexity, (one) => one.keep, (one) => one.wait];
const BEST: Cost[] = [(one) => -one.score, (one) => one.firings, (one) => one.misfit, ...SIMPLEST];

/** The lowest by the first cost; each further cost breaks the ties of those before it. */
function least(candidates: readonly Candidate[], costs: Cost[]): Candidate | undefined {
  const isLess = (a: Candidate, b: Candidate): boolean => {
    const deciding = costs.find((cost) => cost(a) !== cost(b));
    return deciding !== undefined && deciding(a) < deciding(b);
  };
  return candidates.reduce((a, b) => (a && !isLess(b, a) ? a : b), candidates[0]);
}

function distinct(picks: [Aim, Candidate | undefined][]): TradeOff[] {
  const found = picks.flatMap(([aim, candidate]) => (candidate ? { aim, candidate } : []));
  return found
    .filter(({ candidate }, at) => found.findIndex((one) => one.candidate === candidate) === at)
    .slice(0, MOST_SHOWN);
}

/** The best first, then others that each beat it at something. None fires for over `mostFiring`. */
export function tradeOffsOnIncidents(all: readonly Candidate[], mostFiring: number): TradeOff[] {
  const useful = all.filter((one) => one.caught > 0 && one.shareFiring <= mostFiring);
  const best = least(useful, BEST);
  if (!best) return [];
  const among = (fits: (one: Candidate) => boolean, ...first: Cost[]): Candidate | undefined =>
    least(useful.filter(fits), [...first, ...BEST]);
  const isPlain = (one: Candidate): boolean => one.wait === 1 && one.keep === 0;
  const isSooner = (one: Candidate): boolean =>
    one.caught >= best.caught &&
    one.score >= best.score * 0.75 &&
    best.delay - one.delay >= Math.max(1, best.delay / 4);
  return distinct([
    ['best', best],
    [
      'leastOpen',
      among(
        (one) => one.score === best.score,
        (one) => one.shareFiring,
      ),
    ],
    [
      'mostCaught',
      among(
        (one) => one.caught > best.caught,
        (one) => one.missed,
      ),
    ],
    [
      'fewestFalse',
      among(
        (one) => one.false < best.false,
        (one) => one.false,
      ),
    ],
    ['earliest', among(isSooner)],
    ['plain', among(isPlain)],
  ]);
}

/** For a few shapes of rule, the most sensitive threshold before the budget is first passed. */
export function tradeOffsOnBudget(
  all: readonly Candidate[],
  direction: Bound['direction'],
  budget: number,
): TradeOff[] {
  const within = (side: Bound['direction'], wait: number, keep: number): Candidate | undefined => {
    const shape = all.filter(
      (one) => one.direction === side && one.wait === wait && one.keep === keep,
    );
    const over = shape.findIndex(
      (one) => one.firings > budget || one.shareFiring > MOST_FIRING_ON_A_BUDGET,
    );
    const fitting = over < 0 ? shape : shape.slice(0, over);
    return least(fitting.reverse(), [(one) => -one.firings, ...SIMPLEST]);
  };
  const other = direction === 'above' ? 'below' : 'above';
  return distinct([
    ['spikes', within(direction, 1, 0)],
    ['grouped', within(direction, 1, 12) ?? within(direction, 1, 48)],
    ['lasting', within(direction, 6, 3) ?? within(direction, 3, 3) ?? within(direction, 2, 1)],
    ['opposite', within(other, 3, 3) ?? within(other, 1, 0)],
  ]);
}
