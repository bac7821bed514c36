import { BellOff, Check, CircleDashed, CircleHelp, Clock, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DeliveryState } from '../../../core/alerts/notice';
import { Badge, type Tone } from '../../kit/Badge';

export const DELIVERY_LOOKS: Record<
  DeliveryState,
  { label: string; tone: Tone; icon: LucideIcon }
> = {
  pending: { label: 'Waiting', tone: 'neutral', icon: Clock },
  sent: { label: 'Sent', tone: 'ok', icon: Check },
  unconfirmed: { label: 'Unconfirmed', tone: 'warn', icon: CircleHelp },
  failed: { label: 'Failed', tone: 'critical', icon: X },
  suppressed: { label: 'Held by a snooze', tone: 'neutral', icon: BellOff },
  'not-configured': { label: 'No channel', tone: 'neutral', icon: CircleDashed },
};

export function DeliveryBadge({ state }: { state: DeliveryState }): ReactNode {
  const { label, ...look } = DELIVERY_LOOKS[state];
  return <Badge {...look}>{label}</Badge>;
}
