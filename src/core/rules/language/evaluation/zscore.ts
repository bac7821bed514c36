import { areEqual, TOLERANCE } from './evaluate-truth';
import { nodesOf } from '../names';
import type { Tree } from '../tree';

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

/** A long average of z-scores thins the cap out, so this lies well below it. */
export const OFF_SCALE_FROM = ZSCORE_CAP / 1000;

/** The usual bounds of a z-score lie within this, so a scale always has room for them. */
const LEAST_EDGE = 10;
const HEADROOM = 1.25;

function holdsZScore(subject: Tree): boolean {
  return nodesOf(subject).some((node) => node.kind === 'window' && node.name === 'zscore');
}

/** Whether a value of `subject` comes of the cap, so that its figure would tell a reader nothing. */
export function isOffScale(subject: Tree, value: number): boolean {
  return Math.abs(value) >= OFF_SCALE_FROM && holdsZScore(subject);
}

/**
 * The values of `subject`, with those that are off the scale moved to just beyond all others. It is
 * for laying out an axis, which the cap would flatten, and never for judging.
 */
export function withinScale(subject: Tree, values: Float64Array): Float64Array {
  if (!holdsZScore(subject)) return values;
  let [edge, isAnyOff] = [LEAST_EDGE, false];
  for (let at = 0; at < values.length; at++) {
    const size = Math.abs(values[at]!);
    if (size >= OFF_SCALE_FROM) isAnyOff = true;
    else if (size * HEADROOM > edge) edge = size * HEADROOM;
  }
  return isAnyOff ? values.map((value) => Math.max(-edge, Math.min(edge, value))) : values;
}
