import { advance, initialState } from '../../engine/advance';
import type { Replay } from '../../engine/replay';
import type { Bound } from '../../language/tree';
import { withinScale } from '../../language/evaluation/zscore';
import { compileRule, type Rule } from '../../rule';
import type { PlacedIncident } from '../incident';
import { resolutionsOf } from '../resolutions';
import { signalOf, type Signal, type Tuning } from '../signal';
import { Sweep } from '../sweep';
import { oppositeOf, signOf } from '../thresholds';
import { episodesIn, figuresOf, meritOf, type Candidate, type Figures } from './candidate';
import { ladderOf, turned, type Ladder } from './ladder';
import type { Shape } from './shapes';

const WAITS = [1, 2, 3, 4, 6, 8, 12, 18, 24, 36, 48, 64, 96];
const KEEPS = [0, 1, 3, 6, 12, 24, 48];

/** A rule that fires for a greater share of the series can score well by luck, and is no alert. */
export const MOST_FIRING = 0.5;
/** A "departure" that more of the series shows is none, and could only fit by luck. */
const REACH_OF_A_DEPARTURE = 0.2;
const LEAST_ZSCORE = 1;
/**
 * A threshold that is crossed more often than this lies deep in the noise, where an average does
 * better. Those are the costliest to try, so the search goes no milder.
 */
const MOST_RUNS = 5000;
/** On a budget there is only the one shape, and no average to turn to. */
const MOST_RUNS_ON_A_BUDGET = 150_000;

/** What a search is fitted to: the whole series, or its earlier part. */
export interface Ground extends Pick<Tuning, 'rule' | 'frame'> {
  placed: readonly PlacedIncident[];
}

export function replayOn({ rule, frame }: Ground, changes: Partial<Rule>): Replay {
  return advance(compileRule({ ...rule.source, ...changes }), initialState(), frame).replay;
}

/** A share of the series, raised where the incidents themselves cover much of it. */
export function shareBeyond(least: number, { frame, placed }: Ground): number {
  return Math.min(1, Math.max(least, (2 * episodesIn(placed)) / frame.episodes.length));
}

/** Longer incidents may need a longer `keepFiringFor` to make one firing of each. */
function keepsFor({ length }: Signal, placed: readonly PlacedIncident[]): number[] {
  const longest = Math.max(0, ...placed.map(({ start, end }) => end - start));
  const keeps = [...KEEPS];
  for (let keep = 100; keep <= longest; keep *= 10) keeps.push(keep);
  return keeps.filter((keep) => keep <= length / 2);
}

/** For each rung of the ladder and each wait, what the rule did, if it fired. */
type Grid = Figures[][];

/** The share of a cell's score that the cells around it keep: nearby thresholds, and waits. */
function steadinessOf(grid: Grid, { patches }: Ladder, rung: number, row: number): number {
  const { score } = grid[rung]![row]!;
  const scoreAt = (at: number, wait: number): number =>
    Math.min(score, grid[at]?.[Math.max(0, wait)]?.score ?? 0);
  const patch = patches[rung]!;
  let sum = scoreAt(rung, row - 1) + scoreAt(rung, row + 1);
  for (const at of patch) sum += scoreAt(at, row);
  return score > 0 ? sum / (patch.length + 2) / score : 0;
}

/** Every setting of one shape that fires: each direction in turn, the most extreme threshold first. */
export async function tryShape(
  shape: Shape,
  ground: Ground,
  pause: (done: number) => Promise<void>,
): Promise<Candidate[]> {
  const { rule, frame, placed } = ground;
  const own = shape.isOwn ? rule : { ...rule, clearWhen: undefined };
  const signal = signalOf(shape.bound.subject, own, frame);
  if (signal.values.length === 0) return [];
  const shareUnknown = 1 - signal.values.length / signal.length;
  const covered = episodesIn(placed);
  const keeps = keepsFor(signal, placed);
  const waits = { unit: 'episodes', values: WAITS } as const;
  const onScale = { ...signal, values: withinScale(shape.bound.subject, signal.values) };
  const sweep = new Sweep(signal, placed);
  // Without `clearWhen` a firing resolves `keep` values on, so one array serves every `keep`.
  const counting = new Int32Array(signal.values.length + 1 + (keeps.at(-1) ?? 0));
  for (let at = 0; at < counting.length; at++) counting[at] = at;
  const isWorkedOut = shape.kind === 'zscore' || shape.kind === 'usual';
  const reach = shareBeyond(isWorkedOut ? REACH_OF_A_DEPARTURE : MOST_FIRING, ground);
  const mostRuns = placed.length > 0 ? MOST_RUNS : MOST_RUNS_ON_A_BUDGET;
  const ladderFacing = (direction: Bound['direction']): Ladder =>
    ladderOf(onScale, { ...shape.bound, direction }, placed, reach);
  const candidates: Candidate[] = [];

  for (const [side, direction] of shape.directions.entries()) {
    const { inclusive } = shape.bound;
    const clear = direction === shape.bound.direction ? signal.clear : undefined;
    const holds = keeps.map((keep) =>
      clear ? resolutionsOf(signal, { episodes: keep }) : counting.subarray(keep),
    );
    const ladder = shape.isMild
      ? turned(ladderFacing(oppositeOf(direction)))
      : ladderFacing(direction);
    const grids = keeps.map((): Grid => []);
    for (const [rung, threshold] of ladder.thresholds.entries()) {
      if (shape.kind === 'zscore' && signOf(direction) * threshold < LEAST_ZSCORE) break;
      if (sweep.cutAt({ direction, threshold, inclusive }) > mostRuns) break;
      for (const [at, resolutions] of holds.entries()) {
        await pause((side + rung / ladder.thresholds.length) / shape.directions.length);
        const tallies = sweep.tallies({ waits, resolutions, triggerLimit: rule.triggerLimit });
        const fired = tallies.filter(({ firings }) => firings > 0);
        grids[at]!.push(fired.map((tally) => figuresOf(tally, placed, signal.length)));
      }
    }
    for (const [rung, threshold] of ladder.thresholds.entries()) {
      const parts = [{ shape, direction, threshold }];
      for (const [at, grid] of grids.entries()) {
        for (const [row, figures] of (grid[rung] ?? []).entries()) {
          const steadiness = steadinessOf(grid, ladder, rung, row);
          const [wait, keep] = [WAITS[row]!, keeps[at]!];
          const one = { parts, wait, keep, steadiness, shareUnknown, merit: 0, ...figures };
          one.merit = meritOf(one, covered);
          candidates.push(one);
        }
      }
    }
  }
  return candidates;
}
