import './timeline.css';
import { memo, type ReactNode } from 'react';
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
import { firingAddress } from './timeline-address';

// A zoom changes the address, and need not redraw the inbox.
const SteadyInbox = memo(Inbox);

export default function TimelineScreen(): ReactNode {
  const { params } = useAddress();
  const imports = useWorkspace(({ datasets }) => datasets).filter(
    ({ origin }) => origin === 'import',
  );
  const dataset = imports.find(({ id }) => id === params.dataset);
  const datasetId = dataset?.id;
  const query = useQuery({ datasetId }, (api, source) => api.timeline.outline(source.datasetId));
  const outline = query.data?.datasetId === datasetId ? query.data : undefined;
  const hasLanes = outline !== undefined && outline.seriesIds.length > 0;
  const address = firingAddress(params, datasetId);
  const sources = [
    { value: '', label: 'Live' },
    ...imports.map(({ id, name }) => ({ value: id, label: `Replayed on ${name}` })),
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
                : 'What the rules raised on probes, monitors and watched series.'}
            </p>
          </div>
          {imports.length > 0 && (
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
        {outline?.seriesIds.length === 0 && (
          <NoLanes replayed={dataset !== undefined} firstImport={imports[0]} />
        )}
        {(hasLanes || query.error) && (
          <ErrorBoundary what="The inbox">
            <SteadyInbox key={datasetId} datasetId={datasetId} />
          </ErrorBoundary>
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
