import { quantityOf } from '../language/quantity';
import type { Bound } from '../language/tree';
import type { Signal } from './signal';

const SAMPLE_SIZE = 4096;
const STEPS = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];

// Everything here works on "above"; "below" is the same with the signs turned.
export const signOf = (direction: Bound['direction']): number => (direction === 'above' ? 1 : -1);
export const oppositeOf = (direction: Bound['direction']): Bound['direction'] =>
  direction === 'above' ? 'below' : 'above';
const tidy = (value: number): number => Number(value.toPrecision(12)) + 0;
export const ascending = (values: Iterable<number>): number[] =>
  [...new Set(values)].sort((a, b) => a - b);

/** The number with the fewest digits from `low` up to, but not including, `high`. */
export function roundestBetween(low: number, high: number): number {
  if (low <= 0 && high > 0) return 0;
  const top = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  for (let power = top; power > top - 12; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const nearest = tidy(Math.round((low + high) / 2 / step) * step);
      const found = [nearest, tidy(nearest - step)].find((one) => one >= low && one < high);
      if (found !== undefined) return found;
    }
  }
  return low;
}

/** Significant digits, with a final 5 as half of one. */
export function digitsOf(value: number): number {
  const digits = Math.abs(value)
    .toExponential()
    .replace(/\.|e.*/g, '');
  return digits.length - (digits.endsWith('5') ? 0.5 : 0);
}

function stepsAround(size: number): { below: number; above: number } {
  const steps = STEPS.map((step) => step * 10 ** Math.floor(Math.log10(size)));
  return {
    below: steps.findLast((step) => step <= size) ?? size,
    above: steps.find((step) => step >= size) ?? size,
  };
}

/** Whether only whole thresholds differ: by what the subject is, or for a metric by its values. */
export function isWhole({ values }: Signal, { subject }: Bound): boolean {
  const quantity = quantityOf(subject);
  if (quantity !== 'number') return quantity === 'whole';
  // A metric that has only been 0 or 1 so far may well be a rate.
  return values.every(Number.isInteger) && values.some((value) => Math.abs(value) > 1);
}

/** Up to `count` round thresholds, ascending, from the usual values to the most extreme. */
export function axisThresholds(signal: Signal, bound: Bound, count: number): number[] {
  const { values } = signal;
  const whole = isWhole(signal, bound);
  const sign = signOf(bound.direction);
  const stride = Math.ceil(values.length / SAMPLE_SIZE);
  const sample: number[] = [];
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    const value = sign * values[at]!;
    if (!Number.isFinite(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
    if (sample.length * stride <= at) sample.push(value);
  }
  if (sample.length === 0) [low, high] = [0, 1];
  if (high - low <= Math.abs(high) * 1e-9) high += Math.abs(high) || 1;
  const axisOf = (length: number, thresholdAt: (at: number) => number): number[] =>
    ascending(
      Array.from({ length }, (_, at) => sign * (whole ? Math.floor : tidy)(thresholdAt(at)) + 0),
    );
  if (whole && high - low <= count)
    return axisOf(high - low, (at) => low + at + Number(bound.inclusive));
  sample.sort((a, b) => a - b);
  const quantile = (share: number): number => sample[Math.floor(sample.length * share)] ?? low;
  const usual = quantile(0.5) < high ? quantile(0.5) : low;

  const tail = quantile(0.98) - usual;
  if (tail > 0 && tail < (high - usual) / 8) {
    // Even steps would spend nearly the whole axis on a few outliers.
    const first = tail / 4;
    const edge = (at: number): number => usual + first * ((high - usual) / first) ** (at / count);
    return axisOf(count, (at) => roundestBetween(edge(at), edge(at + 1)));
  }
  const step = Math.min(
    stepsAround((high - usual) / count).above,
    stepsAround((high - low) / count).below,
  );
  const last = Math.ceil(tidy(high / step)) - 1;
  return axisOf(count, (at) => tidy((last - at) * step));
}
