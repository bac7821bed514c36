import type { ChannelInfo } from '../../workspace/outbox';

export type ChannelKind = ChannelInfo['kind'];

export const CHANNEL_KINDS: Record<ChannelKind, { label: string; help: string }> = {
  slack: {
    label: 'Slack',
    help: 'In your Slack app, turn on Incoming Webhooks and add one to a channel.',
  },
  discord: {
    label: 'Discord',
    help: 'In the channel’s settings, open Integrations, then Webhooks.',
  },
  webhook: { label: 'Webhook', help: 'Each notice is posted to your own server as JSON.' },
  desktop: {
    label: 'Desktop',
    help: 'A system notification, while Waver is open. The browser asks first.',
  },
};
