import { DELIVERY_STATES, type DeliveryState } from '../alerts/notice';
import type { Axis, Range } from '../episodes/axis';
import type { Viewport } from '../episodes/decimate';
import type { LaneKind } from '../rules/engine/lanes';
import type { Severity } from '../check/threshold-check';
import { rangesInView, touching, type Track } from './stretches';

export type TimelineKind = LaneKind | 'snoozed' | 'unwatched';

/** All that one rule did on one series. */
export interface Lane {
  ruleId: string;
  seriesId: string;
  rule: string;
  series: string;
  /** Why the rule cannot judge this series, if it cannot. */
  remark?: string;
  /** Where the series' first and last episodes lie. */
  first: Record<Axis, number>;
  last: Record<Axis, number>;
  tracks: Record<TimelineKind, Track>;
  /** For each firing: 1 if it was ever critical. */
  critical: Uint8Array;
  /** For each stretch of the critical track: its firing. */
  escalations: Int32Array;
  /** For each live firing: its id, and a bit for each state among its deliveries. */
  ids?: string[];
  deliveries?: Uint8Array;
}

export interface LaneFilter {
  ruleId?: string;
  seriesId?: string;
  severity?: Severity;
  delivery?: DeliveryState;
}

export function laneKey({ ruleId, seriesId }: Pick<Lane, 'ruleId' | 'seriesId'>): string {
  return `${ruleId} ${seriesId}`;
}

/** About one episode before the rule was first in force. Infinity if it never was. */
export function watchedFrom({ first, last, tracks }: Lane, axis: Axis): number {
  const { from, to } = tracks.unwatched[axis];
  if (from[0] !== -Infinity) return first[axis];
  const step = (last[axis] - first[axis]) / Math.max(1, last.episode - first.episode);
  return Math.max(first[axis], to[0]! - step);
}

/** The range from the series' first episode to its last. */
export function extentOf({ first, last }: Lane, axis: Axis): Range {
  return { from: first[axis], to: last[axis] };
}

export function deliveryBit(state: DeliveryState): number {
  return 1 << DELIVERY_STATES.indexOf(state);
}

export function keeper(
  lane: Lane,
  { severity, delivery }: LaneFilter,
): (firing: number) => boolean {
  const critical = Number(severity === 'critical');
  const bit = delivery && deliveryBit(delivery);
  return (firing) =>
    (!severity || lane.critical[firing] === critical) &&
    (!bit || ((lane.deliveries?.[firing] ?? 0) & bit) > 0);
}

/** Under a filter of firings, a lane without any such firing is left out. */
export function passes(lane: Lane, filter: LaneFilter): boolean {
  const { ruleId = lane.ruleId, seriesId = lane.seriesId, severity, delivery } = filter;
  if (ruleId !== lane.ruleId || seriesId !== lane.seriesId) return false;
  const keep = keeper(lane, filter);
  return (!severity && !delivery) || lane.critical.some((_, firing) => keep(firing));
}

const BY_INTEREST: TimelineKind[] = ['firing', 'blind', 'pending', 'snoozed'];

function isNeverJudged({ tracks }: Lane): boolean {
  const { from, to } = tracks.unwatched.episode;
  return from[0]! <= 1 && to[0] === Infinity;
}

/** Sorts the lanes with worse things in view first. Ties go by the longest firing, so that a zoom moves few lanes. */
export function sortLanes(lanes: readonly Lane[], { axis, range }: Viewport): Lane[] {
  const ranked = lanes.map((lane) => {
    const rank = BY_INTEREST.findIndex((kind) => {
      const { start, end } = touching(lane.tracks[kind][axis], range);
      return end > start && lane.last[axis] >= range.from;
    });
    const { from, to } = lane.tracks.firing.episode;
    const after = lane.last.episode + 1;
    let firing = 0;
    for (let at = 0; at < from.length; at++) firing += Math.min(to[at]!, after) - from[at]!;
    return {
      lane,
      rank: rank < 0 ? BY_INTEREST.length + Number(isNeverJudged(lane)) : rank,
      firing,
    };
  });
  return ranked.sort((a, b) => a.rank - b.rank || b.firing - a.firing).map(({ lane }) => lane);
}

export function marksIn(
  lane: Lane,
  viewport: Viewport,
  filter: LaneFilter,
): Record<TimelineKind, Range[]> {
  const keep = keeper(lane, filter);
  const marks = (kind: TimelineKind, kept?: typeof keep): Range[] =>
    rangesInView(lane.tracks[kind][viewport.axis], viewport, extentOf(lane, viewport.axis), kept);
  return {
    unwatched: marks('unwatched'),
    snoozed: marks('snoozed'),
    pending: marks('pending'),
    blind: marks('blind'),
    firing: marks('firing', keep),
    critical: marks('critical', (index) => keep(lane.escalations[index]!)),
  };
}

/** The firing that a pointer means: the nearest within the radius. */
export function firingNear(
  lane: Lane,
  axis: Axis,
  { x, radius }: { x: number; radius: number },
  filter: LaneFilter,
): number | undefined {
  const firings = lane.tracks.firing[axis];
  const keep = keeper(lane, filter);
  const { start, end } = touching(firings, { from: x - radius, to: x + radius });
  let [found, least] = [-1, Infinity];
  for (let index = start; index < end; index++) {
    const to = Math.min(firings.to[index]!, lane.last[axis]);
    const distance = Math.max(0, firings.from[index]! - x, x - to);
    // Among slivers too thin to aim at, the critical one is what shows.
    const isLost = to - firings.from[index]! < radius / 4 && !lane.critical[index];
    const cost = distance + (isLost ? radius / 2 : 0);
    if (distance <= radius && cost < least && keep(index)) [found, least] = [index, cost];
  }
  return found < 0 ? undefined : found;
}

/** The firing that is open at an episode, or resolves there. */
export function firingAt(lane: Lane, episode: number): number | undefined {
  const { start, end } = touching(lane.tracks.firing.episode, { from: episode, to: episode });
  return end > start ? end - 1 : undefined;
}
