import type { RuleSpan } from '../language/tree';
import { TRUTH } from '../engine/replay';
import type { Signal } from './signal';

/**
 * For each of the signal's values, and one past the last: where a firing resolves if its condition
 * is false from there on, or the number of values if it never does. No threshold changes this.
 */
export function resolutionsOf({ values, times, clear }: Signal, keep?: RuleSpan): Int32Array {
  const episodes = keep && 'episodes' in keep ? keep.episodes : 0;
  const ms = keep && 'ms' in keep ? keep.ms : 0;
  const resolutions = new Int32Array(values.length + 1);
  // The clear values ahead, up to the next that is not; the furthest first.
  const ahead = new Int32Array(values.length);
  let count = 0;
  let due = 0;
  let resolution = (resolutions[values.length] = values.length);
  for (let at = values.length - 1; at >= 0; at--) {
    const truth = clear ? clear[at] : TRUTH.true;
    if (truth === TRUTH.false) count = due = 0;
    else if (truth === TRUTH.true) {
      ahead[count++] = at;
      if (ms === 0) due = count - episodes;
      else while (times[ahead[due]!]! - times[at]! >= ms) due++;
      if (due > 0) resolution = ahead[due - 1]!;
    }
    resolutions[at] = resolution;
  }
  return resolutions;
}
