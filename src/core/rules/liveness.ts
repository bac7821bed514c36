/** The fields of a stored series that say whether the rules judge its new episodes. */
export interface Liveness {
  /** An imported series' episodes are live after this many. */
  watchedFrom?: number;
  /** A probed series is live unless it has only been run by hand, or its user stopped watching it. */
  replayed?: 'by-default' | 'by-choice';
}

/** Whether the rules judge the series' new episodes, and tell of what they find. */
export function isWatched({ origin }: { origin: 'import' | 'probe' }, series: Liveness): boolean {
  return origin === 'probe' ? !series.replayed : series.watchedFrom !== undefined;
}
