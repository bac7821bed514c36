/** Every time that the page shows or reads goes through here, so that one setting holds for all. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { DAY_MS, MINUTE_MS } from '../../core/time';
import { TIME_ZONE_KEY } from '../data/user-stores';

export type ZoneChoice = 'utc' | 'local';

/**
 * The app renders again when the choice changes. A memoised view that shows a time is not reached
 * by that, and must call this hook itself.
 */
export const useTimeZone = create<{ zone: ZoneChoice }>()(
  persist((): { zone: ZoneChoice } => ({ zone: 'utc' }), { name: TIME_ZONE_KEY }),
);

const isLocal = (): boolean => useTimeZone.getState().zone === 'local';

export function localZoneName(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}

export function zoneName(): string {
  return isLocal() ? localZoneName() : 'UTC';
}

/** Names the zone in the label of a column, an axis or a field: "Time (Europe/Paris)". */
export function withZone(label: string): string {
  return `${label} (${zoneName()})`;
}

/** Returns how far the chosen zone's clock is ahead of UTC at `time`, in milliseconds. */
export function offsetAt(time: number): number {
  return isLocal() ? Math.round(-new Date(time).getTimezoneOffset()) * MINUTE_MS : 0;
}

/** Returns what the chosen zone's clock shows at `time`, as the time at which UTC shows the same. */
export function clockAt(time: number): number {
  return time + offsetAt(time);
}

/** Returns the times at which the clock shows `clock`. A clock change makes that none, or two. */
export function timesShowing(clock: number): number[] {
  const offsets = new Set([offsetAt(clock - DAY_MS), offsetAt(clock + DAY_MS)]);
  return [...offsets].map((offset) => clock - offset).filter((time) => clockAt(time) === clock);
}

/** Returns when the clock first shows `clock`. A reading that it skips is moved on by the skip. */
export function firstTimeShowing(clock: number): number {
  return timesShowing(clock)[0] ?? clock - offsetAt(clock - DAY_MS);
}

/** Names the offset in force at `time`: "UTC", "UTC+2" or "UTC-3:30". */
function offsetName(time: number): string {
  const minutes = offsetAt(time) / MINUTE_MS;
  if (minutes === 0) return 'UTC';
  const size = Math.abs(minutes);
  const rest = size % 60 === 0 ? '' : `:${String(size % 60).padStart(2, '0')}`;
  return `UTC${minutes > 0 ? '+' : '-'}${Math.floor(size / 60)}${rest}`;
}

/** `exact` adds the milliseconds of a time that has any. */
type Precision = 'minute' | 'second' | 'exact';

function formatClock(time: number, precision: Precision): string {
  const text = new Date(clockAt(time)).toISOString().replace('T', ' ');
  const end = { minute: -8, second: -5, exact: text.endsWith('.000Z') ? -5 : -1 }[precision];
  return text.slice(0, end);
}

/** Formats a time that stands alone, and so names its zone: "2026-03-01 14:30:00 UTC+1". */
export function formatTime(time: number, precision: Precision = 'second'): string {
  return `${formatClock(time, precision)} ${offsetName(time)}`;
}

/**
 * Formats a time whose label names the zone through `withZone`. In the hour that a clock change
 * repeats, the zone's name does not tell the two apart, so the offset is added.
 */
export function formatLabelledTime(time: number, precision: Precision = 'second'): string {
  const isRepeated = timesShowing(clockAt(time)).length > 1;
  return (isRepeated ? formatTime : formatClock)(time, precision);
}

/**
 * Puts the time that tells two runs of one model apart, "m (2026-03-01 14:30:00 UTC)", into the
 * chosen zone. The worker writes it in UTC, because reports carry the same words.
 */
export function withRunTimesInZone(text: string): string {
  return text.replace(/\((\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) UTC\)/g, (written, clock: string) => {
    const time = Date.parse(`${clock.replace(' ', 'T')}Z`);
    return Number.isNaN(time) ? written : `(${formatTime(time)})`;
  });
}
