import type { RuleSpan } from './tree';

/** The units in which times are written, largest first. */
export const TIME_UNITS = [
  { suffix: 'd', word: 'day', ms: 86_400_000 },
  { suffix: 'h', word: 'hour', ms: 3_600_000 },
  { suffix: 'm', word: 'minute', ms: 60_000 },
  { suffix: 's', word: 'second', ms: 1000 },
  { suffix: 'ms', word: 'millisecond', ms: 1 },
] as const;

/** A week is read and never written, so that `7d` stays `7d` in names and exports. */
export const READ_UNITS = [{ suffix: 'w', word: 'week', ms: 604_800_000 }, ...TIME_UNITS] as const;

// Episode numbers are kept in 32 bits.
const MOST_EPISODES = 2 ** 31 - 1;

/** Reads a whole number of episodes, or a time such as "90s" or "1.5h", and nothing else. */
export function parseSpan(written: number | string): RuleSpan | undefined {
  const [, digits, suffix] = /^(\d+(?:\.\d+)?|\.\d+) ?([a-z]*)$/.exec(`${written}`.trim()) ?? [];
  const amount = Number(digits);
  if (suffix === '') {
    return Number.isInteger(amount) && amount <= MOST_EPISODES ? { episodes: amount } : undefined;
  }
  const unit = READ_UNITS.find((each) => each.suffix === suffix);
  const ms = Math.round(amount * (unit?.ms ?? NaN));
  return Number.isSafeInteger(ms) ? { ms } : undefined;
}

/** The largest unit that a time is a whole number of. */
export function unitOf(ms: number): (typeof TIME_UNITS)[number] {
  if (ms === 0) return TIME_UNITS[3];
  return TIME_UNITS.find((unit) => ms % unit.ms === 0) ?? TIME_UNITS[4];
}

export function printSpan(span: RuleSpan): string {
  if ('episodes' in span) return `${span.episodes}`;
  const unit = unitOf(span.ms);
  return `${span.ms / unit.ms}${unit.suffix}`;
}

/** Returns a span's length in its own unit, which is episodes or milliseconds. */
export function sizeOf(span: RuleSpan): number {
  return 'ms' in span ? span.ms : span.episodes;
}

const ROUND_TIMES = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * 1000, count * 60_000]),
  ...[1, 2, 3, 6, 12].map((hours) => hours * 3_600_000),
  ...[1, 2, 3, 7, 14, 28].map((days) => days * 86_400_000),
].sort((a, b) => a - b);

/** The longest time of at most `ms` that a person would write in a rule, from a second up. */
export function roundTimeWithin(ms: number): number | undefined {
  return ROUND_TIMES.findLast((time) => time <= ms);
}
