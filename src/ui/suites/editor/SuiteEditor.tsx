import './editor.css';
import { useState, type ReactNode } from 'react';
import { plainColumn } from '../../../core/probes/columns';
import { runsInBrowser, type Endpoint } from '../../../core/probes/endpoint';
import { digest } from '../../../core/probes/identity';
import {
  DEFAULT_SETTINGS,
  settingsProblems,
  type ProbeSettings,
} from '../../../core/probes/settings';
import { suiteProblem, type Suite, type SuitePrompt } from '../../../core/probes/suite';
import { typedExpectedProblem, writeExpected } from '../../../core/probes/input/typed-expected';
import type { SuiteExtras } from '../../../workspace/suites';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { useEndpoints } from '../../endpoints/secrets';
import { Button } from '../../kit/Button';
import { submitOnCtrlEnter } from '../../kit/ctrl-enter';
import { Dialog } from '../../kit/Dialog';
import { TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { EditNotice } from '../../monitors/EditNotice';
import { methodForNewProbes } from '../../probe/default-method';
import { SMALL_CAP, useProbeForm } from '../../probe/form-store';
import { FoldedTools, hasUnread } from '../../probe/request/RequestFields';
import { SettingsFields } from '../../probe/SettingsFields';
import { useCarryOver } from '../../probe/use-carry-over';
import { go, href } from '../../shell/address';
import { PromptImport } from '../PromptImport';
import { SuiteHeading } from '../SuiteHeading';
import { keepDraft, NEW_SUITE, newRow, useDrafts, type PromptRow, type SuiteDraft } from './drafts';
import { PromptRows } from './PromptRows';

/** A box for a rewording that was left empty is none. */
function promptOfRow({ settings: { rewordings = [], ...prompt } }: PromptRow): SuitePrompt {
  const written = rewordings.filter((text) => text.trim());
  return written.length > 0 ? { ...prompt, rewordings: written } : prompt;
}

function isFilled(row: PromptRow): boolean {
  const { prompt, expected, ...parts } = promptOfRow(row);
  const hasText = (prompt + writeExpected(expected)).trim() !== '';
  return hasText || hasUnread(row.unread) || Object.values(parts).some(Boolean);
}

/** Finds broken JSON in any row. The browser checks only the fields on the page that is shown. */
function typedProblem(rows: PromptRow[]): string | undefined {
  const index = rows.findIndex(
    ({ settings, unread }) =>
      hasUnread(unread) || typedExpectedProblem(writeExpected(settings.expected)),
  );
  return index < 0 ? undefined : `Prompt ${index + 1} has JSON that cannot be read. Mend it there.`;
}

function draftOf(suite: Suite | undefined, first?: Endpoint): SuiteDraft {
  const cap = first && runsInBrowser(first) && { maxTokens: SMALL_CAP };
  return {
    name: suite?.name ?? '',
    rows: suite?.prompts.map(newRow) ?? [newRow({ prompt: '' })],
    settings: { ...DEFAULT_SETTINGS, method: methodForNewProbes(), ...cap, ...suite?.settings },
    pasted: '',
    base: suite && digest([suite.name, suite.prompts, suite.settings]),
  };
}

interface FormProps {
  /** The suite as it was last seen. */
  editing?: Suite & SuiteExtras;
  isDeleted: boolean;
  /** The model with which a new suite starts, so that it can be run at once. */
  first?: Endpoint;
}

function SuiteForm({ editing, isDeleted, first }: FormProps): ReactNode {
  const id = editing?.id ?? NEW_SUITE;
  const [stored] = useState(() => draftOf(editing, first));
  const kept = useDrafts(({ drafts }) => drafts[id]);
  const isUnkept = useDrafts(({ unkept }) => unkept.includes(id));
  const [isDiscarding, setDiscarding] = useState(false);
  const { name, rows, settings, unread, pasted, base } = kept ?? stored;
  const latest = (): SuiteDraft => useDrafts.getState().drafts[id] ?? stored;
  const extras = editing && {
    columns: editing.columns,
    copies: editing.copies,
    keyEnvs: editing.keyEnvs,
  };
  const edit = (changes: Partial<SuiteDraft>): void =>
    keepDraft(id, { ...latest(), ...changes, extras });
  const change = (changes: Partial<ProbeSettings>): void =>
    edit({ settings: { ...latest().settings, ...changes } });
  const withAdded = (added: SuitePrompt[]): PromptRow[] => [
    ...latest().rows.filter(isFilled),
    ...added.map((prompt) => newRow(prompt)),
  ];

  const task = useTask();
  const filled = rows.filter(isFilled);
  const prompts = filled.map(promptOfRow);
  const baselines = useCarryOver(
    editing && { suite: { id, prompts, settings }, origins: filled.map(({ origin }) => origin) },
    (api, { suite, origins }) => api.suites.baselinesLeft(suite, origins),
  );
  const problems = settingsProblems(settings);
  // The suite may choose among tools that only its prompts have.
  if (filled.length > 0 && filled.every((row) => row.settings.tools)) delete problems.toolChoice;

  const leave = (suite: string | undefined): void => {
    go(href('suites', { suite }), 'replace');
    keepDraft(id, undefined);
  };
  const save = async (): Promise<void> => {
    const saved = await task.run(async (api) => {
      // A list that was pasted but not yet added is saved too, since the user meant to add it.
      const list = pasted.trim() ? await api.suiteFiles.readList(new Blob([pasted])) : undefined;
      if (list?.split)
        throw new Error(
          'The pasted lines seem to end in expected answers. Say under the list whether they do.',
        );
      const all = withAdded(list?.prompts ?? []);
      if (all.length > 0) edit({ rows: all, pasted: '' });
      const suite = { name, prompts: all.map(promptOfRow), settings };
      const problem = typedProblem(all) ?? suiteProblem(suite);
      if (problem) throw new Error(problem);
      await baselines.carry(api);
      if (editing) return api.suites.save(suite, id, extras);
      return api.suites.save({ ...suite, columns: first ? [plainColumn(first.id)] : [] });
    });
    if (saved) leave(saved.value);
  };

  return (
    <>
      <SuiteHeading title={editing ? `Edit ${editing.name}` : 'New suite'} />
      <form
        className="suite-editor"
        aria-label={editing ? 'Edit suite' : 'New suite'}
        onKeyDown={submitOnCtrlEnter}
        onSubmit={(event) => {
          event.preventDefault();
          if (!task.running) void save();
        }}
      >
        <div className="card stack">
          <TextField
            label="Name"
            autoFocus
            required
            placeholder="Ticket triage"
            value={name}
            onChange={(next) => edit({ name: next })}
          />
          <PromptRows rows={rows} shared={settings} onChange={(next) => edit({ rows: next })} />
          <PromptImport
            text={pasted}
            onText={(next) => edit({ pasted: next })}
            onRead={(added) => edit({ rows: withAdded(added) })}
          />
        </div>
        <div className="card stack">
          <fieldset className="stack tight prompt-rows">
            <legend>For every prompt</legend>
            <SettingsFields
              {...{ settings, problems }}
              unfolded
              defaultMethod={methodForNewProbes()}
              onChange={change}
            />
            <FoldedTools
              {...{ settings, unread, problems }}
              onChange={(changes) => {
                change(changes.settings);
                edit({ unread: changes.unread });
              }}
            />
          </fieldset>
          {editing && (
            <p className="muted small">
              Other prompts or settings start a new series, since their mean measures something
              else.
            </p>
          )}
        </div>
        <footer className="stack tight">
          {isDeleted && (
            <Notice tone="warn">
              The suite has been deleted. Saving brings it back, with its columns.
            </Notice>
          )}
          {!isDeleted && base !== stored.base && (
            <Notice tone="warn">
              The suite has been changed since you began these edits. Saving replaces that change.
            </Notice>
          )}
          {isUnkept && (
            <Notice tone="warn">
              The browser has no room for this draft, so a reload would lose it. Save it soon.
            </Notice>
          )}
          {editing && (
            <EditNotice edit={{ collection: 'suites', id, changes: { prompts, settings } }} />
          )}
          {baselines.notice}
          {task.error && <Notice tone="critical">{task.error}</Notice>}
          <div className="row">
            <Button type="submit" variant="primary" disabled={task.running}>
              Save
            </Button>
            <Button onClick={() => (kept ? setDiscarding(true) : leave(editing?.id))}>
              Cancel
            </Button>
            {kept && !isUnkept && (
              <span className="muted small">The draft stays here until you save it.</span>
            )}
          </div>
        </footer>
      </form>
      {isDiscarding && (
        <Dialog
          title="Discard what you wrote?"
          onClose={() => setDiscarding(false)}
          onSubmit={() => leave(editing?.id)}
          footer={
            <>
              <Button onClick={() => setDiscarding(false)}>Go on writing</Button>
              <Button type="submit" variant="danger">
                Discard
              </Button>
            </>
          }
        >
          <p>{editing ? 'The suite stays as it was last saved.' : 'This suite is not saved.'}</p>
        </Dialog>
      )}
    </>
  );
}

function NewSuiteForm(): ReactNode {
  const { endpoints, error } = useEndpoints();
  const chosenId = useProbeForm(({ endpointId }) => endpointId);
  const first = endpoints?.find(({ endpoint }) => endpoint.id === chosenId) ?? endpoints?.[0];
  return (endpoints ?? error) && <SuiteForm isDeleted={false} first={first?.endpoint} />;
}

/** Writes a new suite, or edits the one with this id. */
export function SuiteEditor({ suiteId }: { suiteId?: string }): ReactNode {
  const { data, error } = useQuery(suiteId, (api, id) => api.suites.find(id));
  // The form stays if the suite is deleted in another tab. Saving then brings the suite back.
  const [editing, setEditing] = useState<FormProps['editing']>();
  const draft = useDrafts(({ drafts }) => drafts[suiteId ?? NEW_SUITE]);
  if (data && data !== editing) setEditing(data);
  if (suiteId && data === null && draft && !editing)
    setEditing({
      ...draft.extras,
      id: suiteId,
      name: draft.name,
      prompts: [],
      settings: draft.settings,
    });
  if (!suiteId) return <NewSuiteForm />;
  if (editing) return <SuiteForm editing={editing} isDeleted={data === null} />;
  const problem = data === null ? 'The suite has been deleted.' : error;
  return (
    problem && (
      <>
        <SuiteHeading title="Edit suite" />
        <Notice tone="critical">{problem}</Notice>
      </>
    )
  );
}
