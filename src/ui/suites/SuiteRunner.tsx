import { Play } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { runsInBrowser } from '../../core/probes/endpoint';
import { DEFAULT_SETTINGS, formatRequests } from '../../core/probes/settings';
import { settingsOfColumn } from '../../core/probes/suite';
import type { SuiteSummary } from '../../workspace/suites';
import { connectColumn } from '../endpoints/connections';
import { useEndpoints } from '../endpoints/secrets';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { MissingModel } from '../models/MissingModel';
import { MonitorButton } from '../monitors/MonitorButton';
import { SMALL_CAP } from '../probe/form-store';
import { useRunShortcut } from '../probe/use-run-shortcut';
import { go, href } from '../shell/address';
import { ColumnList } from './columns/ColumnList';
import { ColumnProblem } from './columns/ColumnProblem';
import { cancelSuite, startSuite, useLiveSuite } from './suite-run-store';

export function SuiteRunner({ suite }: { suite: SuiteSummary }): ReactNode {
  const { endpoints, error } = useEndpoints();
  const live = useLiveSuite();
  const form = useRef<HTMLFormElement>(null);
  const runButton = useRef<HTMLButtonElement>(null);
  useRunShortcut(form);
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!endpoints) return null;

  const { columns } = suite;
  const checked = columns.map((column) => connectColumn(endpoints, suite, column));
  const problem = checked.find((each) => !each.ok)?.error;
  const blocked = columns[checked.findIndex((each) => !each.ok)];
  const locked = endpoints.find(
    ({ endpoint, locked }) =>
      locked && [blocked?.endpointId, suite.settings.scorer?.endpointId].includes(endpoint.id),
  );
  const hasSlowColumn = checked.some(
    (each) =>
      each.ok &&
      runsInBrowser(each.value.endpoint) &&
      settingsOfColumn(suite.settings, each.value.column).maxTokens >= DEFAULT_SETTINGS.maxTokens,
  );
  const isMine = live.suiteId === suite.id;
  const canRun = columns.length > 0 && !problem && !live.running;
  const run = (): void => {
    if (!canRun) return;
    // The focus moves, because the columns' buttons are about to be disabled.
    runButton.current?.focus();
    void startSuite(
      suite.id,
      checked.flatMap((each) => (each.ok ? each.value : [])),
    );
    go(href('suites', { suite: suite.id }));
  };
  const cancel = (): void => {
    cancelSuite();
    runButton.current?.focus();
  };

  let note = `Sends ${formatRequests(suite.requests)}`;
  if (columns.length === 0) note = 'Add a model to run this suite.';
  if (live.running && !isMine) note = 'Another suite is running.';
  return (
    <form
      ref={form}
      className="card stack suite-runner"
      aria-label="Run the suite"
      onSubmit={(event) => {
        event.preventDefault();
        run();
      }}
    >
      <div className="row spread">
        <ColumnList {...{ suite, endpoints }} disabled={isMine && live.running} />
        <div className="row">
          <span className="muted small">{note}</span>
          <MonitorButton
            disabled={columns.length === 0}
            target={() => ({
              subject: { suiteId: suite.id, name: suite.name },
              endpointIds: [...new Set(columns.map(({ endpointId }) => endpointId))],
            })}
          />
          {/* Not `disabled`, which would drop the focus when the run starts. */}
          <Button
            ref={runButton}
            type="submit"
            variant="primary"
            icon={Play}
            title="Ctrl or ⌘ + Enter"
            aria-disabled={!canRun}
            aria-keyshortcuts="Control+Enter Meta+Enter"
          >
            Run suite
          </Button>
        </div>
      </div>
      {isMine && <TaskProgress task={live} onCancel={cancel} />}
      {hasSlowColumn && (
        <Notice>
          A model in this browser writes only a few tokens a second, so one long answer can take
          minutes. For short answers, lower the token cap to about {SMALL_CAP} under Edit.
        </Notice>
      )}
      <MissingModel method={suite.settings.method} />
      {problem && (
        <ColumnProblem tone="warn" needsKey endpointId={locked?.endpoint.id}>
          {locked ? `The key for ${locked.endpoint.name} is not in this page.` : problem}
        </ColumnProblem>
      )}
      {isMine && live.error && <Notice tone="critical">The suite stopped. {live.error}</Notice>}
    </form>
  );
}
