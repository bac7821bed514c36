import { Inbox, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { isWatched } from '../../core/rules/liveness';
import type { DatasetInfo } from '../../workspace/series';
import { LinkButton } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { href } from '../shell/address';
import { useWorkspace } from '../data/workspace';

interface Props {
  replayed: boolean;
  firstReplayable: DatasetInfo | undefined;
}

export function NoLanes({ replayed, firstReplayable }: Props): ReactNode {
  const hasLiveSeries = useWorkspace(({ datasets }) =>
    datasets.some((dataset) => dataset.series.some((one) => isWatched(dataset, one))),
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
          {firstReplayable ? (
            <LinkButton href={href('timeline', { dataset: firstReplayable.id })}>
              Replay the rules on{' '}
              {firstReplayable.origin === 'import' ? 'imported data' : 'your runs'}
            </LinkButton>
          ) : (
            <LinkButton href={href('')}>Other ways to start</LinkButton>
          )}
        </>
      }
    >
      Probes and suites that you run by hand raise no alerts, and nor do imports. To make a series
      live, monitor its probe or suite, or watch it under Episodes. The rules then judge each new
      run or imported row, and their firings appear here.
    </EmptyState>
  );
}
