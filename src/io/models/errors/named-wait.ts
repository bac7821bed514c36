/** Reads the wait that an error's text asks for, as in "try again in 9m38s". */

const UNIT = 'milliseconds?|ms|seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d';
const AMOUNT = String.raw`(\d{1,9}(?:\.\d{1,12})? ?|(?:an?|one) )(${UNIT})(?![a-z])`;
const LEAD = String.raw`\b(?:retry|retrying|again|wait|resets?|available)`;
const LINK = String.raw`[ :_-]{1,2}(?:(?:in|after|for|about|at least|another):? ){0,3}`;
const WAIT = new RegExp(`${LEAD}${LINK}((?:${AMOUNT},? ?(?:and )?){1,4})`, 'i');

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Returns the wait in milliseconds, or undefined if the text names none. */
export function waitNamedIn(text: string): number | undefined {
  const span = WAIT.exec(text)?.[1]?.toLowerCase();
  if (!span) return undefined;
  let total = 0;
  for (const [, count = '', unit = ''] of span.matchAll(new RegExp(AMOUNT, 'g'))) {
    const size = /^(ms|milli)/.test(unit) ? 1 : UNIT_MS[unit.charAt(0)]!;
    total += (/\d/.test(count) ? Number(count) : 1) * size;
  }
  return Math.round(total);
}
