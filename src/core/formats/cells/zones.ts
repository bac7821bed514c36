import * as PlainDateTime from 'temporal-polyfill/fns/PlainDateTime';
import { DAY_MS, MINUTE_MS } from '../../time';
import { quote, Refusal } from '../refusal';

/** Returns the milliseconds ahead of UTC, for `Z`, `+02:00`, `GMT-5` and the like. */
export function parseOffset(text: string): number | undefined {
  if (/^(z|utc|gmt)$/i.test(text)) return 0;
  const match = /^(?:utc|gmt)?([+-])([01]?\d)(?::?([0-5]\d))?(?::(\d\d))?$/i.exec(text);
  if (!match) return undefined;
  const [, sign, hours, minutes = 0, seconds = 0] = match;
  const size = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
  return size * (sign === '-' ? -1000 : 1000);
}

/** Intl also knows short names, such as JST, that Temporal does not take. */
function ianaName(zone: string): string {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: zone.trim() }).resolvedOptions().timeZone;
  } catch {
    const remedy = 'Give a name such as Europe/Paris, or an offset such as +02:00.';
    throw new Refusal(`${quote(zone)} is not a time zone. ${remedy}`, 'zone');
  }
}

/** Returns how far the zone's clock was ahead of UTC, in milliseconds, when it showed `wall`. */
function offsetWhenShowing(wall: number, zone: string): number {
  const at = new Date(wall);
  const clock = PlainDateTime.create(
    at.getUTCFullYear(),
    at.getUTCMonth() + 1,
    at.getUTCDate(),
    at.getUTCHours(),
    at.getUTCMinutes(),
  );
  return wall - PlainDateTime.toZonedDateTime(clock, zone).epochMilliseconds;
}

/** Turns what a clock in `zone` showed into UTC. An hour that came twice is taken as the first. */
export function wallClockIn(zone: string): (wall: number) => number {
  const fixed = parseOffset(zone.trim());
  if (fixed !== undefined) return (wall) => wall - fixed;
  const name = ianaName(zone);
  // Temporal is too slow to ask for each of a million times, so its answers are kept.
  const known = new Map<number, number>();
  const offsetAt = (wall: number): number => {
    if (!known.has(wall)) known.set(wall, offsetWhenShowing(wall, name));
    return known.get(wall)!;
  };
  return (wall) => {
    const midnight = Math.floor(wall / DAY_MS) * DAY_MS;
    const isSteadyDay = offsetAt(midnight) === offsetAt(midnight + DAY_MS);
    return wall - offsetAt(isSteadyDay ? midnight : Math.floor(wall / MINUTE_MS) * MINUTE_MS);
  };
}

/** Returns the calendar day in `zone` on which a time falls, as a count of days since 1970. */
export function dayIn(zone: string): (time: number) => number {
  const fromWallClock = wallClockIn(zone);
  return (time) => {
    const day = Math.floor(time / DAY_MS);
    if (time < fromWallClock(day * DAY_MS)) return day - 1;
    return time < fromWallClock((day + 1) * DAY_MS) ? day : day + 1;
  };
}
