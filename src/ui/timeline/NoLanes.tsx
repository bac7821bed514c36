import { Inbox, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DatasetInfo } from '../../workspace/series';
import { LinkButton } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { href } from '../shell/address';
import { useWorkspace } from '../data/workspace';

interface Props {
  replayed: boolean;
  firstImport: DatasetInfo | undefined;
}

export function NoLanes({ replayed, firstImport }: Props): ReactNode {
  const hasLiveSeries = useWorkspace(({ datasets }) =>
    datasets.some(
      ({ origin, series }) =>
        origin === 'probe' || series.some((one) => one.watchedFrom !== undefined),
    ),
  );
  if (replayed || hasLiveSeries) {
    return (
      <EmptyState
        icon={ListChecks}
        title="No rule covers these series"
        actions={
          <LinkButton variant="primary" href={href('rules')}>
            Open the rules
          </LinkButton>
        }
      >
        Write or enable a rule, and what it raises appears here.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={Inbox}
      title="Nothing is being watched"
      actions={
        <>
          <LinkButton variant="primary" href={href('probe')}>
            Probe a model
          </LinkButton>
          {firstImport ? (
            <LinkButton href={href('timeline', { dataset: firstImport.id })}>
              Replay the rules on imported data
            </LinkButton>
          ) : (
            <LinkButton href={href('')}>Other ways to start</LinkButton>
          )}
        </>
      }
    >
      Run a probe, start a monitor or mark an imported series as watched. The rules then judge each
      new episode, and their firings appear here.
    </EmptyState>
  );
}
