import { ArrowRightLeft, CircleDashed, Ghost, Unplug, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BandId } from '../../core/episodes/bands';
import { standingOf, type PairShares } from '../../core/episodes/shares';
import type { Status } from '../../core/check/threshold-check';
import { plainWord, WORDS } from '../../core/episodes/words';
import { TONE_ICONS } from './Notice';

export type Tone = BandId | Status | 'neutral' | 'accent';

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, children }: Props): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

const STATUS_LABELS: Record<Status, string> = { ok: 'OK', warn: 'Warning', critical: 'Critical' };

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return (
    <Badge tone={status} icon={TONE_ICONS[status]}>
      {STATUS_LABELS[status]}
    </Badge>
  );
}

interface StateProps extends PairShares {
  /** The CI, in steps from 0 to 65,535. */
  ci: number | undefined;
  fault?: boolean;
  ghost?: boolean;
  suspect?: boolean;
  /** Whether the answers have changed, however well they agree with each other. */
  changed?: boolean;
  /** Whether to leave out CI-1T's name, as a narrow list must. */
  brief?: boolean;
}

/** An episode's band, unless it is a fault, a ghost or changed, has no CI or rests on wording. */
export function StateBadge({
  ci,
  fault,
  ghost,
  suspect,
  changed,
  unassessed,
  conflict,
  brief,
}: StateProps): ReactNode {
  const say = (label: string): string => (brief ? plainWord(label) : label);
  if (fault)
    return (
      <Badge tone="critical" icon={Unplug}>
        {say(WORDS.fault)}
      </Badge>
    );
  if (ghost)
    return (
      <Badge tone="critical" icon={Ghost}>
        {say(WORDS.ghost)}
      </Badge>
    );
  if (changed)
    return (
      <Badge tone="warn" icon={ArrowRightLeft}>
        Changed
      </Badge>
    );
  if (suspect)
    return (
      <Badge tone="warn" icon={Ghost}>
        {say(WORDS.suspect)}
      </Badge>
    );
  if (ci === undefined) return <Badge icon={CircleDashed}>Not scored</Badge>;
  const { band, label } = standingOf({ ci, unassessed, conflict });
  return (
    <Badge tone={band?.id} icon={band ? undefined : CircleDashed}>
      {say(label)}
    </Badge>
  );
}
