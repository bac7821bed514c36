import './evidence.css';
import { SearchX, X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { FiringAddress } from '../../../workspace/timeline';
import { IconButton } from '../../kit/Button';
import { EmptyState } from '../../kit/EmptyState';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { setParams } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { NO_FIRING } from '../timeline-address';
import { FiringEvidence } from './FiringEvidence';

const close = (): void => setParams(NO_FIRING);

export function EvidencePanel({ address }: { address: FiringAddress }): ReactNode {
  const { data, pending, error } = useQuery(address, (api, wanted) =>
    api.timeline.evidence(wanted),
  );
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus({ preventScroll: true });
    return () => {
      // Focus that has moved on to something else is left there.
      if (opener instanceof HTMLElement && document.activeElement === document.body)
        opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <aside
      ref={panel}
      className="firing-panel"
      aria-label="Evidence"
      tabIndex={-1}
      // Escape in a dialog that the panel opened closes that alone.
      onKeyDown={({ key, target }) =>
        key === 'Escape' && !(target as Element).closest('dialog, [role="dialog"]') && close()
      }
    >
      <div className="firing-panel-close">
        <IconButton icon={X} label="Close the evidence" onClick={close} />
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
      {data === undefined && (
        <TaskProgress task={{ running: pending, progress: { label: 'Loading' } }} />
      )}
      {data === null && (
        <EmptyState icon={SearchX} title="There is no such firing">
          Its series may have been deleted, or its rule changed. Choose another from the timeline.
        </EmptyState>
      )}
      <ErrorBoundary what="The evidence">
        {data && <FiringEvidence evidence={data} />}
      </ErrorBoundary>
    </aside>
  );
}
