import type { Axis, Range } from '../../core/episodes/axis';
import { formatCount } from '../../core/text';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../core/time';
import { clockAt, firstTimeShowing, offsetAt } from '../kit/time';
import { contains } from './geometry';

export interface Tick {
  x: number;
  label: string;
}

const MONTH = 30.44 * DAY_MS;
const CLOCK_STEPS = [
  ...[1, 2, 5, 15, 30].flatMap((count) => [count * SECOND_MS, count * MINUTE_MS]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR_MS),
  ...[1, 2, 4, 7, 14].map((count) => count * DAY_MS),
].sort((a, b) => a - b);

// The labels are given clock readings, in which the chosen zone's offset is already counted.
const dateFormat = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });
const DAY_LABEL = dateFormat({ day: 'numeric', month: 'short' });
const MONTH_LABEL = dateFormat({ month: 'short', year: 'numeric' });

/** 1, 2 or 5 times a power of ten. */
function roundStep(atLeast: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, atLeast)));
  return power * ([1, 2, 5].find((digit) => digit * power >= atLeast) ?? 10);
}

function multiples({ from, to }: Range, step: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from(
    { length: Math.floor(to / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

function clocksOf({ from, to }: Range): Range {
  return { from: clockAt(from), to: clockAt(to) };
}

function monthTicks(range: Range, atLeast: number): Tick[] {
  const monthOf = (clock: number): number =>
    new Date(clock).getUTCFullYear() * 12 + new Date(clock).getUTCMonth();
  const { from, to } = clocksOf(range);
  const step = [1, 2, 3, 6].find((months) => months >= atLeast) ?? 12 * roundStep(atLeast / 12);
  return multiples({ from: monthOf(from), to: monthOf(to) }, step)
    .map((month) => new Date(0).setUTCFullYear(0, month))
    .map((clock) => ({ x: firstTimeShowing(clock), label: MONTH_LABEL.format(clock) }))
    .filter(({ x }) => contains(range, x));
}

/** Where a clock change skips midnight, the day starts at another hour. */
function startsDay(time: number): boolean {
  return Math.floor(clockAt(time) / DAY_MS) > Math.floor(clockAt(time - 1) / DAY_MS);
}

/** Returns the times at which the clock shows a multiple of `step`. */
function roundTimes(range: Range, step: number): number[] {
  if (step > HOUR_MS) {
    // Marking both passes of a repeated hour would crowd the labels.
    return multiples(clocksOf(range), step)
      .map(firstTimeShowing)
      .filter((x) => contains(range, x) && (clockAt(x) % step === 0 || startsDay(x)));
  }
  return [...new Set([offsetAt(range.from), offsetAt(range.to)])].flatMap((offset) =>
    multiples({ from: range.from + offset, to: range.to + offset }, step)
      .map((clock) => clock - offset)
      .filter((x) => offsetAt(x) === offset),
  );
}

function roundTicks(axis: Axis, range: Range, count: number): Tick[] {
  const atLeast = (range.to - range.from) / count;
  if (axis === 'episode') {
    return multiples(range, roundStep(atLeast)).map((x) => ({ x, label: formatCount(x) }));
  }
  // A label with milliseconds is half as wide again as the others.
  const step =
    atLeast < SECOND_MS / 2 ? roundStep(atLeast * 1.5) : CLOCK_STEPS.find((one) => one >= atLeast);
  if (step === undefined) return monthTicks(range, atLeast / MONTH);
  const clockEnd = step < SECOND_MS ? 23 : step < MINUTE_MS ? 19 : 16;
  return roundTimes(range, step).map((x) => ({
    x,
    label: startsDay(x)
      ? DAY_LABEL.format(clockAt(x))
      : new Date(clockAt(x)).toISOString().slice(11, clockEnd),
  }));
}

/** At most about `count` ticks, at round numbers or at round times of the chosen zone. */
export function ticksFor(axis: Axis, range: Range, count: number): Tick[] {
  // One label gives no scale, so a finer step is tried, and thinned if its labels would touch.
  const ticks = [1, 1.5, 2, 3]
    .map((more) => roundTicks(axis, range, count * more))
    .find(({ length }) => length > 1);
  if (!ticks) return roundTicks(axis, range, count);
  return ticks.length > count + 1.5 ? ticks.filter((_, index) => index % 2 === 0) : ticks;
}

const MOST_INTERVALS = 5;

/** Round ticks that enclose the values, as closely as five intervals can. Whole values get whole ones. */
export function ticksAround(values: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = most - least > Math.abs(most) * 1e-9 ? 0 : Math.abs(most) / 10 || 1;
  const [low, high] = [least - margin, most + margin];
  const power = 10 ** Math.floor(Math.log10(high / MOST_INTERVALS - low / MOST_INTERVALS));
  const isWhole = values.every(Number.isInteger);
  const tidy = (value: number): number => Number(value.toPrecision(14));
  for (const digit of [1, 2, 2.5, 5, 10, 20]) {
    const step = isWhole ? Math.max(1, digit * power) : digit * power;
    const [first, last] = [Math.floor(tidy(low / step)), Math.ceil(tidy(high / step))];
    if (last - first <= MOST_INTERVALS && (!isWhole || Number.isInteger(step)))
      return Array.from({ length: last - first + 1 }, (_, index) => tidy((first + index) * step));
  }
  return [low, high];
}
