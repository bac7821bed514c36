import {
  Bird,
  CircleCheck,
  CircleDashed,
  EyeOff,
  ArrowRightLeft,
  Unplug,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CanaryStatus } from '../../core/canary';
import { WORDS } from '../../core/episodes/words';
import { useQuery } from '../data/use-query';
import { AcceptChange } from '../episodes/AcceptChange';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { deferred } from '../kit/deferred';
import { Notice } from '../kit/Notice';

const OrdinaryMonitorOffer = deferred(
  async () => (await import('./OrdinaryMonitorOffer')).OrdinaryMonitorOffer,
);

interface Look {
  label: string;
  tone: 'neutral' | 'ok' | 'warn' | 'critical';
  icon: LucideIcon;
}

const LOOKS: Record<CanaryStatus['kind'], Look> = {
  learning: { label: 'Learning', tone: 'neutral', icon: CircleDashed },
  unchanged: { label: 'Unchanged', tone: 'ok', icon: CircleCheck },
  unusual: { label: 'Unusual', tone: 'neutral', icon: CircleDashed },
  noisy: { label: 'Noisier', tone: 'neutral', icon: CircleDashed },
  mixed: { label: 'Mixed', tone: 'warn', icon: CircleDashed },
  changed: { label: 'Changed', tone: 'warn', icon: ArrowRightLeft },
  down: { label: WORDS.fault, tone: 'critical', icon: Unplug },
  'no-logprobs': { label: 'Cannot check', tone: 'critical', icon: EyeOff },
};

function useStatus(seriesId: string): CanaryStatus | undefined {
  return useQuery(seriesId, (api) => api.monitors.canaryStatus(seriesId)).data;
}

export function CanaryBadge({ seriesId }: { seriesId: string }): ReactNode {
  const status = useStatus(seriesId);
  if (!status) return null;
  const { label, ...look } = LOOKS[status.kind];
  return <Badge {...look}>{label}</Badge>;
}

interface Props {
  seriesId: string;
  /** The server's words at a fault. */
  error?: string;
  /** With this, an ordinary monitor is offered where there are no log probabilities. */
  endpointId?: string;
}

/** Says where a canary stands, and offers the next step. */
export function CanaryNotice({ seriesId, error = '', endpointId }: Props): ReactNode {
  const status = useStatus(seriesId);
  const [isOffering, setOffering] = useState(false);
  if (!status) return null;
  const { kind, sentence } = status;
  const canOffer = kind === 'no-logprobs' && endpointId !== undefined;
  const action = canOffer ? (
    <Button compact onClick={() => setOffering(true)}>
      Use an ordinary monitor
    </Button>
  ) : (
    kind === 'changed' && <AcceptChange seriesId={seriesId} />
  );
  const isAmiss = ['warn', 'critical'].includes(LOOKS[kind].tone);
  return (
    <>
      <Notice tone={isAmiss ? 'warn' : 'neutral'} icon={Bird} action={action}>
        {sentence} {error}
      </Notice>
      {canOffer && isOffering && (
        <OrdinaryMonitorOffer
          endpointId={endpointId}
          lack={error}
          onClose={() => setOffering(false)}
        />
      )}
    </>
  );
}
