import { TIME } from '../../episodes/fields';
import { evaluateCondition, evaluateNumber } from '../language/evaluation/evaluate';
import type { Bound, Tree } from '../language/tree';
import type { Frame } from '../engine/replay';
import type { CompiledRule } from '../rule';
import type { Incident } from './incident';

export const NEVER_KNOWN =
  'The rule has no value to compare at any episode of this series. Shorten its window, check when it is valid, or tune on something else.';

export interface Tuning {
  rule: CompiledRule;
  bound: Bound;
  frame: Frame;
  incidents: readonly Incident[];
}

/** What a bound is compared with. Unknown values change no state, so they are left out. */
export interface Signal {
  values: Float64Array;
  /** Where in the series each value stands. */
  indexes: Int32Array;
  /** The times are empty if the series has none. */
  times: Float64Array;
  /** What the rule's `clearWhen` says at each value. */
  clear?: Uint8Array;
  /** How many episodes the rule is evaluated on, known or not. */
  length: number;
}

function pick<Values extends Float64Array | Uint8Array>(
  from: ArrayLike<number>,
  indexes: Int32Array,
  into: Values,
): Values {
  for (let at = 0; at < indexes.length; at++) into[at] = from[indexes[at]!]!;
  return into;
}

/** Takes the known values of the episodes before the rule stops being valid. */
export function signalOf(
  subject: Tree | Float64Array,
  { clearWhen, validUntil = Infinity }: CompiledRule,
  frame: Frame,
): Signal {
  const all = subject instanceof Float64Array ? subject : evaluateNumber(subject, frame);
  const times = frame.episodes.columns.get(TIME);
  const known = new Int32Array(all.length);
  let count = 0;
  let length = 0;
  for (; length < all.length && !(times && times[length]! >= validUntil); length++) {
    if (!Number.isNaN(all[length])) known[count++] = length;
  }
  const indexes = known.subarray(0, count);
  return {
    values: pick(all, indexes, new Float64Array(count)),
    indexes,
    times: times ? pick(times, indexes, new Float64Array(count)) : new Float64Array(),
    clear: clearWhen && pick(evaluateCondition(clearWhen, frame), indexes, new Uint8Array(count)),
    length,
  };
}
