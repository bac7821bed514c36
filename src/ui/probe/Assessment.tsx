import type { ReactNode } from 'react';
import type { RunOutcome } from '../../worker/calls/probes';

export function Assessment({ outcome }: { outcome: RunOutcome }): ReactNode {
  return outcome && null;
}
