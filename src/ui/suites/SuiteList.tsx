import { GitCompareArrows, ListChecks, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../core/text';
import type { SuiteSummary } from '../../workspace/suites';
import { Badge } from '../kit/Badge';
import { Button, LinkButton } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { go, href, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { DraftNotice } from './editor/DraftNotice';
import { ImportSuiteButton } from './files/ImportSuiteButton';
import { RecordedList, useRecordedDatasets } from './recorded/RecordedList';
import { useLiveSuite } from './suite-run-store';
import { SuiteView } from './SuiteView';

function SuiteRow({
  suite: { id, name, prompts, columns, runs, sample },
}: {
  suite: SuiteSummary;
}): ReactNode {
  const running = useLiveSuite((live) => live.running && live.suiteId === id);
  const lastRun = runs[0] ? `last run ${formatTime(runs[0].time)}` : 'not run yet';
  return (
    <li>
      <a href={href('suites', { suite: id })}>
        <div>
          <p className="truncate">
            <strong>{name}</strong>
          </p>
          <p className="muted small figure">
            {plural(prompts, 'prompt')} · {plural(columns.length, 'column')} · {lastRun}
          </p>
        </div>
        {sample && <Badge>Sample</Badge>}
        {runs[0]?.columns.some(({ error }) => error) && <Badge tone="critical">Stopped</Badge>}
        {running && <Badge tone="accent">Running</Badge>}
      </a>
    </li>
  );
}

export function SuiteList(): ReactNode {
  const { params } = useAddress();
  const hasImports = useRecordedDatasets().length > 0;
  const episode =
    !params.suite && params.series
      ? { id: params.series, number: Number(params.episode) }
      : undefined;
  const { data: located } = useQuery(episode, (api, { id, number }) =>
    api.suites.locate(id, number),
  );
  const runId = params.suiteRun ?? located?.suiteRunId;
  const { data, error, pending } = useQuery(runId ?? '', async (api, id) => ({
    id,
    suites: await api.suites.list(id),
  }));
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!data || (episode && located === undefined)) return null;

  const { suites } = data;
  const suite = suites.find(({ id }) => id === (params.suite ?? located?.suiteId));
  if (suite) return <SuiteView key={suite.id} {...{ suite, runId }} pending={data.id !== runId} />;
  if (params.suite && pending) return null;

  const isEmpty = suites.length === 0 && !hasImports;
  const actions = (
    <>
      <ImportSuiteButton />
      <Button variant="primary" icon={Plus} onClick={() => go(href('suites', { tab: 'edit' }))}>
        New suite
      </Button>
    </>
  );
  return (
    <>
      <div className="row spread">
        <h1>Suites</h1>
        <div className="row">
          <LinkButton icon={GitCompareArrows} href={href('suites', { tab: 'compare' })}>
            Compare
          </LinkButton>
          {!isEmpty && actions}
        </div>
      </div>
      {(params.suite ?? episode) && (
        <Notice>
          That suite or its run is no longer here. Any answers that it left are under History.
        </Notice>
      )}
      <DraftNotice />
      {isEmpty && (
        <EmptyState icon={ListChecks} title="No suites yet" actions={actions}>
          Is it safe to switch? A suite puts your prompts to two models, system prompts or settings,
          and says whether the second is worse, better, changed or the same.
        </EmptyState>
      )}
      {suites.length > 0 && (
        <ul className="plain-list card divided history" aria-label="Suites">
          {suites.map((each) => (
            <SuiteRow key={each.id} suite={each} />
          ))}
        </ul>
      )}
      <RecordedList />
    </>
  );
}
