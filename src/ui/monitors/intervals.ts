import { plural } from '../../core/text';

export const UNIT_MS = { hour: 3_600_000, minute: 60_000, second: 1000 };
export type IntervalUnit = keyof typeof UNIT_MS;
export const INTERVAL_UNITS: IntervalUnit[] = ['second', 'minute', 'hour'];

/** Gives an interval in the largest unit that divides it. */
export function splitInterval(ms: number): { count: number; unit: IntervalUnit } {
  const unit = INTERVAL_UNITS.findLast((each) => ms % UNIT_MS[each] === 0) ?? 'second';
  return { count: ms / UNIT_MS[unit], unit };
}

export function intervalInWords(ms: number): string {
  const { count, unit } = splitInterval(ms);
  return `Every ${count === 1 ? unit : plural(count, unit)}`;
}
