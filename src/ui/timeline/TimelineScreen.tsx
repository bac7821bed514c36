import './timeline.css';
import { memo, type ReactNode } from 'react';
import { isWatched } from '../../core/rules/liveness';
import { SelectField } from '../kit/Field';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { go, href, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useWorkspace } from '../data/workspace';
import { EvidencePanel } from './evidence/EvidencePanel';
import { Inbox } from './inbox/Inbox';
import { LanesCard } from './LanesCard';
import { NoLanes } from './NoLanes';
import { NotLive } from './NotLive';
import { firingAddress } from './timeline-address';

// A zoom changes the address, and need not redraw the inbox.
const SteadyInbox = memo(Inbox);

export default function TimelineScreen(): ReactNode {
  const { params } = useAddress();
  const datasets = useWorkspace((state) => state.datasets);
  const dataset = datasets.find(({ id }) => id === params.dataset);
  const byHand = datasets.filter(
    (one) => one.origin === 'probe' && one.series.some((series) => !isWatched(one, series)),
  );
  const replayable = datasets.filter(
    (one) => one.origin === 'import' || one === dataset || byHand.includes(one),
  );
  const { data: stopped = [] } = useQuery(dataset ? undefined : null, (api) => api.inbox.stopped());
  const datasetId = dataset?.id;
  const query = useQuery({ datasetId }, (api, source) => api.timeline.outline(source.datasetId));
  const outline = query.data?.datasetId === datasetId ? query.data : undefined;
  const hasLanes = outline !== undefined && outline.seriesIds.length > 0;
  const address = firingAddress(params, datasetId);
  const sources = [
    { value: '', label: 'Live' },
    ...replayable.map(({ id, name }) => ({ value: id, label: `Replayed on ${name}` })),
  ];
  return (
    <div className="page timeline-page">
      <div className="stack">
        <header className="row spread">
          <div>
            <h1>Timeline</h1>
            <p className="muted">
              {dataset
                ? `What the current rules would have raised on this ${dataset.synthetic ? 'synthetic ' : ''}data. Nothing is stored or sent.`
                : 'What the rules raised on monitors and watched series.'}
            </p>
          </div>
          {replayable.length > 0 && (
            <SelectField
              inline
              label="Source"
              value={datasetId ?? ''}
              options={sources}
              onChange={(id) => go(href('timeline', { dataset: id }))}
            />
          )}
        </header>
        {params.dataset && !dataset && (
          <Notice tone="warn">That dataset no longer exists, so the live firings are shown.</Notice>
        )}
        {query.error && <Notice tone="critical">{query.error}</Notice>}
        {(hasLanes || stopped.length > 0 || query.error) && (
          <ErrorBoundary what="The inbox">
            <SteadyInbox key={datasetId} datasetId={datasetId} />
          </ErrorBoundary>
        )}
        {outline?.seriesIds.length === 0 && stopped.length === 0 && (
          <NoLanes replayed={dataset !== undefined} firstReplayable={replayable[0]} />
        )}
        {(dataset ? byHand.includes(dataset) : hasLanes && byHand.length > 0) && (
          <NotLive datasets={dataset ? [dataset] : byHand} />
        )}
        {!outline && (
          <TaskProgress task={{ running: query.pending, progress: { label: 'Loading' } }} />
        )}
        {hasLanes && <LanesCard key={datasetId} outline={outline} />}
      </div>
      {address && <EvidencePanel key={JSON.stringify(address)} address={address} />}
    </div>
  );
}
