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
  severity: Severity;
  episode: number;
  /** The time of the episode, not of the sending. An episode may have none. */
  time?: number;
  /** The value that the rule compares with its bound, if it has one. CI and EMA are fractions. */
  value?: number;
  message: string;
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
