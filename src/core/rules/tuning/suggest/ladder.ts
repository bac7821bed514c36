import { firstIndex } from '../../../first-index';
import type { Bound } from '../../language/tree';
import type { PlacedIncident } from '../incident';
import type { Signal } from '../signal';
import { ascending, isWhole, roundestBetween, signOf } from '../thresholds';

// Everything here works on "above"; "below" is the same with the signs turned.

const SAMPLE_SIZE = 4096;
/** The most extreme values are ranked exactly, since a sample would miss them. */
const TAIL_IN_SAMPLE = 16;
const RANK_GROWTH = 1.3;
const DISTANCE_GROWTH = 1.1;
const MOST_STEPS_IN_A_GAP = 24;
const MOST_PEAKS = 32;

/**
 * A threshold's patch: how much further from the middle of the data each neighbour lies. Factors
 * suit an incident that is ten times the noise as well as one that barely shows.
 */
const PATCH = [1.1, 1.25, 1.5, 1.9].flatMap((factor) => [factor, 1 / factor]);

/** The thresholds to try in one direction, from the most extreme to the mildest. */
export interface Ladder {
  thresholds: number[];
  /** For each threshold, the rungs that stand for its neighbours. Some may be off the ladder. */
  patches: number[][];
}

export function sampleOf(values: Float64Array, sign: number): Float64Array {
  const size = Math.min(SAMPLE_SIZE, values.length);
  // Steps of the golden ratio fall on no one phase of a cycle.
  const indexOf = (at: number): number =>
    size === values.length ? at : Math.floor(((at * 0.6180339887498949) % 1) * values.length);
  return Float64Array.from({ length: size }, (_, at) => sign * values[indexOf(at)]!).sort();
}

/** The values at ranks that grow by a factor, from the highest down to the share `reach`. */
function rankedMarks(
  { values }: Signal,
  sign: number,
  sample: Float64Array,
  reach: number,
): number[] {
  const floor = sample.at(-TAIL_IN_SAMPLE) ?? sample[0]!;
  const above: number[] = [];
  for (let at = 0; at < values.length; at++)
    if (sign * values[at]! > floor) above.push(sign * values[at]!);
  const tail = Float64Array.from(above).sort();
  const sampled = (share: number): number => sample.at(-Math.ceil(share * sample.length))!;
  const marks = [sampled(reach)];
  for (let rank = 1; rank < values.length * reach; rank = Math.ceil(rank * RANK_GROWTH))
    marks.push(tail.at(-rank) ?? Math.min(floor, sampled(rank / values.length)));
  return marks;
}

function peaksOf(
  { values, indexes }: Signal,
  sign: number,
  placed: readonly PlacedIncident[],
): number[] {
  const stride = Math.ceil(placed.length / MOST_PEAKS);
  return placed
    .filter((_, at) => at % stride === 0)
    .map(({ start, end }) => {
      let peak = -Infinity;
      const first = firstIndex(indexes.length, (at) => indexes[at]! >= start);
      for (let at = first; indexes[at]! < end; at++) peak = Math.max(peak, sign * values[at]!);
      return peak;
    });
}

/** Round thresholds: dense where few values lie beyond them, and under each incident's peak. */
export function ladderOf(
  signal: Signal,
  bound: Bound,
  placed: readonly PlacedIncident[],
  reach: number,
): Ladder {
  const sign = signOf(bound.direction);
  const sample = sampleOf(signal.values, sign);
  const marks = [...rankedMarks(signal, sign, sample, reach), ...peaksOf(signal, sign, placed)];
  const base = marks[0]!;
  const ranked = ascending(marks.filter((mark) => mark >= base));

  // Distances count from one spread below the base, so that thresholds beside it have neighbours.
  const spread = sample[Math.floor(sample.length * (1 - reach / 3))]! - base;
  const origin = base - (spread || (ranked[1]! - base) / 4);
  const filled = ranked.flatMap((mark, at) => {
    const ratio = ((ranked[at + 1] ?? mark) - origin) / (mark - origin);
    const steps = Math.min(MOST_STEPS_IN_A_GAP, Math.log(ratio) / Math.log(DISTANCE_GROWTH));
    return Array.from({ length: Math.ceil(steps) || 1 }, (_, step) =>
      step === 0 ? mark : origin + (mark - origin) * ratio ** (step / Math.ceil(steps)),
    );
  });
  const whole = isWhole(signal, bound);
  const edges = (whole ? ascending(filled.map(Math.round)) : filled).reverse();
  const rungs = edges
    .slice(1)
    .map((edge, at) =>
      bound.inclusive ? -roundestBetween(-edges[at]!, -edge) : roundestBetween(edge, edges[at]!),
    );
  // A whole threshold stands for everything up to the next whole number, so its patch lies around
  // the middle of that stretch, by the same factors.
  const distanceOf = (rung: number): number => {
    const low = rung - origin - Number(whole && bound.inclusive);
    return whole && low > 0 ? Math.sqrt(low * (low + 1)) : rung - origin;
  };
  const rungAt = (value: number): number =>
    firstIndex(edges.length, (at) => edges[at]! <= value) - 1;
  return {
    thresholds: rungs.map((rung) => sign * rung + 0),
    patches: rungs.map((rung) => PATCH.map((factor) => rungAt(origin + distanceOf(rung) * factor))),
  };
}

/** The same thresholds for the other direction, where they are its mild half. */
export function turned({ thresholds, patches }: Ladder): Ladder {
  const last = thresholds.length - 1;
  return {
    thresholds: thresholds.toReversed(),
    patches: patches.map((patch) => patch.map((rung) => last - rung)).reverse(),
  };
}
