/** Where saved rules stand on a series, which may differ from what a draft's replay shows. */
import { positionOf, type Range } from '../../core/episodes/axis';
import type { Episodes } from '../../core/episodes/columns';
import type { Viewport } from '../../core/episodes/decimate';
import { initialState } from '../../core/rules/engine/advance';
import {
  idlenessOf,
  stoppageOf,
  type SavedStanding,
} from '../../core/rules/engine/explain-standing';
import { laneOf, type Segment } from '../../core/rules/engine/lanes';
import type { Advanced } from '../../core/rules/engine/replay';
import { compileRule, type Rule } from '../../core/rules/rule';
import type { Store } from '../../io/storage/store';
import { watchId } from '../alerts';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';
import { readLiveStates, type LiveStates } from './live-states';
import { replaySeries } from './replays';
import { isSameRule, savedRules } from './saved-rules';

export type LiveSegment = Segment | (Range & { kind: 'unwatched' });

export interface SavedRun {
  rule: Rule;
  states: Uint8Array;
  live?: LiveStates;
  stoppage?: string;
}

/** Judges a saved rule on a series as the list does: live if the series is, and else by a replay. */
export async function readSavedRun(
  store: Store,
  seriesId: string,
  ruleId: string | undefined,
  replayOf: (rule: Rule) => Promise<Advanced>,
): Promise<SavedRun | undefined> {
  const { id, rule } = savedRules(store).find((record) => record.id === ruleId) ?? {};
  if (!id || !rule) return undefined;
  const series = requireSeries(store, seriesId);
  const live = await readLiveStates(store, id, series);
  if (!live) {
    const { state, replay } = await replayOf(rule);
    return { rule, states: replay.states, stoppage: stoppageOf(compileRule(rule), state) };
  }
  const state = store.get('watches', watchId(id, seriesId))?.state ?? initialState();
  const stoppage = stoppageOf(compileRule(rule), {
    ...state,
    lastTime: series.times?.last ?? null,
  });
  return { rule, states: live.states, live, stoppage };
}

/** Returns the states of each saved rule that is enabled and covers the series. */
export async function replaySavedRules(
  workspace: Workspace,
  seriesId: string,
): Promise<Uint8Array[]> {
  const { store } = workspace;
  const { name } = requireSeries(store, seriesId);
  const states: Uint8Array[] = [];
  for (const { rule } of savedRules(store)) {
    if (idlenessOf(rule, name)) continue;
    states.push((await replaySeries(workspace, rule, seriesId)).replay.states);
  }
  return states;
}

/** Lays out what a live rule really did, after the stretch in which it was not yet watching. */
export function liveLaneOf(
  live: LiveStates,
  episodes: Episodes,
  viewport: Viewport,
): LiveSegment[] {
  const position = positionOf(episodes, viewport.axis);
  const { states, watchedFrom = episodes.length } = live;
  // An earlier watch, which ended when the rule was disabled, may have left firings too.
  const earlier = states.subarray(0, watchedFrom).findIndex(Boolean);
  const firstKnown = earlier < 0 ? watchedFrom - 1 : earlier;
  const unwatched = { from: position(0), to: position(firstKnown), kind: 'unwatched' as const };
  return [...(firstKnown > 0 ? [unwatched] : []), ...laneOf([states], episodes, viewport)];
}

/** Says where the saved rule stands at the episode at which its `draft` is explained. */
export function standingAt(
  saved: SavedRun,
  draft: Rule,
  seriesName: string,
  episode: number,
): SavedStanding {
  const watchedFrom = saved.live?.watchedFrom;
  return {
    isSame: isSameRule({ ...draft, name: saved.rule.name }, saved.rule),
    idleness: idlenessOf(saved.rule, seriesName),
    state: saved.states[episode - 1]!,
    live: saved.live && { watchedFrom, isWatching: episode >= (watchedFrom ?? Infinity) },
    stoppage: saved.stoppage,
  };
}
