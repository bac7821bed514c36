/** A replay tells what a rule would have done. These sentences say how far that is what it does. */
import { formatCount, plural } from '../../text';
import { covers, hasExpired, hasReachedLimit, type CompiledRule, type Rule } from '../rule';
import { kindOf } from './lanes';
import type { Explanation, RuleState } from './replay';

/** Why a rule does not judge a series at all. */
export type Idleness = 'disabled' | 'uncovered';

export function idlenessOf(rule: Rule, seriesName: string): Idleness | undefined {
  if (rule.enabled === false) return 'disabled';
  return covers(rule, seriesName) ? undefined : 'uncovered';
}

export const IDLE_WORDS: Record<Idleness, { label: string; fact: string; supposing: string }> = {
  disabled: { label: 'Disabled', fact: 'is disabled', supposing: 'if it were enabled' },
  uncovered: { label: 'Not covered', fact: 'does not cover this series', supposing: 'if it did' },
};

/** Says why a rule that stands at `state` after the last episode will fire no more. */
export function stoppageOf(rule: CompiledRule, state: RuleState): string | undefined {
  if (hasExpired(rule, state.lastTime)) return `expired at ${rule.source.validUntil}`;
  return hasReachedLimit(rule, state)
    ? `reached its trigger limit of ${plural(rule.triggerLimit!, 'firing')}`
    : undefined;
}

/** Where the saved rule stands at the episode that is explained. */
export interface SavedStanding {
  /** Whether the explained rule is the saved one, without any edit. */
  isSame: boolean;
  idleness?: Idleness;
  /** Its `STATE`: on a live series the real one, and otherwise that of its replay. */
  state: number;
  live?: { isWatching: boolean; watchedFrom?: number };
  stoppage?: string;
}

const wordFor = (state: number): string => kindOf(1 << state) ?? 'quiet';

function savedFact({ idleness, state, live }: SavedStanding): string {
  if (idleness) return IDLE_WORDS[idleness].fact;
  if (!live) return `is ${wordFor(state)} here`;
  if (live.isWatching || wordFor(state) !== 'quiet') return `was ${wordFor(state)} here`;
  return live.watchedFrom === undefined
    ? 'did not fire here, and is waiting for a new episode'
    : `did not fire here, and has been watching only since episode ${formatCount(live.watchedFrom)}`;
}

/** Words a replay's reason so that it claims no more than is true of the saved rule. */
export function withStanding(
  { state, reason }: Explanation,
  idleness: Idleness | undefined,
  saved: SavedStanding | undefined,
): string {
  const would = `would be ${reason[0]!.toLowerCase()}${reason.slice(1)}`;
  const idle = idleness && IDLE_WORDS[idleness];
  if (!saved?.isSame) {
    const draft = idle ? `${idle.fact}, but ${idle.supposing} it ${would}` : would;
    const ofSaved = saved ? ` The saved rule ${savedFact(saved)}.` : '';
    return `Not saved: this draft ${draft}${ofSaved}`;
  }
  if (idle) return `${idle.label}: the rule ${idle.fact}, but ${idle.supposing} it ${would}`;
  const since = saved.stoppage ? ` It has ${saved.stoppage}, and fires no more.` : '';
  if (saved.live && (!saved.live.isWatching || wordFor(saved.state) !== wordFor(state)))
    return `Live: the rule ${savedFact(saved)}.${since} Replayed as it is now, it ${would}`;
  return /^(Stopped|Expired)/.test(reason) ? reason : reason + since;
}
