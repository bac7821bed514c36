import type { DeliveryState } from '../alerts/notice';
import type { Peak } from '../alerts/peak';

/** Episodes count from 1. `to` is the first one after it, and is absent while it lasts. */
export interface Period {
  from: number;
  to?: number;
  fromTime?: number;
  toTime?: number;
}

/** What changed in a series' answers. While it `lasts`, it can be accepted. */
export interface Change {
  sentence: string;
  lasts: boolean;
  /** The episode since which a lasting change stands. A second change moves it past the firing's start. */
  since?: number;
}

/** A channel that a notice did not reach, or may not have. */
export interface Lapse {
  channel: string;
  state: DeliveryState;
}

/**
 * What a rule's firing proves. A `threshold` may have been crossed barely or for a moment. A
 * `condition` is a flag or a compound, or had to hold for a while. A `change` is a detector's verdict,
 * and an `outage` says that there were no answers to judge.
 */
export type Grounds = 'threshold' | 'condition' | 'change' | 'outage';

export interface Firing extends Period {
  /** The id of the stored firing. Replayed firings have none. */
  id?: string;
  /** What it shares with the firings of its event. Older and replayed firings may have nothing. */
  event?: string;
  grounds?: Grounds;
  change?: Change;
  criticalFrom?: number;
  peak?: Peak;
  /** The states of the notices that announced the firing. A replayed firing sends none. */
  deliveries?: DeliveryState[];
  /** The channels that have missed one of its notices, whatever the others made of it. */
  lapses?: Lapse[];
  /** Its rule stopped, so it did not recover. */
  stopped?: boolean;
  /** Its rule has been tuned since, so it does not show that the rule still flaps. */
  retuned?: boolean;
}

export interface RuleOnSeries {
  ruleId: string;
  rule: string;
  seriesId: string;
  series: string;
  /** The two parts of a probed series' label. A suite's own series has no prompt. */
  probe?: { prompt?: string; model: string };
  /** Whether the series is the sample's, where a snooze or a fix changes nothing else. */
  sample?: boolean;
  /** The series' length. */
  latest: number;
}

export type Muting = 'snoozed' | 'disabled' | 'noise' | 'test';
export type Handling = 'acknowledged' | 'addressed';

/** All that one rule did on one series, oldest first. */
export interface RuleHistory extends RuleOnSeries {
  /** The time of the series' last episode, if it has times. */
  latestTime?: number;
  /** Where the window begins. */
  since: number;
  firings: Firing[];
  blind: Period[];
  muted?: Muting;
  /** A person has dealt with the firings up to this episode. */
  handled?: { as: Handling; through: number };
  /** A person knows of its flaps and blind spells up to this episode. */
  knownThrough?: number;
}

/** What still lasts always counts, as does what has no time. */
export function isInWindow({ toTime = Infinity }: Period, since: number): boolean {
  return toTime > since;
}
