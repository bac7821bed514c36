/** The log probabilities of the likeliest first tokens of one reply, by token. */
export type Reading = Record<string, number>;

export const TOP_TOKENS = 20;
const LONGEST_TOKEN = 40;
/** Servers write -9999, or the like, for a token that is too unlikely to measure. */
const UNMEASURED = -100;

/** Makes a reading of the tokens that a server listed. Fewer than two say nothing of the model. */
export function readingOf(listed: readonly [string, unknown][]): Reading | undefined {
  const likeliest = listed
    .filter((entry): entry is [string, number] => typeof entry[1] === 'number')
    .filter(([, logprob]) => logprob > UNMEASURED && logprob < 0.001)
    .sort(([, a], [, b]) => b - a)
    .slice(0, TOP_TOKENS);
  const reading: Reading = {};
  // The colon keeps a token such as "constructor" apart from what every object inherits.
  for (const [token, logprob] of likeliest)
    reading[`:${token.slice(0, LONGEST_TOKEN)}`] ??= Math.round(logprob * 1e4) / 1e4 + 0;
  return Object.keys(reading).length >= 2 ? reading : undefined;
}

interface Listing {
  tokens: string[];
  logprobs: Map<string, number>;
  /** The lowest log probability in the list. */
  end: number;
}

/** A reading is compared with dozens of others, and a plain object is slow to walk each time. */
const listings = new WeakMap<Reading, Listing>();

function listingOf(reading: Reading): Listing {
  let listing = listings.get(reading);
  if (!listing) {
    const logprobs = new Map(Object.entries(reading));
    listing = { tokens: Object.keys(reading), logprobs, end: Math.min(...logprobs.values()) };
    listings.set(reading, listing);
  }
  return listing;
}

/**
 * Returns the mean difference between two readings' log probabilities. A token that one list lacks
 * is only known to lie below its end, so both lists are cut off at the higher of their ends. A token
 * that drops out of a list then counts for no more than it is known to have moved.
 */
export function distanceBetween(one: Reading, other: Reading): number {
  const a = listingOf(one);
  const b = listingOf(other);
  const end = Math.max(a.end, b.end);
  let [sum, count] = [0, 0];
  for (const token of a.tokens) {
    const first = a.logprobs.get(token)!;
    const second = b.logprobs.get(token) ?? -Infinity;
    if (first < end && second < end) continue;
    sum += Math.abs(Math.max(first, end) - Math.max(second, end));
    count++;
  }
  for (const token of b.tokens) {
    const above = a.logprobs.has(token) ? -1 : b.logprobs.get(token)! - end;
    if (above < 0) continue;
    sum += above;
    count++;
  }
  return sum / count;
}
