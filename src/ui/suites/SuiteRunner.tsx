import { Play } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { endpointLabel } from '../../core/probes/identity';
import { requestsInWords } from '../../core/probes/settings';
import type { SuiteSummary } from '../../workspace/suites';
import { Button } from '../kit/Button';
import { Checkbox } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { go, href } from '../shell/address';
import { connect } from '../endpoints/connections';
import { EndpointDialog } from '../endpoints/EndpointDialog';
import { useEndpoints } from '../endpoints/secrets';
import { useProbeForm } from '../probe/form-store';
import { MissingModel } from '../models/MissingModel';
import { MonitorButton } from '../monitors/MonitorButton';
import { useRunShortcut } from '../probe/use-run-shortcut';
import { cancelSuite, startSuite, useLiveSuite } from './suite-run-store';

export function SuiteRunner({ suite }: { suite: SuiteSummary }): ReactNode {
  const { endpoints, error } = useEndpoints();
  const inForm = useProbeForm(({ endpointId }) => endpointId);
  const live = useLiveSuite();
  const [ticked, setTicked] = useState<string[]>();
  const [adding, setAdding] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const runButton = useRef<HTMLButtonElement>(null);
  useRunShortcut(form);
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!endpoints) return null;

  const ids = endpoints.map(({ endpoint }) => endpoint.id);
  const wanted = ticked ??
    suite.runs[0]?.endpointIds ?? [ids.find((id) => id === inForm) ?? ids[0]];
  const chosen = ids.filter((id) => wanted.includes(id));
  const checked = chosen.map((id) => connect(endpoints, id, suite.settings));
  const problem = checked.find((each) => !each.ok)?.error;
  const isMine = live.suiteId === suite.id;
  const canRun = chosen.length > 0 && !problem && !live.running;
  const tick = (id: string, on: boolean): void =>
    setTicked(on ? [...chosen, id] : chosen.filter((other) => other !== id));
  const run = (): void => {
    if (!canRun) return;
    // The focus moves, because the tick boxes are about to be disabled.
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

  let note = `Sends ${requestsInWords(suite.settings, suite.prompts * chosen.length)}`;
  if (chosen.length === 0) note = 'Tick at least one model.';
  if (ids.length === 0) note = 'Add a model to run this suite.';
  if (live.running && !isMine) note = 'Another suite is running.';
  return (
    <>
      <form
        ref={form}
        className="card stack suite-runner"
        aria-label="Run the suite"
        onSubmit={(event) => {
          event.preventDefault();
          run();
        }}
      >
        <fieldset className="row" aria-label="Endpoints to ask" disabled={isMine && live.running}>
          {endpoints.map(({ endpoint }) => (
            <Checkbox
              key={endpoint.id}
              label={endpointLabel(endpoint)}
              checked={chosen.includes(endpoint.id)}
              onChange={(on) => tick(endpoint.id, on)}
            />
          ))}
          <button type="button" className="link-button" onClick={() => setAdding(true)}>
            Add a model…
          </button>
        </fieldset>
        <div className="row">
          {/* Not `disabled`, which would drop the focus when the run starts. */}
          <Button
            ref={runButton}
            type="submit"
            variant="primary"
            icon={Play}
            aria-disabled={!canRun}
            aria-keyshortcuts="Control+Enter Meta+Enter"
          >
            Run suite
          </Button>
          <MonitorButton
            disabled={chosen.length === 0}
            target={() => ({
              subject: { suiteId: suite.id, name: suite.name },
              endpointIds: chosen,
            })}
          />
          <span className="muted small">
            {note}
            {canRun && ' · Ctrl or ⌘ + Enter'}
          </span>
        </div>
        {isMine && <TaskProgress task={live} onCancel={cancel} />}
        <MissingModel method={suite.settings.method} />
        {problem && <Notice tone="warn">{problem}</Notice>}
        {isMine && live.error && <Notice tone="critical">The suite stopped. {live.error}</Notice>}
      </form>
      {adding && (
        <EndpointDialog onSaved={(id) => tick(id, true)} onClose={() => setAdding(false)} />
      )}
    </>
  );
}
