import type { Episodes } from '../../episodes/columns';

export const TRUTH = { false: 0, true: 1, unknown: 2 } as const;

/** The last episodes of a series, or all of them. */
export interface Stretch {
  episodes: Episodes;
  /** How many episodes of the series came before these. */
  offset: number;
  /** The time of the series' very first episode, which decides when a time window is full. */
  firstTime?: number;
}

/** What a rule reads: its series, and by name any others that it mentions. */
export interface Frame extends Stretch {
  others?: ReadonlyMap<string, Stretch>;
}

/** A rule's state at an episode. `blind` is a bit that is added to any of the others. */
export const STATE = { quiet: 0, pending: 1, firing: 2, critical: 3, blind: 4 } as const;

/** How long something has gone on: the known episodes in it, and the time at which it began. */
export interface Wait {
  episodes: number;
  since: number | null;
}

/** Where a rule stands on a series. Plain JSON that holds nothing of the rule, which may change. */
export interface RuleState {
  /** How many of the series' episodes have been taken in. */
  seen: number;
  lastTime: number | null;
  /** Episode numbers of the present breach, from 1; 0 is none. */
  pendingFrom: number;
  firingFrom: number;
  criticalFrom: number;
  /** How often it has fired. */
  firings: number;
  everKnown: boolean;
  /** Unknown episodes in a row, after a known one. */
  unknowns: number;
  /** Towards `for`, `keepFiringFor` and `cooldown`. */
  breach: Wait;
  calm: Wait;
  sinceNotice: Wait;
}

export const NOTICE_REASONS = ['crossed', 'reminder', 'escalated', 'recovered'] as const;

/** A column for each part, since there may be very many. Episode numbers from 1; 0 is none. */
export interface Firings {
  length: number;
  pendingFrom: Int32Array;
  firingFrom: Int32Array;
  criticalFrom: Int32Array;
  resolvedAt: Int32Array;
}

export interface Notices {
  length: number;
  episode: Int32Array;
  /** An index into `NOTICE_REASONS`. */
  reason: Uint8Array;
  /** 1 where a snooze held it back. */
  snoozed: Uint8Array;
}

/** What happened over the episodes that one call took in. */
export interface Replay {
  /** One `STATE` for each new episode. */
  states: Uint8Array;
  /** Those that were open at any of them, one carried over from the call before included. */
  firings: Firings;
  notices: Notices;
}

/** The result of taking a rule through some episodes. */
export interface Advanced {
  /** Where the rule stands after the last of them. */
  state: RuleState;
  replay: Replay;
}

export interface ReplaySummary {
  firings: number;
  episodesFiring: number;
  /** Absent without times. */
  msFiring?: number;
  /** Firings that resolved within two episodes. */
  flaps: number;
  notices: number;
  episodesBlind: number;
}

export interface ExplainedPart {
  text: string;
  /** How deep it lies in its expression, from 0. */
  depth: number;
  /** Undefined is unknown. */
  value: number | boolean | undefined;
  /** Whether the number is a CI or an EMA, as a fraction. */
  isScore: boolean;
  /** Why it is unknown, such as "the window is not full yet". */
  note?: string;
}

/** Why a rule did or did not fire at one episode. */
export interface Explanation {
  state: number;
  /** Such as "Pending: true for 2 of the 3 episodes that it needs." */
  reason: string;
  expressions: { field: 'when' | 'clearWhen' | 'criticalWhen'; parts: ExplainedPart[] }[];
}
