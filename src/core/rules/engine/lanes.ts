import { binsOf, positionOf, spanOf, type Axis, type Spot } from '../../episodes/axis';
import type { Episodes } from '../../episodes/columns';
import type { Viewport } from '../../episodes/decimate';
import { STATE } from './replay';

export type LaneKind = 'pending' | 'blind' | 'firing' | 'critical';

/** A segment is a stretch of the chart's axis over which the worst state stays the same. */
export interface Segment {
  from: number;
  to: number;
  kind: LaneKind;
}

// The kinds are listed worst first. Each has a bit set for every `STATE` that is drawn as that
// kind.
const KINDS: [LaneKind, number][] = [
  ['critical', (1 << STATE.critical) | (1 << (STATE.critical + STATE.blind))],
  ['firing', (1 << STATE.firing) | (1 << (STATE.firing + STATE.blind))],
  ['blind', (1 << STATE.blind) | (1 << (STATE.pending + STATE.blind))],
  ['pending', 1 << STATE.pending],
];

/** The worst kind among some states. `seen` has the bit `1 << state` set for each of them. */
export function kindOf(seen: number): LaneKind | undefined {
  return KINDS.find(([, bits]) => seen & bits)?.[0];
}

/** Of the episodes under a pointer, finds the nearest in any rule's worst state, if not quiet. */
export function worstNear(
  states: readonly Uint8Array[],
  episodes: Episodes,
  axis: Axis,
  { x, radius }: Spot,
): number | undefined {
  const position = positionOf(episodes, axis);
  const { start, end } = spanOf(episodes, axis, { from: x - radius, to: x + radius });
  const distanceOf = (index: number): number => Math.abs(position(index) - x);
  for (const [, bits] of KINDS) {
    let found: number | undefined;
    for (let index = start; index < end; index++) {
      if (!states.some((one) => (1 << one[index]!) & bits)) continue;
      if (found === undefined || distanceOf(index) < distanceOf(found)) found = index;
    }
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Finds the worst state of any of the rules in each bin. A state lasts until the next episode. */
export function laneOf(
  states: readonly Uint8Array[],
  episodes: Episodes,
  { axis, range, bins }: Viewport,
): Segment[] {
  const position = positionOf(episodes, axis);
  const parts = binsOf(episodes, axis, range, bins);
  const first = parts[0]?.start ?? 0;
  if (first > 0) parts.unshift({ start: first - 1, end: first });

  const segments: Segment[] = [];
  for (const { start, end } of parts) {
    let seen = 0;
    for (const one of states)
      for (let index = start; index < end; index++) seen |= 1 << one[index]!;
    const kind = kindOf(seen);
    const from = Math.max(range.from, position(start));
    const to = Math.min(range.to, position(Math.min(end, episodes.length - 1)));
    if (!kind || (start < first && to <= from)) continue;
    const last = segments.at(-1);
    if (last?.kind === kind && last.to === from) last.to = to;
    else segments.push({ from, to, kind });
  }
  return segments;
}
