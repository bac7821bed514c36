import { viewOf, type Column, type Span } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { derivedNamed } from '../language/derived';
import { nodesOf } from '../language/names';
import { GAPS_EACH_SIDE, isSeasonal, PERIODS } from '../language/seasons';
import type { RuleSpan, Tree } from '../language/tree';
import { firstTimeOf } from '../language/windows-layout';
import type { Frame, Stretch } from './replay';
import { seriesNamedBy, treesOf, type CompiledRule } from '../rule';

/** Finds the last position, up to `from`, whose time is known and at most `time`, or else -1. */
export function latestBy(times: Column, time: number, from = times.length - 1): number {
  let at = Math.min(from, times.length - 1);
  while (at >= 0 && !(times[at]! <= time)) at--;
  return at;
}

function windowStart(window: RuleSpan, times: Column | undefined, index: number): number {
  if ('episodes' in window) return Math.max(0, index - window.episodes + 1);
  const timed = times ? latestBy(times, Infinity, index) : -1;
  return timed < 0 ? index : latestBy(times!, times![timed]! - window.ms, timed) + 1;
}

/** Counts the earlier episodes that a name's value is made from. Only a derived name has any. */
function lookBackOf(tree: Tree): number {
  return tree.kind === 'name' ? (derivedNamed(tree.name)?.reach ?? 1) - 1 : 0;
}

/**
 * Finds the first position that is read to evaluate `tree` from `index` on. `index` may lie one
 * past the end, for an episode that has yet to arrive.
 */
function firstRead(tree: Tree, times: Column | undefined, index: number): number {
  if (tree.kind === 'window' && isSeasonal(tree.name)) {
    const { window } = tree;
    const { most } = PERIODS[tree.name];
    const start =
      'ms' in window
        ? windowStart({ ms: most * window.ms }, times, index) - 2 * GAPS_EACH_SIDE - 2
        : index - most * window.episodes;
    return firstRead(tree.operand, times, Math.max(0, start));
  }
  if (tree.kind === 'window') {
    const end = tree.name === 'zscore' ? Math.max(0, index - 1) : index;
    return firstRead(tree.operand, times, windowStart(tree.window, times, end));
  }
  if ('operand' in tree) return firstRead(tree.operand, times, index);
  if (!('left' in tree)) return Math.max(0, index - lookBackOf(tree));
  return Math.min(firstRead(tree.left, times, index), firstRead(tree.right, times, index));
}

function firstReadBy(rule: CompiledRule, { episodes }: Frame, index: number): number {
  const times = episodes.columns.get(TIME);
  return Math.min(...treesOf(rule).map((tree) => firstRead(tree, times, index)));
}

function cut(stretch: Stretch, span: Span): Stretch {
  return {
    episodes: viewOf(stretch.episodes, span),
    offset: stretch.offset + span.start,
    firstTime: firstTimeOf(stretch),
  };
}

/** Finds the first of another series' episodes that the frame can read from `start` on. */
function firstAligned(frame: Frame, start: number, other: Stretch): number {
  const times = frame.episodes.columns.get(TIME);
  const otherTimes = other.episodes.columns.get(TIME);
  const first =
    times && otherTimes
      ? latestBy(otherTimes, times[latestBy(times, Infinity, start)] ?? -Infinity)
      : frame.offset + start - other.offset;
  return Math.max(0, Math.min(first, other.episodes.length));
}

/** Returns a view of the frame with only what the rule reads at the positions in `span`. */
export function narrow(rule: CompiledRule, frame: Frame, span: Span): Frame {
  const start = firstReadBy(rule, frame, span.start);
  const others = new Map<string, Stretch>();
  // A frame may offer thousands of series, so only those that the rule names are looked at.
  for (const name of seriesNamedBy(rule)) {
    const other = frame.others?.get(name);
    if (!other) continue;
    const lookBack = Math.max(...treesOf(rule).flatMap(nodesOf).map(lookBackOf));
    const first = start === 0 ? 0 : Math.max(0, firstAligned(frame, start, other) - lookBack);
    others.set(name, cut(other, { start: first, end: other.episodes.length }));
  }
  return { ...cut(frame, { start, end: span.end }), others };
}

/**
 * All that the next `advance` needs, to which new episodes are appended. Each other series is kept
 * from the episode that lines up with the first one kept of the rule's own.
 */
export function keptHistory(rule: CompiledRule, frame: Frame): Frame {
  const { length } = frame.episodes;
  return narrow(rule, frame, { start: length, end: length });
}
