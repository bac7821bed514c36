/** What a server said about the model that answered. */
export interface Served {
  servedModel?: string;
  fingerprint?: string;
}

const WATCHED = [
  ['servedModel', 'served model'],
  ['fingerprint', 'system fingerprint'],
] as const;

/** What is known after another run, and what changed, in words. A silent server changes nothing. */
export function followServed(known: Served, run: Served): { served: Served; change?: string } {
  const served: Served = {};
  const sentences = WATCHED.flatMap(([name, words]) => {
    const [before, now] = [known[name], run[name]];
    served[name] = now ?? before;
    return before && now && before !== now ? `The ${words} changed from ${before} to ${now}.` : [];
  });
  return { served, change: sentences.join(' ') || undefined };
}
