import type { Axis, Range } from '../../core/episodes/axis';
import { formatCount } from '../../core/text';

export interface Tick {
  x: number;
  label: string;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MONTH = 30.44 * DAY;
const CLOCK_STEPS = [
  ...[1, 2, 5, 15, 30].flatMap((count) => [count * SECOND, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 4, 7, 14].map((count) => count * DAY),
].sort((a, b) => a - b);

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

function monthTicks(range: Range, atLeast: number): Tick[] {
  const monthOf = (time: number): number =>
    new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
  const step = [1, 2, 3, 6].find((months) => months >= atLeast) ?? 12 * roundStep(atLeast / 12);
  return multiples({ from: monthOf(range.from), to: monthOf(range.to) }, step)
    .map((month) => new Date(0).setUTCFullYear(0, month))
    .filter((x) => x >= range.from)
    .map((x) => ({ x, label: MONTH_LABEL.format(x) }));
}

/** At most about `count` ticks, at round numbers or round times in UTC. */
export function ticksFor(axis: Axis, range: Range, count: number): Tick[] {
  const atLeast = (range.to - range.from) / count;
  if (axis === 'episode') {
    return multiples(range, roundStep(atLeast)).map((x) => ({ x, label: formatCount(x) }));
  }
  const step =
    atLeast < SECOND / 2 ? roundStep(atLeast) : CLOCK_STEPS.find((one) => one >= atLeast);
  if (step === undefined) return monthTicks(range, atLeast / MONTH);
  const clockEnd = step < SECOND ? 23 : step < MINUTE ? 19 : 16;
  return multiples(range, step).map((x) => ({
    x,
    label: x % DAY === 0 ? DAY_LABEL.format(x) : new Date(x).toISOString().slice(11, clockEnd),
  }));
}
