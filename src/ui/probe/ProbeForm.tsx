import { Play, Square } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { expectedInWords } from '../../core/probes/expected';
import { requestsInWords, settingsProblems } from '../../core/probes/settings';
import type { Connections } from '../../workspace/probes';
import { Button } from '../kit/Button';
import { deferred } from '../kit/deferred';
import { TextArea, TextField } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { go, href } from '../shell/address';
import { connect } from '../endpoints/connections';
import { EndpointPicker, type EndpointAction } from '../endpoints/EndpointPicker';
import { useEndpoints } from '../endpoints/secrets';
import { changeSettings, chooseEndpoint, useProbeForm } from './form-store';
import { MonitorButton } from '../monitors/MonitorButton';
import { cancelRun, startRun, useLiveRun } from './run-store';
import { SettingsFields } from './SettingsFields';
import { useRunShortcut } from './use-run-shortcut';

const EndpointDialog = deferred(
  async () => (await import('../endpoints/EndpointDialog')).EndpointDialog,
);
const DeleteEndpointDialog = deferred(
  async () => (await import('../endpoints/DeleteEndpointDialog')).DeleteEndpointDialog,
);

interface Props {
  /** Whether this is the screen's main form. It is not beside a suite, which has its own Run. */
  isMain: boolean;
  onStart: () => void;
}

export function ProbeForm({ isMain, onStart }: Props): ReactNode {
  const { endpointId, settings } = useProbeForm();
  const { endpoints, error } = useEndpoints();
  const running = useLiveRun(({ live }) => live?.state === 'running');
  const [tried, setTried] = useState(false);
  const [dialog, setDialog] = useState<ReactNode>();
  const form = useRef<HTMLFormElement>(null);
  useRunShortcut(form, isMain);

  const chosen = endpoints?.find(({ endpoint }) => endpoint.id === endpointId) ?? endpoints?.[0];
  const connections = chosen && connect(endpoints ?? [], chosen.endpoint.id, settings);
  const problems = settingsProblems(settings);
  if (connections?.ok === false && !chosen?.locked) problems.scorer ??= connections.error;

  const open = (action: EndpointAction): void => {
    const onClose = (): void => setDialog(undefined);
    setDialog(
      action === 'delete' && chosen ? (
        <DeleteEndpointDialog endpoint={chosen.endpoint} onClose={onClose} />
      ) : (
        <EndpointDialog
          editing={action === 'edit' ? chosen : undefined}
          onSaved={chooseEndpoint}
          onClose={onClose}
        />
      ),
    );
  };

  /** Returns the connections for a run, or else shows the user what is missing. */
  const ready = (): Connections | undefined => {
    if (!endpoints) return undefined;
    if (!chosen || chosen.locked) return void open(chosen ? 'edit' : 'add');
    const isWrong = Object.keys(problems).length > 0;
    setTried(isWrong);
    return isWrong || !connections?.ok ? undefined : connections.value;
  };

  const run = (): void => {
    const checked = !running && ready();
    if (!checked) return;
    void startRun(checked, settings);
    go(href('probe'));
    onStart();
  };

  return (
    <>
      <form
        ref={form}
        className="stack"
        aria-label="Probe"
        onSubmit={(event) => {
          event.preventDefault();
          run();
        }}
      >
        {error && <Notice tone="critical">{error}</Notice>}
        {endpoints && (
          <EndpointPicker {...{ endpoints, chosen }} onChoose={chooseEndpoint} onAction={open} />
        )}
        <TextArea
          label="Prompt"
          rows={6}
          placeholder="What is the capital of Australia?"
          value={settings.prompt}
          error={tried || settings.prompt.trim() ? problems.prompt : undefined}
          onChange={(prompt) => changeSettings({ prompt })}
        />
        <TextField
          label="Expected answer"
          placeholder="Optional, to check that it is right"
          value={expectedInWords(settings.expected ?? '')}
          onChange={(expected) => changeSettings({ expected: expected || undefined })}
        />
        <div className="stack tight">
          <div className="run-buttons">
            <Button
              type="submit"
              variant={chosen && isMain ? 'primary' : 'plain'}
              icon={Play}
              disabled={running}
              aria-keyshortcuts="Control+Enter Meta+Enter"
            >
              {isMain ? 'Run' : 'Run this prompt'}
            </Button>
            {running && (
              <Button
                icon={Square}
                onClick={cancelRun}
                autoFocus={document.activeElement?.matches('[type=submit]')}
              >
                Cancel
              </Button>
            )}
            {!running && (
              <MonitorButton
                target={() => {
                  const checked = ready();
                  return checked && { subject: { settings }, endpointIds: [checked.endpoint.id] };
                }}
              />
            )}
          </div>
          <p className="row spread muted small">
            <span>Sends {requestsInWords(settings)}</span>
            <span>{isMain ? 'Ctrl or ⌘ + Enter' : 'Not part of a suite'}</span>
          </p>
        </div>
        <SettingsFields {...{ settings, problems }} onChange={changeSettings} />
      </form>
      {dialog}
    </>
  );
}
