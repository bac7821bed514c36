import { STATE } from '../../core/rules/engine/replay';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { watchId } from '../alerts';
import { isLive } from './liveness';

export interface LiveStates {
  /** One `STATE` for each episode of the series. */
  states: Uint8Array;
  /** The episode from which the rule has been watching. It is absent if the rule is not. */
  watchedFrom?: number;
}

/**
 * What a saved rule really did on a live series. That may differ from its replay, since a live rule
 * starts after it was saved or enabled, and carries its state through edits.
 */
export async function readLiveStates(
  store: Store,
  ruleId: string,
  series: SeriesRecord,
): Promise<LiveStates | undefined> {
  if (!isLive(store, series)) return undefined;
  const { history } = store;
  await history.hold('firings', series.id, -Infinity);
  await history.hold('spells', series.id, -Infinity);
  const isOwn = (period: { ruleId: string; seriesId: string }): boolean =>
    period.ruleId === ruleId && period.seriesId === series.id;
  const states = new Uint8Array(series.length);
  const fill = (state: number, from: number, to: number = series.length + 1): void =>
    void states.fill(state, from - 1, to - 1);
  for (const { kind, from, to } of history.held('spells').filter(isOwn))
    if (kind !== 'snoozed') fill(STATE[kind], from, to);
  for (const { from, criticalFrom, to } of history.held('firings').filter(isOwn)) {
    fill(STATE.firing, from, to);
    if (criticalFrom) fill(STATE.critical, criticalFrom, to);
  }
  return { states, watchedFrom: store.get('watches', watchId(ruleId, series.id))?.from };
}
