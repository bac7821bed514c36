import type { Delivery, NoticeRecord } from '../../../io/storage/records/notices';

/** Says why a notice had no message of its own on a channel, or why it has had none yet. */
export function deliveryNote({ notice }: NoticeRecord, delivery: Delivery): string | undefined {
  const { folded, state, discarded } = delivery;
  if (discarded) return 'Discarded in Settings.';
  if (folded?.isNamed) return 'Named in one message with the other notices of its event.';
  if (folded) return 'No message of its own: this channel had been told of the event.';
  if (state === 'pending' && notice.reason === 'recovered' && notice.event)
    return 'Slack, Discord and the desktop hear of it when the event’s last firing ends.';
  return undefined;
}
