import { History as HistoryIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { sharesInWords } from '../../core/episodes/shares';
import { pageOf } from '../../core/paging';
import { endpointLabel } from '../../core/probes/identity';
import { DEFAULT_SETTINGS } from '../../core/probes/settings';
import { formatCount, formatPercent, plural } from '../../core/text';
import type { FoundRun } from '../../workspace/probes';
import { Button } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { Term } from '../kit/Term';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { AddressPager, useOffset } from './paging';
import { CheckHint, firmScore, RunBadge } from './RunBadge';
import { useSearch, type Search } from './use-search';

const PAGE_SIZE = 20;

function HistoryRow({ run }: { run: FoundRun }): ReactNode {
  const facts = [
    formatTime(run.time),
    endpointLabel({ model: run.model, name: run.endpointName }, run.variant),
    run.method !== DEFAULT_SETTINGS.method && `scored by ${run.method}`,
    run.usable < run.samples ? `${run.usable} of ${run.samples} usable` : `${run.samples} samples`,
    ...sharesInWords(run),
    run.wording === 'moves' && 'the wording moves the answer',
    run.correct !== undefined && `${formatPercent(run.correct, 0)} right`,
    run.drift !== undefined &&
      `${formatPercent(run.drift, 0)} shift ${run.driftByWording ? 'in wording ' : ''}from baseline`,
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
          <p className="muted small figure">
            {facts.filter(Boolean).join(' · ')} <CheckHint run={run} />
          </p>
        </div>
        <span className="figure history-score">{firmScore(run)}</span>
        <RunBadge run={run} />
      </a>
    </li>
  );
}

function describeSearch({ found, searched, state }: Search, stored: number): string {
  if (state === 'done') return `${formatCount(found.length)} of ${plural(searched, 'run')}`;
  return `${formatCount(found.length)} found in the latest ${formatCount(searched)} of ${plural(stored, 'run')}`;
}

export function HistoryTab(): ReactNode {
  const { search: words = '' } = useAddress().params;
  const offset = useOffset();
  const search = useSearch(words);
  const isSearch = words.trim() !== '';
  const { data: all, error } = useQuery(
    { offset: isSearch ? 0 : offset, size: PAGE_SIZE },
    (api, request) => api.probes.history(request),
  );
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!all) return null;
  if (all.total === 0) {
    return (
      <EmptyState icon={HistoryIcon} title="No runs yet">
        Run a prompt, and it is kept here with all of its answers.
      </EmptyState>
    );
  }
  const page = isSearch ? pageOf(search.found, { offset, size: PAGE_SIZE }) : all;
  const running = search.state === 'searching';
  return (
    <div className="stack">
      <input
        className="input"
        type="search"
        aria-label="Search the history"
        placeholder="Search prompts, answers and models"
        value={words}
        onChange={(event) => setParams({ search: event.target.value, from: undefined }, 'replace')}
      />
      <div className="row spread muted small history-caption">
        <span role="status" aria-busy={running} className="figure">
          {isSearch ? describeSearch(search, all.total) : plural(all.total, 'run')}
        </span>
        <TaskProgress
          task={{
            running,
            progress: { label: 'Searching', fraction: search.searched / all.total },
          }}
        />
        {/* One button does both jobs, so that it keeps the focus. */}
        {search.state !== 'done' && (search.searched > 0 || !running) && (
          <Button compact onClick={running ? search.stop : search.resume}>
            {running ? 'Cancel' : 'Search older runs'}
          </Button>
        )}
        {page.total > 0 && <Term name="CI" />}
      </div>
      {search.error && <Notice tone="critical">{search.error}</Notice>}
      {page.total > 0 && (
        <ul className="plain-list card divided history" aria-label="Past runs">
          {page.rows.map((run) => (
            <HistoryRow key={run.id} run={run} />
          ))}
        </ul>
      )}
      {page.total === 0 && search.state === 'done' && (
        <EmptyState icon={SearchX} title="No run matches">
          A run has to contain every word. Try fewer.
        </EmptyState>
      )}
      <AddressPager page={page} size={PAGE_SIZE} />
    </div>
  );
}
