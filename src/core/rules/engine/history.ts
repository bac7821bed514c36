import { viewOf, type Column, type Span } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { derivedNamed } from '../language/derived';
import { nodesOf, partsOf, usesOf } from '../language/names';
import {
  GAPS,
  GAPS_EACH_SIDE,
  isSeasonalCall,
  PERIODS,
  type SeasonalCall,
} from '../language/seasons';
import type { RuleSpan, Tree } from '../language/tree';
import { firstTimeOf } from '../language/evaluation/windows-layout';
import type { Frame, Stretch } from './replay';
import { treesOf, type CompiledRule } from '../rule';

/** Finds the last position, up to `from`, whose time is known and at most `time`, or else -1. */
export function latestBy(times: Column, time: number, from = times.length - 1): number {
  let [low, high] = [-1, Math.min(from, times.length - 1)];
  if (times[high]! <= time) return high;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    let timed = middle;
    while (timed <= high && Number.isNaN(times[timed])) timed++;
    if (timed <= high && times[timed]! <= time) low = timed;
    else high = middle - 1;
  }
  return low;
}

/** Moves from `index` past so many other times, backwards if `count` is negative. */
function pastTimes(times: Column, index: number, count: number): number {
  const direction = Math.sign(count);
  let at = index;
  for (let left = Math.abs(count), last = times[at]; left > 0;) {
    const time = times[at + direction];
    if (time === undefined) break;
    at += direction;
    if (Number.isNaN(time) || time === last) continue;
    last = time;
    left--;
  }
  return at;
}

/**
 * Finds what the episodes in `span` read `back` periods earlier. That takes in the neighbours from
 * which the usual step is worked out.
 */
function periodsBefore(span: Span, back: number, period: RuleSpan, times?: Column): Span {
  if ('episodes' in period) {
    const shifted = (index: number): number => Math.max(0, index - back * period.episodes);
    return { start: shifted(span.start), end: shifted(span.end) };
  }
  if (!times) return span;
  const shifted = (index: number): number => {
    const time = times[latestBy(times, Infinity, index)] ?? -Infinity;
    return latestBy(times, time - back * period.ms, index);
  };
  return {
    start: Math.max(0, pastTimes(times, shifted(span.start), -GAPS)),
    end: Math.min(span.end, pastTimes(times, shifted(span.end - 1), GAPS_EACH_SIDE + 1) + 1),
  };
}

/** Lists, in order and apart, the spans that `call` reads for `span`. The last ends with `span`. */
export function spansReadBy(call: SeasonalCall, times: Column | undefined, span: Span): Span[] {
  // Calls within calls would multiply the spans at each level, so those read one long span.
  const isNested = nodesOf(call.operand).some(isSeasonalCall);
  const spans: Span[] = [];
  for (let back: number = PERIODS[call.name].most; back >= 0; back--) {
    const next = back > 0 ? periodsBefore(span, back, call.window, times) : { ...span };
    const last = spans.at(-1);
    if (last && (isNested || next.start <= last.end)) last.end = next.end;
    else if (next.end > next.start) spans.push(next);
  }
  return spans;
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
 * past the end, for an episode that has yet to arrive. What `ago` and `usual` look up counts only
 * `withSeasons`.
 */
function firstRead(
  tree: Tree,
  times: Column | undefined,
  index: number,
  withSeasons: boolean,
): number {
  let start = index;
  if (isSeasonalCall(tree)) {
    const span = { start, end: start + 1 };
    if (withSeasons) start = periodsBefore(span, PERIODS[tree.name].most, tree.window, times).start;
  } else if (tree.kind === 'window') {
    start = windowStart(
      tree.window,
      times,
      tree.name === 'zscore' ? Math.max(0, index - 1) : index,
    );
  }
  const ofParts = partsOf(tree).map((part) => firstRead(part, times, start, withSeasons));
  return Math.min(Math.max(0, start - lookBackOf(tree)), ...ofParts);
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

function viewFor(trees: Tree[], frame: Frame, span: Span, withSeasons: boolean): Frame {
  const times = frame.episodes.columns.get(TIME);
  const start = Math.min(...trees.map((tree) => firstRead(tree, times, span.start, withSeasons)));
  const others = new Map<string, Stretch>();
  // A frame may offer thousands of series, so only those that the rule names are looked at.
  for (const name of new Set(trees.flatMap((tree) => usesOf(tree).series))) {
    const other = frame.others?.get(name);
    if (!other) continue;
    const lookBack = Math.max(...trees.flatMap(nodesOf).map(lookBackOf));
    const first = start === 0 ? 0 : Math.max(0, firstAligned(frame, start, other) - lookBack);
    others.set(name, cut(other, { start: first, end: other.episodes.length }));
  }
  return { ...cut(frame, { start, end: span.end }), others };
}

/** Returns a view of the frame with only what `trees` read at the positions in `span`. */
export function narrowTo(trees: Tree[], frame: Frame, span: Span): Frame {
  return { ...viewFor(trees, frame, span, false), whole: frame.whole ?? frame };
}

export function narrow(rule: CompiledRule, frame: Frame, span: Span): Frame {
  return narrowTo(treesOf(rule), frame, span);
}

/**
 * All that the next `advance` needs, to which new episodes are appended. Each other series is kept
 * from the episode that lines up with the first one kept of the rule's own.
 */
export function keptHistory(rule: CompiledRule, frame: Frame): Frame {
  const { length } = frame.episodes;
  return viewFor(treesOf(rule), frame, { start: length, end: length }, true);
}
