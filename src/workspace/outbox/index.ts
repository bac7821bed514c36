/** Channels, and the delivery of stored notices to them. */
export { ChannelCalls, type ChannelInfo } from './channel-calls';
export { runOutbox } from './outbox';
export { bySendingOrder, findNoticesOf } from './queues';
export type { Desktop } from './sending';
