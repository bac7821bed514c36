import type { NOTICE_REASONS } from '../rules/engine/replay';
import type { Severity } from '../check/threshold-check';

export type NoticeReason = (typeof NOTICE_REASONS)[number];

/** Something to tell a person. All its text may be a user's or a model's. */
export interface Notice {
  /** The same at every attempt, so that a receiver can drop a repeat. */
  id: string;
  reason: NoticeReason;
  rule: string;
  series: string;
  severity: Severity;
  episode: number;
  /** The episode's own. */
  time?: number;
  /** What the rule's bound applies to; CI and EMA as fractions. Absent without a single bound. */
  value?: number;
  message: string;
  /** The start of what the model said, where Waver has it. */
  answers?: string[];
}

/** `pending` has not been tried yet. A `failed` one may be tried again. */
export const DELIVERY_STATES = [
  'pending',
  'sent',
  'unconfirmed',
  'failed',
  'suppressed',
  'not-configured',
] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];
