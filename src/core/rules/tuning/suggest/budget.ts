/** Suggestions for a series without incidents, where all there is to go on is how often a rule fires. */
import { evaluateNumber } from '../../language/evaluation/evaluate';
import type { Bound } from '../../language/tree';
import { digitsOf, oppositeOf } from '../thresholds';
import type { Candidate } from './candidate';
import { sampleOf } from './ladder';
import { tryShape, type Ground } from './search';
import type { Shape } from './shapes';
import { distinct, least, type TradeOff } from './trade-offs';

// A rule that is always firing meets any budget, and tells nobody anything.
const MOST_FIRING = 0.25;
/** A cycle is real if taking the usual level away leaves less than this share of the spread. */
const SPREAD_LEFT_BY_A_CYCLE = 0.6;

type Timing = [wait: number, keep: number];

/** For the first timing that has one, the most sensitive threshold before the budget is passed. */
function within(
  tried: readonly Candidate[],
  budget: number,
  side: Bound['direction'],
  ...timings: Timing[]
): Candidate | undefined {
  for (const [wait, keep] of timings) {
    const ladder = tried.filter(
      (one) => one.parts[0]!.direction === side && one.wait === wait && one.keep === keep,
    );
    const over = ladder.findIndex((one) => one.firings > budget || one.shareFiring > MOST_FIRING);
    const fitting = over < 0 ? ladder : ladder.slice(0, over);
    const found = least(fitting.reverse(), [
      (one) => -one.firings,
      (one) => digitsOf(one.parts[0]!.threshold),
    ]);
    if (found) return found;
  }
  return undefined;
}

/** The range of the middle four fifths of a shape's values. */
function spreadOf({ bound }: Shape, { frame }: Ground): number {
  const known = sampleOf(evaluateNumber(bound.subject, frame), 1).filter(Number.isFinite);
  return known[Math.floor(known.length * 0.9)]! - known[Math.floor(known.length * 0.1)]!;
}

/** The difference from the usual level that leaves the least spread, if the metric has a cycle. */
function departureAmong([own, ...others]: readonly Shape[], ground: Ground): Shape | undefined {
  let found: Shape | undefined;
  let lowest = spreadOf(own!, ground) * SPREAD_LEFT_BY_A_CYCLE;
  for (const shape of others) {
    const { subject } = shape.bound;
    if (shape.isOwn || subject.kind !== 'arithmetic' || subject.operator !== '-') continue;
    const spread = spreadOf(shape, ground);
    if (spread < lowest) [found, lowest] = [shape, spread];
  }
  return found;
}

/** Yields the cards for the draft's own subject, and then the same with one for its cycle. */
export async function* tradeOffsOnBudget(
  shapes: readonly Shape[],
  ground: Ground,
  budget: number,
  pause: (done: number) => Promise<void>,
): AsyncGenerator<TradeOff[]> {
  const { direction } = shapes[0]!.bound;
  const tried = await tryShape(shapes[0]!, ground, (done) => pause(done / 2));
  const own = distinct([
    ['spikes', within(tried, budget, direction, [1, 0])],
    ['grouped', within(tried, budget, direction, [1, 12], [1, 48])],
    ['lasting', within(tried, budget, direction, [6, 3], [3, 3], [2, 1])],
    ['opposite', within(tried, budget, oppositeOf(direction), [3, 3], [1, 0])],
  ]);
  yield own;
  const departure = departureAmong(shapes, ground);
  if (!departure) return;
  const departures = await tryShape({ ...departure, directions: [direction] }, ground, (done) =>
    pause((1 + done) / 2),
  );
  yield [...own, ...distinct([['unusual', within(departures, budget, direction, [3, 3], [1, 0])]])];
}
