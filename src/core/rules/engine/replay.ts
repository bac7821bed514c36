import type { Episodes } from '../../episodes/columns';
import type { Place, Tree } from '../language/tree';

export const TRUTH = { false: 0, true: 1, unknown: 2 } as const;

/** A stretch holds the last episodes of a series, or all of them. */
export interface Stretch {
  episodes: Episodes;
  /** How many episodes of the series came before these. */
  offset: number;
  /** The time of the series' very first episode, which decides when a time window is full. */
  firstTime?: number;
}

/** A frame holds what a rule reads: its own series and, by name, any others that it mentions. */
export interface Frame extends Stretch {
  others?: ReadonlyMap<string, Stretch>;
  /** Gives an expression's values over the whole series, if they are kept. They must not be written to. */
  recall?: (tree: Tree) => Float64Array | undefined;
  /** The frame that this one was narrowed from, in which `ago` and `usual` look things up. */
  whole?: Frame;
}

/** A rule's state at an episode. `blind` is a bit that is added to any of the others. */
export const STATE = { quiet: 0, pending: 1, firing: 2, critical: 3, blind: 4 } as const;

/** How long something has gone on: the known episodes in it, and the time at which it began. */
export interface Wait {
  episodes: number;
  since: number | null;
}

/**
 * Where a rule stands on a series. The state is plain JSON, so that it can be stored, and holds
 * nothing of the rule, so that it outlasts an edit.
 */
export interface RuleState {
  /** How many of the series' episodes have been taken in. */
  seen: number;
  lastTime: number | null;
  /**
   * The episodes, from 1, at which the present breach began, fired and turned critical. 0 means
   * that it has not.
   */
  pendingFrom: number;
  firingFrom: number;
  criticalFrom: number;
  /** How often the rule has fired, which `triggerLimit` is compared with. */
  firings: number;
  everKnown: boolean;
  /**
   * How many episodes in a row could not be judged. Those before the first known one do not count.
   */
  unknowns: number;
  /** These three waits count towards `for`, `keepFiringFor` and `cooldown`, in that order. */
  breach: Wait;
  calm: Wait;
  sinceNotice: Wait;
}

export const NOTICE_REASONS = ['crossed', 'reminder', 'escalated', 'recovered'] as const;

/**
 * Firings are held in columns, since there may be very many. Each value is an episode's number from
 * 1, or 0 for something that has not happened.
 */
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
  /** Each notice's reason, as an index into `NOTICE_REASONS`. */
  reason: Uint8Array;
  /** Holds 1 for each notice that a snooze held back, and otherwise 0. */
  snoozed: Uint8Array;
}

/** What happened over the episodes that one call took in. */
export interface Replay {
  /** One `STATE` for each new episode. */
  states: Uint8Array;
  /**
   * The firings that were open at any new episode, including one that an earlier call left open.
   */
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
  /** The milliseconds spent firing. A series without times has none. */
  msFiring?: number;
  /** How many firings resolved within two episodes. */
  flaps: number;
  notices: number;
  episodesBlind: number;
}

export interface ExplainedPart {
  text: string;
  /** How deep the part lies in its expression, from 0. */
  depth: number;
  /** The part's value at the episode, or undefined where it is unknown. */
  value: number | boolean | undefined;
  /** Whether the number is a CI or an EMA, as a fraction. */
  isScore: boolean;
  /** Why the value is unknown, such as "the window is not full yet". */
  note?: string;
}

/** Why a rule did or did not fire at one episode. */
export interface Explanation {
  state: number;
  /** The reason as a sentence, such as "Pending: true for 2 of the 3 episodes that it needs." */
  reason: string;
  /** Where the alternatives of an OR that made it fire stand in the text of `when`. */
  causes: Place[];
  expressions: { field: 'when' | 'clearWhen' | 'criticalWhen'; parts: ExplainedPart[] }[];
}
