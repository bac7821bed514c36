import { kindOf, type Candidate } from './candidate';

export type Aim =
  | 'recommended'
  | 'bestFit'
  | 'oneMetric'
  | 'leastOpen'
  | 'mostCaught'
  | 'fewestFalse'
  | 'earliest'
  | 'plain'
  | 'spikes'
  | 'lasting'
  | 'grouped'
  | 'opposite'
  | 'unusual';

export interface TradeOff {
  aim: Aim;
  candidate: Candidate;
}

type Cost = (candidate: Candidate) => number;

/** How much merit a card may give up for being better at one thing. Beyond it lie lucky fits. */
const CLOSE_MERIT = 0.2;

/** The lowest by the first cost; each further cost breaks the ties of those before it. */
export function least(candidates: readonly Candidate[], costs: Cost[]): Candidate | undefined {
  const isLess = (a: Candidate, b: Candidate): boolean => {
    const deciding = costs.find((cost) => cost(a) !== cost(b));
    return deciding !== undefined && deciding(a) < deciding(b);
  };
  return candidates.reduce((a, b) => (a && !isLess(b, a) ? a : b), candidates[0]);
}

export function distinct(picks: [Aim, Candidate | undefined][]): TradeOff[] {
  const found = picks.flatMap(([aim, candidate]) => (candidate ? { aim, candidate } : []));
  return found.filter(
    ({ candidate }, at) => found.findIndex((one) => one.candidate === candidate) === at,
  );
}

/** The one of most merit first, then others that each beat it at something. */
export function tradeOffsOnIncidents(all: readonly Candidate[]): TradeOff[] {
  const among = (fits: (one: Candidate) => boolean, ...first: Cost[]): Candidate | undefined =>
    least(all.filter(fits), [...first, (one) => -one.merit]);
  const best = among(() => true);
  if (!best) return [];
  const isClose = (one: Candidate): boolean => one.merit >= best.merit - CLOSE_MERIT;
  const isSooner = (one: Candidate): boolean =>
    one.caught >= best.caught && best.delay - one.delay >= Math.max(1, best.delay / 4);
  const isLessOpen = (one: Candidate): boolean =>
    one.score >= best.score && one.shareFiring <= best.shareFiring / 2;
  return distinct([
    ['recommended', best],
    [
      'bestFit',
      among(
        (one) => one.score > best.score,
        (one) => -one.score,
      ),
    ],
    ['plain', among((one) => kindOf(one) === 'plain')],
    ['oneMetric', among((one) => kindOf(one) !== 'either')],
    ['mostCaught', among((one) => one.caught > best.caught && isClose(one))],
    ['fewestFalse', among((one) => one.false < best.false && isClose(one))],
    ['earliest', among((one) => isSooner(one) && isClose(one))],
    ['leastOpen', among((one) => isLessOpen(one) && isClose(one))],
  ]);
}
