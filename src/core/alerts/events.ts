/** An event is the firings that overlap on a series, or on the prompts of a suite. */
import type { Notice } from './notice';

/** The episodes of one firing. `to` is the first episode after it, if it has ended. */
export interface FiringSpan {
  from: number;
  to?: number;
  event?: string;
  /** The episode at which that event began, which may be by a firing that has since ended. */
  began?: number;
}

/** An event's id, and the episode of the series at which it began. */
export interface Membership {
  event: string;
  began: number;
}

/**
 * Finds the event of each of a series' firings, in their order. A firing that has an event keeps
 * it. One that starts at the episode at which another ends carries on the other's event, since
 * nothing was well in between.
 */
export function groupIntoEvents(
  firings: readonly FiringSpan[],
  newEvent: (from: number) => string,
): Membership[] {
  const found = new Array<Membership>(firings.length);
  let latest: Membership | undefined;
  let until = -Infinity;
  for (const [index, { from, to = Infinity, event, began = from }] of [...firings.entries()].sort(
    ([, a], [, b]) => a.from - b.from,
  )) {
    if (!latest || from > until) latest = { event: event ?? newEvent(from), began };
    until = Math.max(until, to);
    found[index] = { ...latest, event: event ?? latest.event };
  }
  return found;
}

/**
 * Whether a change of answers began after its event did. It is then no part of what was announced,
 * and a firing that never ends must not hide it. A sentence that names no run counts as new.
 */
function isLaterChange(sentence: string, eventBegan: number): boolean {
  const since = /^Since \D*([\d,]+)/.exec(sentence)?.[1];
  return since === undefined || Number(since.replaceAll(',', '')) > eventBegan;
}

/** Returns the fields that place a notice within the event of its firing. */
export function placeInEvent(
  { reason, change }: Pick<Notice, 'reason' | 'change'>,
  firingFrom: number,
  { event, began }: Membership,
): Pick<Notice, 'event' | 'onset' | 'isLaterChange'> {
  const isLater = reason === 'crossed' && change && isLaterChange(change, began);
  return { event, onset: firingFrom - began, ...(isLater && { isLaterChange: true }) };
}
