/** Channels, and the delivery of stored notices to them. */
export { ChannelCalls, type ChannelInfo, type DeliveryAddress } from './channel-calls';
export { runOutbox } from './outbox';
export { bySendingOrder, findNoticesOf } from './queues';
export type { Desktop } from './sending';
export { gatherNotices } from './suite-lock';
export { noticeId, putNotice, type UnaddressedNotice } from './addressing';
