import { TRUTH } from '../replay';
import { TOLERANCE } from '../language/evaluate-truth';
import type { Bound, RuleSpan } from '../language/tree';
import type { PlacedIncident } from './incident';
import { Tally } from './score';
import type { Signal } from './signal';

export type Cut = Omit<Bound, 'subject'>;

/** Values of `for`, ascending. */
export interface Waits {
  unit: 'episodes' | 'ms';
  values: readonly number[];
}

export interface Lifecycle {
  waits: Waits;
  keep?: RuleSpan;
  /** What `clearWhen` says at each of the signal's values. */
  clear?: Uint8Array;
  triggerLimit?: number;
}

/**
 * Replays one bound for many values of `for` at once. Where a firing resolves does not depend on
 * `for`, so one walk over the runs of true values serves them all.
 */
export class Sweep {
  /** The start and the end of each run in turn. */
  private readonly edges: Int32Array;
  private edgeCount = 0;

  constructor(
    private readonly signal: Signal,
    private readonly placed: readonly PlacedIncident[],
  ) {
    this.edges = new Int32Array(signal.values.length + 2);
  }

  /** Finds the runs that the tallies after it are about. */
  cutAt({ direction, inclusive, threshold }: Cut): void {
    const { edges } = this;
    const { values } = this.signal;
    const sign = direction === 'above' ? 1 : -1;
    const slack = Math.abs(threshold) * TOLERANCE + (inclusive ? Number.MIN_VALUE : 0);
    const limit = sign * threshold + (inclusive ? -slack : slack);
    let count = 0;
    let before = 0;
    // Without a branch, which noise would have the processor guess wrongly half the time.
    for (let at = 0; at < values.length; at++) {
      const now = +(sign * values[at]! > limit);
      edges[count] = at;
      count += now ^ before;
      before = now;
    }
    edges[count] = values.length;
    this.edgeCount = count + before;
  }

  /** One for each wait. */
  tallies({ waits, keep, clear, triggerLimit = Infinity }: Lifecycle): Tally[] {
    const { edges, edgeCount } = this;
    const { values, indexes, times, length } = this.signal;
    const tallies = waits.values.map(() => new Tally(this.placed));
    const needs = Float64Array.from(waits.values);
    const inTime = waits.unit === 'ms';
    const resolutionIn = this.resolver(keep, clear);
    // The first `open` waits are firing, each since its `starts`.
    const starts = new Int32Array(needs.length);
    let open = 0;

    for (let edge = 0; edge < edgeCount; edge += 2) {
      const start = edges[edge]!;
      const end = edges[edge + 1]!;
      const held = inTime ? times[end - 1]! - times[start]! : end - start;
      for (let at = start; open < needs.length && needs[open]! <= held; open++) {
        if (inTime) while (times[at]! - times[start]! < needs[open]!) at++;
        else at = start + needs[open]! - 1;
        starts[open] = indexes[at]!;
      }
      if (open === 0) continue;
      const next = edge + 2 < edgeCount ? edges[edge + 2]! : values.length;
      const resolution = resolutionIn(end, next);
      if (resolution >= next && next < values.length) continue;
      const resolved = resolution < next ? indexes[resolution]! : length;
      for (let wait = 0; wait < open; wait++) {
        const tally = tallies[wait]!;
        if (tally.firings < triggerLimit) tally.add(starts[wait]!, resolved);
      }
      open = 0;
    }
    return tallies;
  }

  /** Where a firing resolves among the false values from `start`; at or past `end` if it does not. */
  private resolver(keep?: RuleSpan, clear?: Uint8Array): (start: number, end: number) => number {
    const { times } = this.signal;
    const episodes = keep && 'episodes' in keep ? keep.episodes : 0;
    const ms = keep && 'ms' in keep ? keep.ms : 0;
    if (!clear && ms === 0) return (start) => start + episodes;
    return (start, end) => {
      let passed = 0;
      let first = start;
      for (let at = start; at < end; at++) {
        const truth = clear ? clear[at] : TRUTH.true;
        if (truth === TRUTH.false) passed = 0;
        if (truth !== TRUTH.true) continue;
        if (passed++ === 0) first = at;
        if (ms > 0 ? times[at]! - times[first]! >= ms : passed > episodes) return at;
      }
      return end;
    };
  }
}
