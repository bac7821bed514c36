import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { href } from '../shell/address';

export default function RulesScreen(): ReactNode {
  return (
    <div className="page">
      <h1>Rules</h1>
      <EmptyState
        icon={SlidersHorizontal}
        title="Alerts come from the threshold check"
        actions={
          <LinkButton variant="primary" href={href('episodes', { tab: 'check' })}>
            Open the threshold check
          </LinkButton>
        }
      >
        This version has no rules of your own. The check watches CI, EMA, AL, ghosts and faults in
        every series, with thresholds that you set.
      </EmptyState>
    </div>
  );
}
