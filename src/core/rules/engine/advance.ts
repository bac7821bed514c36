import type { Episodes } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { latestBy, narrow } from './history';
import { evaluateCondition } from '../language/evaluation/evaluate';
import { evaluateWhen } from '../language/evaluation/evaluate-when';
import type { Tree } from '../language/tree';
import { runLifecycle } from './lifecycle';
import {
  STATE,
  type Advanced,
  type Frame,
  type Replay,
  type ReplaySummary,
  type RuleState,
} from './replay';
import type { CompiledRule } from '../rule';

export { keptHistory } from './history';

export const LONGEST_FLAP = 2;

/**
 * Makes the state of a rule that starts after `seen` episodes. Those are history for its windows,
 * and raise nothing.
 */
export function initialState(seen = 0): RuleState {
  return {
    seen,
    lastTime: null,
    pendingFrom: 0,
    firingFrom: 0,
    criticalFrom: 0,
    firings: 0,
    everKnown: false,
    unknowns: 0,
    breach: { episodes: 0, since: null },
    calm: { episodes: 0, since: null },
    sinceNotice: { episodes: 0, since: null },
  };
}

/**
 * Takes a rule through the frame's episodes beyond `state.seen`. The earlier ones are history for
 * its windows.
 *
 * That history may have been cut short, as when a new rule reaches further back than what was kept.
 * A window is then unknown until it has filled from the first kept episode, and is never judged on
 * a part. A frame whose history was cut short must leave out `firstTime`.
 */
export function advance(rule: CompiledRule, state: RuleState, frame: Frame): Advanced {
  const seen = Math.max(state.seen, frame.offset);
  const end = frame.episodes.length;
  const start = Math.min(seen - frame.offset, end);
  const needed = narrow(rule, frame, { start, end });
  const history = needed.episodes.length - (end - start);
  const read = (tree: Tree) => evaluateCondition(tree, needed).subarray(history);
  return runLifecycle(
    rule,
    { ...state, seen },
    {
      when: evaluateWhen(rule.when, needed).subarray(history),
      clearWhen: rule.clearWhen && read(rule.clearWhen),
      criticalWhen: rule.criticalWhen && read(rule.criticalWhen),
      times: frame.episodes.columns.get(TIME)?.subarray(start),
    },
  );
}

/** Sums up a replay of a whole series. An open firing counts as lasting until the last episode. */
export function summarise({ states, firings, notices }: Replay, episodes: Episodes): ReplaySummary {
  const times = episodes.columns.get(TIME);
  const summary = {
    firings: firings.length,
    episodesFiring: 0,
    flaps: 0,
    notices: 0,
    episodesBlind: 0,
  };
  let msFiring = 0;
  for (let at = 0; at < firings.length; at++) {
    const from = firings.firingFrom[at]!;
    const resolvedAt = firings.resolvedAt[at]!;
    summary.episodesFiring += (resolvedAt || states.length + 1) - from;
    if (resolvedAt !== 0 && resolvedAt - from <= LONGEST_FLAP) summary.flaps++;
    if (times) msFiring += times[(resolvedAt || states.length) - 1]! - times[from - 1]! || 0;
  }
  for (let at = 0; at < notices.length; at++) summary.notices += 1 - notices.snoozed[at]!;
  for (let at = 0; at < states.length; at++) summary.episodesBlind += +(states[at]! >= STATE.blind);
  return times && latestBy(times, Infinity) >= 0 ? { ...summary, msFiring } : summary;
}
