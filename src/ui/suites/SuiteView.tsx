import { ChevronRight, Download, GitCompareArrows, Grid3x3, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toolsInWords } from '../../core/probes/request';
import { formatCount, plural } from '../../core/text';
import type { SuiteSummary } from '../../workspace/suites';
import { Badge } from '../kit/Badge';
import { Button, IconButton, LinkButton } from '../kit/Button';
import { download } from '../kit/download';
import { EmptyState } from '../kit/EmptyState';
import { SelectField } from '../kit/Field';
import { formatTime } from '../kit/format';
import { Notice } from '../kit/Notice';
import { EditNotice } from '../monitors/EditNotice';
import { ActionDialog } from '../shell/ActionDialog';
import { go, href } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import { methodName } from '../probe/result/names';
import { useLiveSuite } from './suite-run-store';
import { SuiteDialog } from './SuiteDialog';
import { SuiteGridView } from './SuiteGridView';
import { SuiteRunner } from './SuiteRunner';

type Runs = SuiteSummary['runs'];

/** A run's first two models, or else its model against the last earlier run of the same. */
function sidesToCompare(runs: Runs, shown: Runs[number]): { a: string; b: string } | undefined {
  const [first = '', second] = shown.endpointIds;
  if (second) return { a: `suite:${shown.id}:0`, b: `suite:${shown.id}:1` };
  const earlier = runs.filter(({ time, complete }) => complete && time < shown.time);
  const before = earlier.find(({ endpointIds }) => endpointIds.includes(first)) ?? earlier[0];
  const model = Math.max(0, before?.endpointIds.indexOf(first) ?? 0);
  return before && { a: `suite:${before.id}:${model}`, b: `suite:${shown.id}:0` };
}

interface Props {
  suite: SuiteSummary;
  /** The suite run that the address names. */
  runId?: string;
  /** Whether the suite's list of runs may yet gain that one. */
  pending: boolean;
}

export function SuiteView({ suite, runId, pending }: Props): ReactNode {
  const { id, name, prompts, settings, runs } = suite;
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const whole = useQuery(dialog === 'edit' ? id : undefined, (api) => api.suites.get(id));
  // Read afresh each time, or the form would start from what was there before the last edit.
  const [editing, setEditing] = useState<typeof whole.data>();
  if (whole.data && !whole.pending && !editing) setEditing(whole.data);
  const running = useLiveSuite((live) => live.running && live.suiteId === id);
  const liveRunId = useLiveSuite((live) => (live.running ? live.progress?.suiteRunId : undefined));
  const shown = runs.find((run) => run.id === runId) ?? runs[0];
  const sides = shown && sidesToCompare(runs, shown);
  const close = (): void => {
    setDialog(undefined);
    setEditing(undefined);
  };
  const task = useTask();
  const exportPrompts = (): void =>
    void task.run(async (api) => download(await api.suites.exportPrompts(id), name, 'jsonl'));
  const error = whole.error ?? task.error;
  const stateOf = (run: Runs[number]): string => {
    if (run.complete) return plural(run.endpointIds.length, 'model');
    return run.id === liveRunId ? 'running' : 'unfinished';
  };

  return (
    <div className="stack">
      <div className="run-heading">
        <div>
          <div className="row">
            <a href={href('suites')}>All suites</a>
            <ChevronRight aria-hidden className="muted" />
            <h2>{name}</h2>
            {suite.sample && <Badge>Sample</Badge>}
          </div>
          <p className="muted small">
            {plural(prompts, 'prompt')} · {settings.samples} samples each · temperature{' '}
            {settings.temperature} · token cap {formatCount(settings.maxTokens)} · method:{' '}
            {[methodName(settings.method), ...toolsInWords(settings)].join(' · ')}
          </p>
        </div>
        <div className="row">
          <Button compact icon={Pencil} disabled={running} onClick={() => setDialog('edit')}>
            Edit
          </Button>
          <IconButton compact icon={Download} label="Export the prompts" onClick={exportPrompts} />
          <IconButton
            compact
            icon={Trash2}
            label="Delete the suite"
            disabled={running}
            onClick={() => setDialog('delete')}
          />
        </div>
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
      <SuiteRunner suite={suite} />
      {runId && shown && shown.id !== runId && !pending && (
        <Notice>That run of the suite is no longer stored. This is the latest.</Notice>
      )}
      {shown ? (
        <>
          <div className="row spread suite-runs">
            <SelectField
              inline
              label="Suite run"
              value={shown.id}
              options={runs.map((run) => ({
                value: run.id,
                label: `${formatTime(run.time)} UTC · ${stateOf(run)}`,
              }))}
              onChange={(suiteRun) => go(href('suites', { suite: id, suiteRun }))}
            />
            {sides && (
              <LinkButton
                icon={GitCompareArrows}
                href={href('suites', { tab: 'compare', ...sides })}
              >
                {shown.endpointIds.length > 1 ? 'Compare models' : 'Compare with the run before'}
              </LinkButton>
            )}
          </div>
          <SuiteGridView key={shown.id} id={shown.id} running={shown.id === liveRunId} />
        </>
      ) : (
        <EmptyState
          icon={Grid3x3}
          title={running ? 'Waiting for the first answers' : 'Not run yet'}
        >
          Each prompt gets a row here and each model a column, with the least stable prompts first.
        </EmptyState>
      )}
      {editing && <SuiteDialog editing={editing} onClose={close} />}
      {dialog === 'delete' && (
        <ActionDialog
          danger
          title={`Delete ${name}?`}
          action="Delete"
          work={(api) => api.suites.remove(id).then(() => go(href('suites'), 'replace'))}
          onClose={close}
        >
          <p>
            This deletes its list of {plural(prompts, 'prompt')} and its grids, and cannot be
            undone. The answers stay under History, and the series under Episodes.
          </p>
          <EditNotice edit={{ collection: 'suites', id }} />
        </ActionDialog>
      )}
    </div>
  );
}
