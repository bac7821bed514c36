import { z } from 'zod';
import { DELIVERY_STATES, type Notice } from '../../../core/alerts/notice';
import type { OpenEvent } from '../../../core/alerts/series-events';
import { NOTICE_REASONS } from '../../../core/rules/engine/replay';

export const channelSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['desktop', 'slack', 'discord', 'webhook']),
  /** The URL is a secret: no export, backup or error may hold it. */
  url: z.string().optional(),
  createdAt: z.number(),
  /** The service said that the webhook no longer exists. Nothing is sent until a person asks. */
  gone: z.literal(true).optional(),
  /** The next two fields are the `ReceiverTraits` of the URL, and are dropped when it changes. */
  readable: z.literal(true).optional(),
  takesJson: z.literal(true).optional(),
});

export const noticeSchema = z.object({
  id: z.string(),
  reason: z.enum(NOTICE_REASONS),
  rule: z.string(),
  series: z.string(),
  place: z.string().optional(),
  event: z.string().optional(),
  severity: z.enum(['warn', 'critical']),
  episode: z.number(),
  time: z.number().optional(),
  value: z.number().optional(),
  message: z.string(),
  change: z.string().optional(),
  isRoutine: z.literal(true).optional(),
  onset: z.number().optional(),
  isLaterChange: z.literal(true).optional(),
  answers: z.array(z.string()).optional(),
}) satisfies z.ZodType<Notice>;

/** The command keeps this of each series on which a rule fires. */
export const openEventSchema = z.object({
  id: z.string(),
  began: z.number().optional(),
  heard: z.array(
    z.object({ firing: z.string(), isCritical: z.boolean(), onset: z.number().optional() }),
  ),
  untold: z.array(z.object({ notice: noticeSchema, firing: z.string(), moment: z.string() })),
  withheld: z.array(noticeSchema.extend({ snoozed: z.boolean(), firingFrom: z.number() })),
}) satisfies z.ZodType<OpenEvent>;

const deliverySchema = z.object({
  /** The id is absent if no channel had the name that the rule asked for. */
  channelId: z.string().optional(),
  /** The channel's name when the notice was raised. It is empty if there was no channel at all. */
  channel: z.string(),
  state: z.enum(DELIVERY_STATES),
  attempts: z.number(),
  /** The time of the next attempt. A settled delivery has none. */
  dueAt: z.number().optional(),
  triedAt: z.number().optional(),
  /** The delivery came from a backup unfinished, and is never tried again. */
  restored: z.literal(true).optional(),
  error: z.string().optional(),
  /** The delivery failed, and a person chose not to send it, or a later notice has overtaken it. */
  discarded: z.literal(true).optional(),
  /**
   * The notice had no message of its own, and shares the state of the one sent for notice `into`.
   * That message names it, unless the channel had heard of the event before.
   */
  folded: z.object({ into: z.string(), isNamed: z.boolean() }).optional(),
  /** The message as it went out unconfirmed, so that sending it again repeats it exactly. */
  message: noticeSchema.optional(),
});

/** A record of the outbox holds a notice, and how it went on each channel outside the app. */
export const noticeRecordSchema = z.object({
  id: z.string(),
  firingId: z.string(),
  seriesId: z.string(),
  /** Notices are sent by the revision that stored them, then by their place in that commit. */
  order: z.tuple([z.number(), z.number()]),
  storedAt: z.number(),
  /** The suite run that raised it. Its notices are told together, once it is over. */
  suiteRunId: z.string().optional(),
  /** When the end of a snooze let it out. Notices that are let out together are told together. */
  releasedAt: z.number().optional(),
  notice: noticeSchema,
  deliveries: z.array(deliverySchema),
});

export type ChannelRecord = z.infer<typeof channelSchema>;
export type NoticeRecord = z.infer<typeof noticeRecordSchema>;
export type Delivery = z.infer<typeof deliverySchema>;
