import type { NOTICE_REASONS } from '../rules/engine/replay';
import type { Severity } from '../check/threshold-check';

export type NoticeReason = (typeof NOTICE_REASONS)[number];

/** A notice tells a person about a firing. Any of its text may come from a user or a model. */
export interface Notice {
  /** The id is the same at every attempt, so that a receiver can drop a repeat. */
  id: string;
  reason: NoticeReason;
  rule: string;
  series: string;
  /** What the message calls the series, where that is not its name. */
  place?: string;
  /** The id that the notices of overlapping firings share. Older notices have none. */
  event?: string;
  severity: Severity;
  episode: number;
  /** The time of the episode, not of the sending. An episode may have none. */
  time?: number;
  /** The value that the rule compares with its bound, if it has one. CI and EMA are fractions. */
  value?: number;
  message: string;
  /** What has changed in the answers, if the rule reads `answers_changed`. */
  change?: string;
  /** How many episodes after the start of its event the firing began. */
  onset?: number;
  /** The change began after its event did, so it is told although the event has been. */
  isLaterChange?: true;
  /** A reminder of a rule that names no cooldown. Nobody asked for it, so only programs get it. */
  isRoutine?: true;
  /** The start of each of the model's answers. Imported episodes have none. */
  answers?: string[];
}

/**
 * A `pending` delivery has not been tried yet, and a `failed` one may be tried again. An
 * `unconfirmed` one went to a receiver whose replies have never been readable.
 */
export const DELIVERY_STATES = [
  'pending',
  'sent',
  'unconfirmed',
  'failed',
  'suppressed',
  'not-configured',
] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

/**
 * Whether a delivery got to its receiver, as far as can be known. A notice that is folded into
 * another's message takes that message's state, and is pending until the message has gone.
 */
export function hasGoneOut({ state }: { state: DeliveryState }): boolean {
  return state === 'sent' || state === 'unconfirmed';
}
