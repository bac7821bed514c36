import { FULL_SCALE, isScore } from '../../core/episodes/fields';
import { isInPercent } from '../../core/episodes/shares';
import { formatValue } from '../kit/format';

export interface Bounds {
  lowest?: number;
  highest?: number;
}

/** Returns the stored value that is shown as 100%, for a column that is shown in percent. */
export function fullScaleOf(column: string, columns: readonly string[]): number | undefined {
  if (isScore(column)) return FULL_SCALE;
  return isInPercent(column, columns) ? 1 : undefined;
}

/** Bisects for the last value that passes on the way from `inside` to `outside`. */
function lastPassing(inside: number, outside: number, passes: (value: number) => boolean): number {
  for (;;) {
    const middle = inside / 2 + outside / 2;
    if (middle === inside || middle === outside || !Number.isFinite(middle)) return inside;
    if (passes(middle)) inside = middle;
    else outside = middle;
  }
}

/**
 * Turns bounds as typed into bounds on the stored values. A table rounds, so "at least 52" must
 * take in the 51.96 that it shows as 52.0. A value whose exact figure meets a bound is kept too.
 */
export function storedBounds(typed: Bounds, column: string, columns: readonly string[]): Bounds {
  const fullScale = fullScaleOf(column, columns);
  const shown = (value: number): number =>
    Number(formatValue(column, value, columns).replace(/[,%]/g, ''));
  const widen = (bound: number | undefined, outward: 1 | -1): number | undefined => {
    if (bound === undefined) return undefined;
    const exact = fullScale ? (bound * fullScale) / 100 : bound;
    const farOutside = exact + outward * (Math.abs(exact) + (fullScale ?? 0));
    return lastPassing(exact, farOutside, (value) => outward * (shown(value) - bound) <= 0);
  };
  return { lowest: widen(typed.lowest, -1), highest: widen(typed.highest, 1) };
}
