import { areEqual, TOLERANCE } from './evaluate-truth';

/**
 * A jump from a flat history is endlessly many standard deviations. This stands for that, since a
 * finite number can be averaged, subtracted and written as JSON. No z-score lies further from 0.
 */
export const ZSCORE_CAP = 1e9;

/** `mean` and `spread` are those of two values or more. A spread of rounding errors is flat. */
export function zScoreOf(value: number, mean: number, spread: number): number {
  if (Number.isNaN(spread)) return NaN;
  const isFlat = spread <= Math.abs(mean) * TOLERANCE;
  if (isFlat) return areEqual(value, mean) ? 0 : Math.sign(value - mean) * ZSCORE_CAP;
  return Math.max(-ZSCORE_CAP, Math.min(ZSCORE_CAP, (value - mean) / spread));
}
