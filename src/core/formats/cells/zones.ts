import { quote, Refusal } from '../refusal';

const DAY = 86_400_000;

/** Milliseconds ahead of UTC, for `Z`, `+02:00`, `GMT-5` and the like. */
export function parseOffset(text: string): number | undefined {
  if (/^(z|utc|gmt)$/i.test(text)) return 0;
  const match = /^(?:utc|gmt)?([+-])([01]?\d)(?::?([0-5]\d))?(?::(\d\d))?$/i.exec(text);
  if (!match) return undefined;
  const [, sign, hours, minutes = 0, seconds = 0] = match;
  const size = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
  return size * (sign === '-' ? -1000 : 1000);
}

/** Turns what a clock in `zone` showed into UTC. An hour that came twice is taken as the first. */
export function wallClockIn(zone: string): (wall: number) => number {
  const fixed = parseOffset(zone.trim());
  if (fixed !== undefined) return (wall) => wall - fixed;
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', {
      timeZone: zone.trim(),
      timeZoneName: 'longOffset',
    });
  } catch {
    const remedy = 'Give a name such as Europe/Paris, or an offset such as +02:00.';
    throw new Refusal(`${quote(zone)} is not a time zone. ${remedy}`, 'zone');
  }
  // Intl is slow, and clocks change on the quarter hour.
  const known = new Map<number, number>();
  const offsetAt = (time: number, precision: number): number => {
    const key = Math.floor(time / precision) * precision;
    if (!known.has(key)) known.set(key, parseOffset(format.format(key).split(/\s/).at(-1)!) ?? 0);
    return known.get(key)!;
  };
  return (wall) => {
    const before = offsetAt(wall - DAY, DAY);
    const after = offsetAt(wall + 2 * DAY, DAY);
    if (before === after) return wall - before;
    const fits = (offset: number) => offsetAt(wall - offset, DAY / 96) === offset;
    return wall - (fits(before) || !fits(after) ? before : after);
  };
}
