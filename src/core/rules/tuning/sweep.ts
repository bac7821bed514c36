import type { Span } from '../../episodes/columns';
import { limitFor } from '../language/evaluation/evaluate-truth';
import type { Bound } from '../language/tree';
import { coveredBy, type PlacedIncident } from './incident';
import { Tally } from './score';
import type { Signal } from './signal';

const LONGEST_IN_HISTOGRAM = 255;
const BLOCK = 32;

export type Cut = Omit<Bound, 'subject'>;

/** Values of `for`, ascending. */
export interface Waits {
  unit: 'episodes' | 'ms';
  values: readonly number[];
}

export interface SweepSettings {
  waits: Waits;
  /** The result of `resolutionsOf`. */
  resolutions: Int32Array;
  triggerLimit?: number;
}

/** The highest value of each block, or with a `sign` of -1 the lowest, negated. */
function blockPeaks(values: Float64Array, sign: number): Float64Array {
  const peaks = new Float64Array(Math.ceil(values.length / BLOCK));
  for (let block = 0; block < peaks.length; block++) {
    let peak = -Infinity;
    for (let at = block * BLOCK, end = Math.min(values.length, at + BLOCK); at < end; at++)
      peak = Math.max(peak, sign * values[at]!);
    peaks[block] = peak;
  }
  return peaks;
}

/**
 * Passes over the blocks that stay under the limit. Within the others it has no branch, which noise
 * would have the processor guess wrongly half the time.
 */
function findEdges(
  values: Float64Array,
  peaks: Float64Array,
  { sign, limit }: { sign: number; limit: number },
  edges: Int32Array,
): number {
  const { length } = values;
  let count = 0;
  let before = 0;
  for (let block = 0; block < peaks.length; block++) {
    if (before === 0 && !(peaks[block]! > limit)) continue;
    for (let at = block * BLOCK, end = Math.min(length, at + BLOCK); at < end; at++) {
      const now = +(sign * values[at]! > limit);
      edges[count] = at;
      count = (count + (now ^ before)) | 0;
      before = now;
    }
  }
  edges[count] = length;
  return count + before;
}

/** Runs that are each a false firing for every wait that they outlast, by their length. */
class LoneRuns {
  private readonly counts = new Int32Array(LONGEST_IN_HISTOGRAM + 1);
  private readonly episodes = new Int32Array(LONGEST_IN_HISTOGRAM + 1);
  private longest = 0;

  add(length: number, untilResolved: number): void {
    if (length > this.longest) this.longest = length;
    this.counts[length]!++;
    this.episodes[length]! += untilResolved;
  }

  addTo(tally: Tally, wait: number): void {
    for (let length = wait; length <= this.longest; length++) {
      const count = this.counts[length]!;
      tally.addFalse(count, this.episodes[length]! - count * (wait - 1));
    }
  }
}

/**
 * Replays one bound for many values of `for` at once. Where a firing resolves does not depend on
 * `for`, so one walk over the runs of true values serves them all.
 */
export class Sweep {
  /** The start and the end of each run in turn. */
  private readonly edges: Int32Array;
  private edgeCount = 0;
  private readonly covered: Span[];
  private readonly peaks: Partial<Record<Cut['direction'], Float64Array>> = {};

  constructor(
    private readonly signal: Signal,
    private readonly placed: readonly PlacedIncident[],
  ) {
    this.edges = new Int32Array(signal.values.length + 2);
    this.covered = coveredBy(placed);
  }

  /** Finds the runs that the tallies after it are about, and counts them. */
  cutAt(cut: Cut): number {
    const { values } = this.signal;
    const limit = limitFor(cut);
    const peaks = (this.peaks[cut.direction] ??= blockPeaks(values, limit.sign));
    this.edgeCount = findEdges(values, peaks, limit, this.edges);
    return this.edgeCount / 2;
  }

  /** One for each wait. */
  tallies({ waits, resolutions, triggerLimit = Infinity }: SweepSettings): Tally[] {
    const { edges, edgeCount, placed } = this;
    const { values, indexes, times, length } = this.signal;
    const tallies = waits.values.map(() => new Tally(placed, this.covered));
    const needs = Float64Array.from(waits.values);
    const inTime = waits.unit === 'ms';
    const lone = new LoneRuns();
    const longestLone = inTime || triggerLimit < Infinity ? -1 : LONGEST_IN_HISTOGRAM;
    const known = values.length;
    // The first `open` waits are firing, each since its `starts`.
    const starts = new Int32Array(needs.length);
    let open = 0;
    let passed = 0;
    let nextIncident = placed[0]?.earliest ?? length;

    for (let edge = 0; edge < edgeCount; edge += 2) {
      const start = edges[edge]!;
      const end = edges[edge + 1]!;
      const next = edge + 2 < edgeCount ? edges[edge + 2]! : known;
      const resolution = resolutions[end]!;
      const resolves = resolution < next;
      if (resolves && open === 0 && end - start <= longestLone) {
        const first = indexes[start]!;
        const last = indexes[end - 1]!;
        while (last >= nextIncident && placed[passed]!.end <= first) {
          nextIncident = placed[++passed]?.earliest ?? length;
        }
        if (indexes[resolution]! <= nextIncident && last - first === end - 1 - start) {
          lone.add(end - start, indexes[resolution]! - first);
          continue;
        }
      }
      const held = inTime ? times[end - 1]! - times[start]! : end - start;
      for (let at = start; open < needs.length && needs[open]! <= held; open++) {
        if (inTime) while (times[at]! - times[start]! < needs[open]!) at++;
        else at = start + needs[open]! - 1;
        starts[open] = indexes[at]!;
      }
      if (!resolves && next < known) continue;
      const resolved = resolves ? indexes[resolution]! : length;
      for (let wait = 0; wait < open; wait++) {
        const tally = tallies[wait]!;
        if (tally.firings < triggerLimit) tally.add(starts[wait]!, resolved);
      }
      open = 0;
    }
    if (!inTime) tallies.forEach((tally, wait) => lone.addTo(tally, needs[wait]!));
    return tallies;
  }
}
