/**
 * `false OR unknown` is unknown, and `usual` is unknown for days at a series' start. Left at that, an
 * OR would add up lone breaches of its other side and never resolve. So in a rule's `when`, an
 * alternative that lacks only earlier values sits out, as it does in Prometheus.
 */
import { TRUTH, type Frame } from '../../engine/replay';
import { evaluateCondition } from './evaluate';
import { readName } from './evaluate-names';
import { joinedBy, nodesOf } from '../names';
import { isSeasonalCall } from '../seasons';
import type { Tree } from '../tree';

/** An alternative's verdict. The highest among a condition's alternatives is the condition's. */
const RANK = { sitsOut: 0, false: 1, unknown: 2, true: 3 };
const RANK_OF_TRUTH = Uint8Array.of(RANK.false, RANK.true, RANK.unknown);
const TRUTH_OF_RANK = Uint8Array.of(TRUTH.unknown, TRUTH.false, TRUTH.unknown, TRUTH.true);

/** One `TRUTH` for each episode of the frame, as the rule's life goes by it. */
export function evaluateWhen(when: Tree, frame: Frame): Uint8Array {
  const alternatives = joinedBy(['OR'], when);
  if (alternatives.length === 1 || !nodesOf(when).some(isSeasonalCall))
    return evaluateCondition(when, frame);
  const ranks = new Uint8Array(frame.episodes.length);
  for (const alternative of alternatives) {
    const nodes = nodesOf(alternative);
    const maySitOut = nodes.some(isSeasonalCall);
    const read = nodes.flatMap((node) => (node.kind === 'name' ? readName(node, frame) : []));
    const hasValues = (at: number): boolean =>
      read.every(({ values }) => !Number.isNaN(values[at]));
    const truths = evaluateCondition(alternative, frame);
    for (let at = 0; at < ranks.length; at++) {
      if (maySitOut && truths[at] === TRUTH.unknown && hasValues(at)) continue;
      ranks[at] = Math.max(ranks[at]!, RANK_OF_TRUTH[truths[at]!]!);
    }
  }
  for (let at = 0; at < ranks.length; at++) ranks[at] = TRUTH_OF_RANK[ranks[at]!]!;
  return ranks;
}
