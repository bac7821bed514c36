import { History as HistoryIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { GHOST_CONFIRMED_AT } from '../../core/episodes/from-scores';
import { endpointLabel } from '../../core/probes/identity';
import { formatPercent } from '../../core/text';
import type { RunRecord } from '../../io/storage/records/runs';
import { StateBadge } from '../kit/Badge';
import { EmptyState } from '../kit/EmptyState';
import { formatScore, formatTime } from '../kit/format';
import { Notice } from '../kit/Notice';
import { Pager } from '../kit/Pager';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../shell/use-query';

const PAGE_SIZE = 20;

function HistoryRow({ run }: { run: RunRecord }): ReactNode {
  const facts = [
    `${formatTime(run.time)} UTC`,
    endpointLabel({ model: run.model, name: run.endpointName }),
    run.method,
    `${run.usable} of ${run.samples} usable`,
    run.correct !== undefined && `${formatPercent(run.correct, 0)} right`,
    run.drift !== undefined && `drift ${formatPercent(run.drift, 0)}`,
  ];
  return (
    <li>
      <a href={href('probe', { run: run.id })}>
        <div>
          <p className="truncate">
            <strong>{run.promptStart}</strong> <span className="muted">{run.answerStarts[0]}</span>
          </p>
          <p className="muted small figure">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        {run.ci !== undefined && <span className="figure">CI {formatScore(run.ci)}</span>}
        <span className="history-band">
          <StateBadge
            ci={run.ci}
            fault={run.ci === undefined}
            suspect={Boolean(run.ghostStreak)}
            ghost={(run.ghostStreak ?? 0) >= GHOST_CONFIRMED_AT}
          />
        </span>
      </a>
    </li>
  );
}

export function History(): ReactNode {
  const { search = '', from } = useAddress().params;
  const offset = Math.floor(Number(from)) || 0;
  const { data, error } = useQuery({ search, offset, size: PAGE_SIZE }, (api, request) =>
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
        placeholder="Search by model, or by the start of a prompt or an answer"
        value={search}
        onChange={(event) => setParams({ search: event.target.value, from: undefined }, 'replace')}
      />
      {data.matching === 0 ? (
        <EmptyState icon={SearchX} title="No run matches">
          Try fewer words, or words from the start of the prompt.
        </EmptyState>
      ) : (
        <ul className="plain-list card divided history" aria-label="Past runs">
          {data.rows.map((run) => (
            <HistoryRow key={run.id} run={run} />
          ))}
        </ul>
      )}
      <Pager
        offset={data.offset}
        size={PAGE_SIZE}
        total={data.matching}
        onChange={(next) => setParams({ from: next || undefined })}
      />
    </div>
  );
}
