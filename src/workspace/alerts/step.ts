import type { Draft } from '../../io/storage/draft';
import type { CompiledRule } from '../../core/rules/rule';
import type { Frame, Replay, RuleState } from '../../core/rules/engine/replay';
import type { WatchRecord } from '../../io/storage/records/firings';
import type { RuleRecord } from '../../io/storage/records/rules';
import type { Store } from '../../io/storage/store';
import type { Arrival } from './arrival';

/** One rule, taken over the episodes that a transaction adds to one series. */
export interface RuleStep extends Arrival {
  store: Store;
  draft: Draft;
  now: number;
  record: RuleRecord;
  rule: CompiledRule;
  /** The new episodes, after the history that the rule's windows read. */
  frame: Frame;
  replay: Replay;
  /** The watch as the previous step left it. The first step has none. */
  watch: WatchRecord | undefined;
  /** Where the rule stands after the new episodes. */
  state: RuleState;
  /** The number of the first new episode. */
  first: number;
  /** The time of a new episode or, if it has none, the time of its arrival. */
  timeOf: (episode: number) => number;
}

export function watchId(ruleId: string, seriesId: string): string {
  return `${ruleId}.${seriesId}`;
}

export function firingId(ruleId: string, seriesId: string, from: number): string {
  return `${watchId(ruleId, seriesId)}.${from}`;
}

export function watchIdIn(firing: string): string {
  return firing.slice(0, firing.lastIndexOf('.'));
}
