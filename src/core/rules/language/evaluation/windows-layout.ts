import { TIME } from '../../../episodes/fields';
import type { Stretch } from '../../engine/replay';
import type { RuleSpan } from '../tree';

/**
 * The series is cut into blocks one window long, so every window is the tail of one block and the
 * head of the next (van Herk's method). Nothing is ever subtracted, so nothing drifts. Cuts fall at
 * multiples of the window in the whole series, so a piece rounds exactly as the whole does.
 */
export interface WindowLayout {
  /** Where each episode's window begins. */
  starts: Int32Array;
  /** Where each block begins, and then the length. */
  cuts: Int32Array;
  /** The most episodes that a window takes from the block before its own. */
  longestTail: number;
}

export function firstTimeOf({ episodes, firstTime }: Stretch): number | undefined {
  return firstTime ?? episodes.columns.get(TIME)?.find((time) => !Number.isNaN(time));
}

function byEpisodes({ episodes: { length }, offset }: Stretch, size: number): WindowLayout {
  const starts = new Int32Array(length);
  for (let index = size; index < length; index++) starts[index] = index - size + 1;
  const cuts = new Int32Array(Math.ceil(length / size) + 2);
  let blocks = 1;
  for (let cut = size - (offset % size); cut < length; cut += size) cuts[blocks++] = cut;
  cuts[blocks] = length;
  return { starts, cuts: cuts.subarray(0, blocks + 1), longestTail: Math.min(size, length) };
}

/** An episode without a time stands with the one before it. */
function byTime({ episodes: { length, columns } }: Stretch, ms: number): WindowLayout {
  const times = columns.get(TIME);
  const starts = new Int32Array(length);
  const cuts = new Int32Array(length + 2);
  let blocks = 1;
  let cut = 0;
  let start = 0;
  let longestTail = 0;
  let blockEnd = -Infinity;
  for (let index = 0; times && index < length; index++) {
    const time = times[index]!;
    if (time >= blockEnd) {
      blockEnd = (Math.floor(time / ms) + 1) * ms;
      cut = index;
      if (cut > 0) cuts[blocks++] = cut;
      longestTail = Math.max(longestTail, cut - start);
    }
    if (!Number.isNaN(time)) while (start < cut && !(times[start]! > time - ms)) start++;
    starts[index] = start;
  }
  cuts[blocks] = length;
  return { starts, cuts: cuts.subarray(0, blocks + 1), longestTail };
}

export function layOut(stretch: Stretch, window: RuleSpan): WindowLayout {
  return 'ms' in window ? byTime(stretch, window.ms) : byEpisodes(stretch, window.episodes);
}

/** Makes unknown each result whose window reaches back before the episodes that are at hand. */
export function blankUnfilled(results: Float64Array, stretch: Stretch, window: RuleSpan): void {
  if ('episodes' in window) {
    results.fill(NaN, 0, Math.max(0, window.episodes - 1));
    return;
  }
  const times = stretch.episodes.columns.get(TIME);
  const fullAt = (firstTimeOf(stretch) ?? NaN) + window.ms;
  if (!times) results.fill(NaN);
  else for (let at = 0; at < times.length; at++) if (!(times[at]! >= fullAt)) results[at] = NaN;
}
