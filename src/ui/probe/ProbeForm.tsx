import { Play, Square } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { runsInBrowser, type Endpoint } from '../../core/probes/endpoint';
import { datasetIdOf, digest, endpointLabel } from '../../core/probes/identity';
import type { RequestDraft } from '../../core/probes/input/pasted-request';
import { requestsInWords, settingsProblems, type ProbeSettings } from '../../core/probes/settings';
import { IS_RECORDING, isSampleEndpoint } from '../../core/sample/endpoints';
import type { Connections } from '../../workspace/probes';
import { Button } from '../kit/Button';
import { deferred } from '../kit/deferred';
import { TextArea } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { go, href } from '../shell/address';
import { connect } from '../endpoints/connections';
import { EndpointPicker, type EndpointAction } from '../endpoints/EndpointPicker';
import { useEndpoints } from '../endpoints/secrets';
import { useDefaultMethod } from './default-method';
import { changeSettings, chooseEndpoint, useProbeForm } from './form-store';
import { MonitorButton } from '../monitors/MonitorButton';
import { ExpectedField, expectedHint } from './request/ExpectedField';
import { FoldedConversation, FoldedTools, hasUnread } from './request/RequestFields';
import { usePromptInput } from './request/use-prompt-input';
import { cancelRun, startRun, useLiveRun } from './run-store';
import { SettingsFields } from './SettingsFields';
import { useCarryOver } from './use-carry-over';
import { useRunShortcut } from './use-run-shortcut';

const EndpointDialog = deferred(
  async () => (await import('../endpoints/EndpointDialog')).EndpointDialog,
);
const DeleteEndpointDialog = deferred(
  async () => (await import('../endpoints/DeleteEndpointDialog')).DeleteEndpointDialog,
);

interface Props {
  onStart: () => void;
}

/** Says so if a reused run's endpoint has been deleted or edited since. */
function reuseWarning(reused: Endpoint, now: Endpoint | undefined): string | undefined {
  const asked = `The reused run asked ${endpointLabel(reused)}`;
  if (isSampleEndpoint(reused.id)) return `${IS_RECORDING} Choose the endpoint to ask instead.`;
  if (!now) return `${asked}, which has been deleted. Choose the endpoint to ask instead.`;
  // A suite's column may have asked another model of the same endpoint.
  if (now.baseUrl === reused.baseUrl && now.model !== reused.model)
    return `${asked}. That endpoint is set to ${now.model}.`;
  if (datasetIdOf(now) !== datasetIdOf(reused))
    return `${asked} at ${reused.baseUrl}. That endpoint has been edited since.`;
  const isSame = digest([now.extraBody]) === digest([reused.extraBody]);
  return isSame ? undefined : `${asked} with other extra body fields.`;
}

function edit({ settings, unread }: RequestDraft<Partial<ProbeSettings>>): void {
  useProbeForm.setState((form) => ({ settings: { ...form.settings, ...settings }, unread }));
}

/** `autoFocus` would scroll a narrow screen back from the result to the form. */
function takeFocusFromRun(cancel: HTMLButtonElement | null): void {
  if (document.activeElement?.matches('[type=submit]')) cancel?.focus({ preventScroll: true });
}

export function ProbeForm({ onStart }: Props): ReactNode {
  const { endpointId, settings, unread, last, reused } = useProbeForm();
  const { endpoints, error } = useEndpoints();
  const running = useLiveRun(({ live }) => live?.state === 'running');
  const [tried, setTried] = useState(false);
  const [dialog, setDialog] = useState<ReactNode>();
  const form = useRef<HTMLFormElement>(null);
  useRunShortcut(form);

  // Another endpoint never stands in for one that was deleted: the prompt would go somewhere else.
  const chosen = endpoints?.find(({ endpoint }) => endpoint.id === (endpointId ?? endpoint.id));
  const warning = endpoints && reused && reuseWarning(reused, chosen?.endpoint);
  const defaultMethod = useDefaultMethod(chosen?.endpoint, settings);
  const probe = chosen && { endpoint: chosen.endpoint, settings };
  const baseline = useCarryOver(probe && { to: probe, from: last }, (api, move) =>
    api.baselines.leftBy([move]),
  );
  const prompt = usePromptInput({ settings, unread }, (next) => useProbeForm.setState(next));
  const connections = chosen && connect(endpoints ?? [], chosen.endpoint.id, settings);
  const problems = settingsProblems(settings);
  if (connections?.ok === false && !chosen?.locked) problems.scorer ??= connections.error;

  // Only a move between a server and this browser changes the token cap that suits.
  const choose = (id: string, next: Pick<Endpoint, 'baseUrl'>): void =>
    chooseEndpoint(
      id,
      runsInBrowser(next) === (!!chosen && runsInBrowser(chosen.endpoint)) ? undefined : next,
    );

  const open = (action: EndpointAction): void => {
    const onClose = (): void => setDialog(undefined);
    setDialog(
      action === 'delete' && chosen ? (
        <DeleteEndpointDialog endpoint={chosen.endpoint} onClose={onClose} />
      ) : (
        <EndpointDialog
          editing={action === 'edit' ? chosen : undefined}
          onSaved={choose}
          onClose={onClose}
        />
      ),
    );
  };

  /** Returns the connections for a run, or else shows the user what is missing. */
  const ready = (): Connections | undefined => {
    if (!endpoints || !form.current?.reportValidity()) return undefined;
    if (!chosen || chosen.locked) return void open(chosen ? 'edit' : 'add');
    const isWrong = Object.keys(problems).length > 0 || hasUnread(unread);
    setTried(isWrong);
    return isWrong || !connections?.ok ? undefined : connections.value;
  };

  const run = (): void => {
    const checked = !running && ready();
    if (!checked) return;
    void startRun(checked, settings, undefined, baseline.carry);
    useProbeForm.setState({ endpointId: checked.endpoint.id, last: probe, reused: undefined });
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
          <EndpointPicker
            {...{ endpoints, chosen }}
            onChoose={(id) =>
              choose(id, endpoints.find(({ endpoint }) => endpoint.id === id)!.endpoint)
            }
            onAction={open}
          />
        )}
        {warning && <Notice tone="warn">{warning}</Notice>}
        <TextArea
          label="Prompt"
          rows={settings.messages ? 3 : 6}
          placeholder="What is the capital of Australia?"
          hint={
            settings.messages
              ? `The last user message of a conversation of ${settings.messages.length}, which is sent whole.`
              : 'Or paste a message list or a chat request body.'
          }
          error={tried || settings.prompt.trim() ? problems.prompt : undefined}
          {...prompt.input}
        />
        {prompt.notice}
        <ExpectedField
          label="Expected answer"
          placeholder="Optional, to check that it is right"
          hint={expectedHint(settings.expected)}
          value={settings.expected}
          onChange={(expected) => changeSettings({ expected })}
        />
        {!running && baseline.notice}
        <div className="stack tight">
          <div className="run-buttons">
            <Button
              type="submit"
              variant={chosen ? 'primary' : 'plain'}
              icon={Play}
              disabled={running}
              aria-keyshortcuts="Control+Enter Meta+Enter"
            >
              Run
            </Button>
            {running && (
              <Button icon={Square} onClick={cancelRun} ref={takeFocusFromRun}>
                Cancel
              </Button>
            )}
            {!running && (
              <MonitorButton
                editedFrom={last}
                target={() => {
                  const checked = ready();
                  return checked && { subject: { settings }, endpointIds: [checked.endpoint.id] };
                }}
              />
            )}
          </div>
          <p className="row spread muted small">
            <span>Sends {requestsInWords(settings)}</span>
            <span>Ctrl or ⌘ + Enter</span>
          </p>
        </div>
        <div className="stack tight">
          <FoldedConversation {...{ settings, unread, problems }} onChange={edit} />
          <FoldedTools {...{ settings, unread, problems }} onChange={edit} />
          <SettingsFields {...{ settings, problems, defaultMethod }} onChange={changeSettings} />
        </div>
      </form>
      {dialog}
    </>
  );
}
