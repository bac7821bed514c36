import { formatCount, plural, shorten } from '../text';
import { spanInWords } from './language/english';
import { nodesOf, partsOf } from './language/names';
import { print } from './language/print';
import { isSeasonalCall, PERIODS } from './language/seasons';
import { sizeOf, TIME_UNITS } from './language/span';
import type { RuleSpan, Tree } from './language/tree';
import { treesOf, type CompiledRule } from './rule';

interface Extent {
  length: number;
  times?: { first: number; last: number };
}

/** How much must come before an episode, in one unit, for `tree` to be known there. */
function leadOf(tree: Tree, unit: 'ms' | 'episodes'): number {
  const ofParts = Math.max(0, ...partsOf(tree).map((part) => leadOf(part, unit)));
  if (!isSeasonalCall(tree) || !(unit in tree.window)) return ofParts;
  return ofParts + PERIODS[tree.name].fewest * sizeOf(tree.window);
}

/** Rounds down, so that what a series has never reads as enough. */
function roughly(ms: number): string {
  const unit = TIME_UNITS.find((each) => ms >= 3 * each.ms);
  return unit ? plural(Math.floor(ms / unit.ms), unit.word) : 'none';
}

/** Words what a call of `ago` or `usual` lacks, if the series is still too short for it. */
export function shortfallOf(call: Tree, { length, times }: Extent): string | undefined {
  const [ms, episodes] = [leadOf(call, 'ms'), leadOf(call, 'episodes')];
  const say = (needs: RuleSpan, has: string): string =>
    `needs ${spanInWords(needs)} of history, and has ${has} so far`;
  if (times && times.last - times.first < ms) return say({ ms }, roughly(times.last - times.first));
  if (episodes === 0 || length > episodes) return undefined;
  return say({ episodes }, length > 1 ? formatCount(length - 1) : 'none');
}

export function seasonalCallsIn(rule: CompiledRule): Tree[] {
  return treesOf(rule).flatMap(nodesOf).filter(isSeasonalCall);
}

/** Words what the rule lacks, if the series is still too short for one of its `ago` or `usual`. */
export function shortHistoryIn(rule: CompiledRule, series: Extent): string | undefined {
  for (const call of seasonalCallsIn(rule)) {
    const shortfall = shortfallOf(call, series);
    if (shortfall) return `${shorten(print(call), 60)} ${shortfall}.`;
  }
  return undefined;
}
