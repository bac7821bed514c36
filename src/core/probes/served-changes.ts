/** What a server said about the model that answered. Several values are sorted and joined. */
export interface Served {
  servedModel?: string;
  fingerprint?: string;
}

/** What a series' runs last reported, and what they have reported before. */
export interface ServedSoFar extends Served {
  /** Each value once, the latest last. */
  seen?: { servedModel?: string[]; fingerprint?: string[] };
  /** Whether the server has gone back and forth between models, or served several in one run. */
  mixesModels?: boolean;
}

export const SERVED_SEPARATOR = ', ';
/** A server that makes up a value for each reply must not grow the series' record for ever. */
const MOST_REMEMBERED = 100;

const WATCHED = [
  ['servedModel', 'served model'],
  ['fingerprint', 'system fingerprint'],
] as const;

/**
 * Returns what is known after another run, and what changed, in words. Providers serve several
 * builds at once, so only a value that is new to the series is a change. A model's first return is
 * one too, since that is how a rollback looks. A silent server changes nothing.
 */
export function followServed(
  known: ServedSoFar,
  run: Served,
): { served: ServedSoFar; change?: string } {
  const served = { ...known, seen: { ...known.seen } };
  const sentences = WATCHED.flatMap(([name, words]) => {
    const [before, now] = [known[name], run[name]];
    if (!now) return [];
    const values = now.split(SERVED_SEPARATOR);
    const seen = known.seen?.[name] ?? before?.split(SERVED_SEPARATOR) ?? [];
    const fresh = values.filter((value) => !seen.includes(value));
    served[name] = now;
    served.seen[name] = [...seen.filter((value) => !values.includes(value)), ...values].slice(
      -MOST_REMEMBERED,
    );
    const isReturn = name === 'servedModel' && fresh.length === 0 && now !== before;
    if (isReturn || (name === 'servedModel' && values.length > 1)) served.mixesModels = true;
    if (!before) return [];
    if (fresh.length === values.length || (isReturn && !known.mixesModels))
      return `The ${words} changed from ${before} to ${now}.`;
    return fresh.map((value) => `The ${words} ${value} is new to this series.`);
  });
  return { served, change: sentences.join(' ') || undefined };
}
