import './endpoints.css';
import { useState, type ReactNode } from 'react';
import { checkBaseUrl, type Endpoint } from '../../core/probes/endpoint';
import { PRESET_IDS, PRESETS } from '../../core/probes/presets';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox, SelectField, TextArea, TextField } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { useTask } from '../data/use-task';
import { ChatModelField } from '../models/ChatModelField';
import { EditNotice } from '../monitors/EditNotice';
import { FoldedFields } from '../probe/FoldedFields';
import { useCarryOver } from '../probe/use-carry-over';
import {
  blankDraft,
  checkDraft,
  defaultName,
  endpointDraftOf,
  typedOrigin,
  typedSecrets,
  urlAdvice,
  type DraftErrors,
  type EndpointDraft,
} from './draft';
import { ModelField } from './ModelField';
import { holdSecrets, type KnownEndpoint } from './secrets';

const PROVIDERS = PRESET_IDS.map((value) => ({ value, label: PRESETS[value].name }));

interface Props {
  /** The endpoint to edit. The dialog adds a new one if this is absent. */
  editing?: KnownEndpoint;
  onSaved?: (id: string, endpoint: Omit<Endpoint, 'id'>) => void;
  onClose: () => void;
}

export function EndpointDialog({ editing, onSaved, onClose }: Props): ReactNode {
  const [draft, setDraft] = useState(() =>
    editing ? endpointDraftOf(editing) : blankDraft('ollama'),
  );
  const [tried, setTried] = useState<'listing' | 'saving'>();
  const task = useTask();

  const preset = PRESETS[draft.preset];
  const isInBrowser = preset.kind === 'browser';
  const secrets = typedSecrets(draft);
  const { target, errors: found } = checkDraft(draft);
  const errors: DraftErrors = tried ? found : {};
  const url = checkBaseUrl(draft.baseUrl);
  const advice = url.ok ? urlAdvice(preset, url.value) : undefined;
  const withheld = secrets.key !== draft.key || secrets.headers !== draft.headers;

  const edited = editing && target && { ...target.endpoint, id: editing.endpoint.id };
  const baselines = useCarryOver(edited, (api, next) => api.baselines.leftByEndpoint(next));

  const change = (changes: Partial<EndpointDraft>): void =>
    setDraft((current) => ({ ...current, ...changes }));
  const changeSecrets = (changes: Partial<typeof secrets>): void =>
    change({ ...secrets, ...changes, enteredFor: typedOrigin(draft.baseUrl) });

  const save = async (): Promise<void> => {
    setTried('saving');
    if (!target || found.model || task.running) return;
    const endpoint = { ...target.endpoint, id: editing?.endpoint.id };
    const { remember } = draft;
    const saved = await task.run(async (api) => {
      await baselines.carry(api);
      return api.endpoints.save({ ...target, endpoint, remember });
    });
    if (!saved) return;
    holdSecrets(saved.value, target.secrets);
    onSaved?.(saved.value, target.endpoint);
    onClose();
  };

  return (
    <Dialog
      title={editing ? 'Edit endpoint' : 'Add an endpoint'}
      onClose={onClose}
      onSubmit={() => void save()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={task.running}>
            Save
          </Button>
        </>
      }
    >
      <SelectField
        label="Provider"
        value={draft.preset}
        options={PROVIDERS}
        hint={preset.note}
        onChange={(next) => {
          const isDefault = [preset.baseUrl, preset.formerUrl].includes(draft.baseUrl);
          const isOwnUrl = !isDefault && ['local', 'custom'].includes(PRESETS[next].kind);
          change({ preset: next, baseUrl: isOwnUrl ? draft.baseUrl : PRESETS[next].baseUrl });
          // A server's model means nothing in this browser, nor the other way round.
          if (isInBrowser || next === 'browser') change({ model: '' });
          setTried(undefined);
        }}
      />
      {isInBrowser ? (
        <ChatModelField
          value={draft.model}
          isMissed={tried === 'saving' && !!errors.model}
          onChange={(model) => change({ model })}
        />
      ) : (
        <>
          <TextField
            label="Base URL"
            inputMode="url"
            spellCheck={false}
            placeholder={preset.exampleUrl}
            value={draft.baseUrl}
            error={errors.baseUrl}
            hint={
              advice && (
                <>
                  {advice.reason}{' '}
                  <button
                    type="button"
                    className="link-button"
                    onClick={() => change({ baseUrl: advice.url })}
                  >
                    Use {advice.url}
                  </button>
                </>
              )
            }
            onChange={(baseUrl) => change({ baseUrl })}
          />
          <div className="stack tight">
            <TextField
              label={preset.key === 'required' ? 'API key' : 'API key (optional)'}
              type="password"
              autoFocus={editing?.locked}
              value={secrets.key}
              error={errors.key}
              hint={
                withheld ? `What you entered for ${draft.enteredFor} is not sent here.` : undefined
              }
              onChange={(key) => changeSecrets({ key })}
            />
            {(secrets.key !== '' || secrets.headers !== '') && (
              <div>
                <Checkbox
                  label="Remember on this device"
                  checked={draft.remember}
                  onChange={(remember) => change({ remember })}
                />
                <p className="muted small">
                  {draft.remember
                    ? 'The key and extra headers are stored in this browser, unencrypted.'
                    : 'The key and extra headers are forgotten when you reload or close this page.'}
                </p>
              </div>
            )}
          </div>
          <ModelField
            // A list from one server says nothing about another.
            key={draft.baseUrl}
            value={draft.model}
            error={tried === 'saving' ? errors.model : undefined}
            target={target}
            onChange={(model) => change({ model })}
            onBlocked={() => setTried('listing')}
          />
        </>
      )}
      <FoldedFields
        summary={isInBrowser ? 'Name and extra body' : 'Name, extra headers and body'}
        hasError={Boolean(errors.headers ?? errors.extraBody)}
      >
        <div className="stack">
          <TextField
            label="Name"
            placeholder={defaultName(draft)}
            value={draft.name}
            onChange={(name) => change({ name })}
          />
          {!isInBrowser && (
            <TextArea
              label="Extra headers"
              mono
              rows={2}
              spellCheck={false}
              hint="One “Name: value” a line. Kept like the key."
              value={secrets.headers}
              error={errors.headers}
              onChange={(headers) => changeSecrets({ headers })}
            />
          )}
          <TextArea
            label="Extra body fields"
            mono
            rows={2}
            spellCheck={false}
            placeholder={preset.exampleBody ?? '{"top_p": 0.9}'}
            hint="JSON that is added to every chat request. Stored openly, so put no key here."
            value={draft.extraBody}
            error={errors.extraBody}
            onChange={(extraBody) => change({ extraBody })}
          />
        </div>
      </FoldedFields>
      {edited && <EditNotice edit={{ collection: 'endpoints', id: edited.id, changes: edited }} />}
      {baselines.notice}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
    </Dialog>
  );
}
