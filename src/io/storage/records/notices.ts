import { z } from 'zod';
import { DELIVERY_STATES, type Notice } from '../../../core/alerts/notice';
import { NOTICE_REASONS } from '../../../core/rules/engine/replay';

export const channelSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['desktop', 'slack', 'discord', 'webhook']),
  /** A secret: no export, backup or error may hold it. */
  url: z.string().optional(),
  createdAt: z.number(),
  /** Its service said that it no longer exists. Nothing is sent until a person asks. */
  gone: z.literal(true).optional(),
});

export const noticeSchema = z.object({
  id: z.string(),
  reason: z.enum(NOTICE_REASONS),
  rule: z.string(),
  series: z.string(),
  severity: z.enum(['warn', 'critical']),
  episode: z.number(),
  time: z.number().optional(),
  value: z.number().optional(),
  message: z.string(),
  answers: z.array(z.string()).optional(),
}) satisfies z.ZodType<Notice>;

const deliverySchema = z.object({
  /** Absent where no such channel exists. */
  channelId: z.string().optional(),
  /** Its name then; empty if there was no channel at all. */
  channel: z.string(),
  state: z.enum(DELIVERY_STATES),
  attempts: z.number(),
  /** When to try, or try again. Absent once the delivery is settled. */
  dueAt: z.number().optional(),
  triedAt: z.number().optional(),
  error: z.string().optional(),
});

/** The outbox: a notice, and how it went on each channel outside the app. */
export const noticeRecordSchema = z.object({
  id: z.string(),
  firingId: z.string(),
  seriesId: z.string(),
  /** The order of sending: the revision that stored it, then its place within that. */
  order: z.tuple([z.number(), z.number()]),
  storedAt: z.number(),
  notice: noticeSchema,
  deliveries: z.array(deliverySchema),
});

export type ChannelRecord = z.infer<typeof channelSchema>;
export type NoticeRecord = z.infer<typeof noticeRecordSchema>;
export type Delivery = z.infer<typeof deliverySchema>;
