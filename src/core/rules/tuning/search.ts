import type { Bound } from '../language/tree';
import type { PlacedIncident } from './incident';
import { resolutionsOf } from './resolutions';
import { scoreOf, type Counts, type Tally } from './score';
import type { Signal } from './signal';
import { Sweep } from './sweep';
import { digitsOf, searchThresholds } from './thresholds';

const WAITS = [1, 2, 3, 4, 6, 8, 12, 18, 24, 36, 48, 64, 96];
const KEEPS = [0, 1, 3, 6, 12, 24, 48];

/** One setting that was tried, and how it did. Spans are in episodes. */
export interface Candidate extends Counts {
  direction: Bound['direction'];
  threshold: number;
  wait: number;
  keep: number;
  firings: number;
  shareFiring: number;
  score: number;
  /** The mean, in episodes. Early counts as none, or a rule that is mostly firing would win. */
  delay: number;
  /** Episodes firing outside the incidents, plus those of each incident before it is caught. */
  misfit: number;
  /** Lower for a rounder threshold and for fewer settings. */
  complexity: number;
}

function meanDelay({ caughtAt, caught }: Tally, placed: readonly PlacedIncident[]): number {
  const sum = caughtAt.reduce((sum, at, one) => sum + Math.max(0, at - placed[one]!.start), 0);
  return caught > 0 ? sum / caught : 0;
}

function misfitOf(tally: Tally, placed: readonly PlacedIncident[]): number {
  return placed.reduce((sum, { start, end }, one) => {
    const at = tally.caughtAt[one]!;
    return sum + Math.max(0, (at < 0 ? end : at) - start);
  }, tally.episodesFiring - tally.episodesInside);
}

/** Longer incidents may need a longer `keepFiringFor` to make one firing of each. */
function keepsFor({ length }: Signal, placed: readonly PlacedIncident[]): number[] {
  const longest = Math.max(0, ...placed.map(({ start, end }) => end - start));
  const keeps = [...KEEPS];
  for (let keep = 100; keep <= longest; keep *= 10) keeps.push(keep);
  return keeps.filter((keep) => keep <= length / 2);
}

/**
 * Every setting on the grid: each direction in turn, the most extreme threshold first. `clearWhen`
 * is kept for the rule's own direction only. `step` is told the share that is done.
 */
export async function tryAll(
  signal: Signal,
  own: Bound,
  placed: readonly PlacedIncident[],
  triggerLimit: number | undefined,
  step: (done: number) => Promise<void>,
): Promise<Candidate[]> {
  const cuts = (['above', 'below'] as const).flatMap((direction) =>
    searchThresholds(signal, { ...own, direction }, placed).map((threshold) => ({
      direction,
      threshold,
    })),
  );
  const waits = { unit: 'episodes', values: WAITS } as const;
  const holdsWith = (clear: Signal['clear']): { keep: number; resolutions: Int32Array }[] =>
    keepsFor(signal, placed).map((keep) => ({
      keep,
      resolutions: resolutionsOf({ ...signal, clear }, { episodes: keep }),
    }));
  const ownHolds = holdsWith(signal.clear);
  const otherHolds = signal.clear ? holdsWith(undefined) : ownHolds;
  const sweep = new Sweep(signal, placed);
  const candidates: Candidate[] = [];
  for (const [done, { direction, threshold }] of cuts.entries()) {
    sweep.cutAt({ direction, threshold, inclusive: own.inclusive });
    const digits = digitsOf(threshold);
    for (const { keep, resolutions } of direction === own.direction ? ownHolds : otherHolds) {
      await step(done / cuts.length);
      const tallies = sweep.tallies({ waits, resolutions, triggerLimit });
      for (const [row, tally] of tallies.entries()) {
        const wait = WAITS[row]!;
        if (tally.firings === 0) break;
        candidates.push({
          direction,
          threshold,
          wait,
          keep,
          firings: tally.firings,
          caught: tally.caught,
          missed: tally.missed,
          false: tally.false,
          shareFiring: tally.episodesFiring / signal.length,
          score: scoreOf(tally),
          delay: meanDelay(tally, placed),
          misfit: misfitOf(tally, placed),
          complexity: digits + Number(wait > 1) + Number(keep > 0),
        });
      }
    }
  }
  return candidates;
}
