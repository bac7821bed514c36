import { History as HistoryIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { endpointLabel } from '../../core/probes/identity';
import { DEFAULT_SETTINGS } from '../../core/probes/settings';
import { formatCount, formatPercent, plural } from '../../core/text';
import type { FoundRun } from '../../workspace/probes';
import { EmptyState } from '../kit/EmptyState';
import { formatScore, formatTime } from '../kit/format';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { Term } from '../kit/Term';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { AddressPager, useOffset } from './paging';
import { RunBadge } from './RunBadge';

const PAGE_SIZE = 20;

function HistoryRow({ run }: { run: FoundRun }): ReactNode {
  const facts = [
    `${formatTime(run.time)} UTC`,
    endpointLabel({ model: run.model, name: run.endpointName }),
    run.method !== DEFAULT_SETTINGS.method && `scored by ${run.method}`,
    run.usable < run.samples ? `${run.usable} of ${run.samples} usable` : `${run.samples} samples`,
    run.correct !== undefined && `${formatPercent(run.correct, 0)} right`,
    run.drift !== undefined && `${formatPercent(run.drift, 0)} shift from baseline`,
  ];
  return (
    <li>
      <a href={href('probe', { run: run.id })}>
        <div>
          <p className="truncate">
            <strong>{run.promptStart}</strong> <span className="muted">{run.answerStarts[0]}</span>
          </p>
          {run.excerpt && (
            <p className="history-excerpt truncate" dir="auto">
              {run.excerpt}
            </p>
          )}
          <p className="muted small figure">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        {run.ci !== undefined && <span className="figure">{formatScore(run.ci)}</span>}
        <span className="history-band">
          <RunBadge run={run} />
        </span>
      </a>
    </li>
  );
}

export function History(): ReactNode {
  const { search = '' } = useAddress().params;
  const offset = useOffset();
  const { data, error, pending } = useQuery({ search, offset, size: PAGE_SIZE }, (api, request) =>
    api.probes.history(request),
  );
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!data) return null;
  if (data.stored === 0) {
    return (
      <EmptyState icon={HistoryIcon} title="No runs yet">
        Run a prompt, and it is kept here with all of its answers.
      </EmptyState>
    );
  }
  return (
    <div className="stack">
      <input
        className="input"
        type="search"
        aria-label="Search the history"
        placeholder="Search prompts, answers and models"
        value={search}
        onChange={(event) => setParams({ search: event.target.value, from: undefined }, 'replace')}
      />
      <div className="row spread muted small history-caption">
        <span role="status">
          {data.total < data.stored && `${formatCount(data.total)} of `}
          {plural(data.stored, 'run')}
        </span>
        <TaskProgress
          task={{ running: pending && search !== '', progress: { label: 'Searching' } }}
        />
        {data.total > 0 && <Term name="CI">Collapse Index</Term>}
      </div>
      {data.total === 0 ? (
        <EmptyState icon={SearchX} title="No run matches">
          A run has to contain every word. Try fewer.
        </EmptyState>
      ) : (
        <ul className="plain-list card divided history" aria-label="Past runs">
          {data.rows.map((run) => (
            <HistoryRow key={run.id} run={run} />
          ))}
        </ul>
      )}
      <AddressPager page={data} size={PAGE_SIZE} />
    </div>
  );
}
