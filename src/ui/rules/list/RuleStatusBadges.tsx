import {
  BellOff,
  CalendarX,
  CircleDashed,
  CirclePause,
  Clock,
  EyeOff,
  Hourglass,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { plainWord, WORDS } from '../../../core/episodes/words';
import { plural } from '../../../core/text';
import type { RuleStatus } from '../../../workspace/rules';
import { Badge, type Tone } from '../../kit/Badge';
import { TONE_ICONS } from '../../kit/Notice';

const LOOKS: Record<RuleStatus['state'], { label: string; tone?: Tone; icon: LucideIcon }> = {
  critical: { label: 'Critical', tone: 'critical', icon: TONE_ICONS.critical },
  firing: { label: 'Firing', tone: 'warn', icon: TONE_ICONS.warn },
  blind: { label: plainWord(WORDS.blind), icon: EyeOff },
  pending: { label: 'Pending', icon: Hourglass },
  quiet: { label: 'Quiet', tone: 'ok', icon: TONE_ICONS.ok },
  'no-data': { label: 'No data', icon: CircleDashed },
  'short-history': { label: 'Not enough history', icon: Clock },
  waiting: { label: 'Waiting for new data', icon: Clock },
  stopped: { label: 'Trigger limit reached', icon: CirclePause },
  disabled: { label: 'Disabled', icon: CirclePause },
  expired: { label: 'Expired', icon: CalendarX },
  failed: { label: 'Could not be replayed', tone: 'critical', icon: TONE_ICONS.critical },
};

export function RuleStatusBadges({ status }: { status: RuleStatus }): ReactNode {
  const { label, ...look } = LOOKS[status.state];
  const count = status.seriesIds.length;
  const isCounted = count > 1 && status.state !== 'quiet';
  return (
    <>
      <Badge {...look}>
        {isCounted ? `${label} in ${plural(count, 'series', 'series')}` : label}
      </Badge>
      {status.snoozed && <Badge icon={BellOff}>Snoozed</Badge>}
    </>
  );
}
