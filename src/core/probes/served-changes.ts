interface Served {
  episode: number;
  servedModel?: string;
  fingerprint?: string;
}

const WATCHED = [
  ['servedModel', 'served model'],
  ['fingerprint', 'system fingerprint'],
] as const;

/** What changed, in words, by episode. A run that reports nothing is passed over. */
export function servedChanges(runs: readonly Served[]): Map<number, string> {
  const changes = new Map<number, string>();
  const last: Partial<Served> = {};
  for (const run of runs.toSorted((a, b) => a.episode - b.episode)) {
    const sentences = WATCHED.flatMap(([name, words]) => {
      const [before, now] = [last[name], run[name]];
      last[name] = now ?? before;
      return before && now && before !== now
        ? `The ${words} changed from ${before} to ${now}.`
        : [];
    });
    if (sentences.length > 0) changes.set(run.episode, sentences.join(' '));
  }
  return changes;
}
