import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { href } from '../shell/address';

export default function TimelineScreen(): ReactNode {
  return (
    <div className="page">
      <h1>Timeline</h1>
      <EmptyState
        icon={Inbox}
        title="Nothing is being watched"
        actions={
          <LinkButton variant="primary" href={href('episodes')}>
            Open the charts
          </LinkButton>
        }
      >
        This version sends no notices. A series’ alerts are marked under its chart and listed in its
        threshold check.
      </EmptyState>
    </div>
  );
}
