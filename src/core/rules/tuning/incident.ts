import {
  episodeNear,
  positionOf,
  spanOf,
  usualStep,
  type Axis,
  type Range,
} from '../../episodes/axis';
import { isTimed, type Episodes, type Span } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';

/** Times or episode numbers, both ends included. */
export interface IncidentPeriod extends Range {
  axis: Axis;
}

/** Something that really went wrong, which a rule should have caught. */
export interface Incident extends IncidentPeriod {
  id: string;
}

/** An incident among the episodes of its series, as indexes from 0. */
export interface PlacedIncident {
  incident: Incident;
  /** A firing that starts from here on, but before `start`, may catch it early. */
  earliest: number;
  start: number;
  /** One past its last episode. */
  end: number;
  /** A firing that resolves here or later still fired when it began. */
  underWay: number;
}

export function lengthOf({ axis, from, to }: IncidentPeriod): number {
  return axis === 'time' ? to - from : to - from + 1;
}

/** A test of whether a period shares anything with the series. */
export function overlapWith(episodes: Episodes): (period: IncidentPeriod) => boolean {
  const timed = isTimed(episodes);
  return ({ axis, from, to }) => {
    if (episodes.length === 0 || (axis === 'time' && !timed)) return false;
    const position = positionOf(episodes, axis);
    return to >= position(0) && from <= position(episodes.length - 1);
  };
}

/** Those that the series reaches, in the order of `earliest`. */
export function placeIncidents(
  episodes: Episodes,
  incidents: readonly Incident[],
): PlacedIncident[] {
  if (incidents.length === 0) return [];
  return incidents
    .filter(overlapWith(episodes))
    .map((incident) => {
      const { axis, from } = incident;
      const before = spanOf(episodes, axis, { from: from - lengthOf(incident), to: from });
      const { start, end } = spanOf(episodes, axis, incident);
      return { incident, earliest: before.start, start, end, underWay: before.end };
    })
    .sort((a, b) => a.earliest - b.earliest);
}

/** The episodes that lie in any incident, in order and each once. */
export function coveredBy(placed: readonly PlacedIncident[]): Span[] {
  const spans: Span[] = [];
  for (const { start, end } of [...placed].sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else spans.push({ start, end });
  }
  return spans;
}

/** With each end on its nearest episode, unless it lies in a silence or the series misses it all. */
export function snapped(episodes: Episodes, period: IncidentPeriod): IncidentPeriod {
  if (!overlapWith(episodes)(period)) return period;
  const { axis, from, to } = period;
  const step = usualStep(episodes, axis);
  const snap = (x: number): number => {
    const index = episodeNear(episodes, axis, { x, radius: 0 }, TIME);
    const nearest = positionOf(episodes, axis)(index);
    const isOutside = x < nearest ? index === 0 : index === episodes.length - 1;
    return isOutside || Math.abs(x - nearest) <= step ? nearest : Math.round(x);
  };
  return { axis, from: snap(from), to: snap(to) };
}
