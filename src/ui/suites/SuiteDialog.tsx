import { useState, type ReactNode } from 'react';
import type { Unread } from '../../core/probes/pasted-request';
import { DEFAULT_SETTINGS, settingsProblems, type ProbeSettings } from '../../core/probes/settings';
import { suiteProblem, type Suite, type SuitePrompt } from '../../core/probes/suite';
import { typedExpectedProblem, writeExpected } from '../../core/probes/typed-expected';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { TextField } from '../kit/Field';
import { EditNotice } from '../monitors/EditNotice';
import { Notice } from '../kit/Notice';
import { go, href } from '../shell/address';
import { useTask } from '../data/use-task';
import { FoldedTools, hasUnread } from '../probe/request/RequestFields';
import { methodForNewProbes } from '../probe/default-method';
import { SettingsFields } from '../probe/SettingsFields';
import { useCarryOver } from '../probe/use-carry-over';
import { PromptImport } from './PromptImport';
import { newRow, PromptRows, type PromptRow } from './PromptRows';

function isFilled({ settings: { prompt, expected, ...parts }, unread }: PromptRow): boolean {
  const hasText = (prompt + writeExpected(expected)).trim() !== '';
  return hasText || hasUnread(unread) || Object.values(parts).some(Boolean);
}

/** Finds broken JSON in any row. The browser checks only the fields on the page that is shown. */
function typedProblem(rows: PromptRow[]): string | undefined {
  const index = rows.findIndex(
    ({ settings, unread }) =>
      hasUnread(unread) || typedExpectedProblem(writeExpected(settings.expected)),
  );
  return index < 0 ? undefined : `Prompt ${index + 1} has JSON that cannot be read. Mend it there.`;
}

export function SuiteDialog({
  editing,
  onClose,
}: {
  editing?: Suite;
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState(editing?.name ?? '');
  const [rows, setRows] = useState(() => editing?.prompts.map(newRow) ?? [newRow({ prompt: '' })]);
  const [unread, setUnread] = useState<Unread>();
  const [pasted, setPasted] = useState('');
  const defaultMethod = methodForNewProbes();
  const [settings, setSettings] = useState<ProbeSettings>({
    ...DEFAULT_SETTINGS,
    method: defaultMethod,
    ...editing?.settings,
  });
  const task = useTask();
  const filled = rows.filter(isFilled);
  const baselines = useCarryOver(
    editing && {
      suite: { id: editing.id, prompts: filled.map((row) => row.settings), settings },
      origins: filled.map(({ origin }) => origin),
    },
    (api, { suite, origins }) => api.suites.baselinesLeft(suite, origins),
  );
  const problems = settingsProblems(settings);
  // The suite may choose among tools that only its prompts have.
  if (filled.length > 0 && filled.every((row) => row.settings.tools)) delete problems.toolChoice;
  const change = (changes: Partial<ProbeSettings>): void =>
    setSettings((before) => ({ ...before, ...changes }));
  const add = (added: SuitePrompt[]): void =>
    setRows((before) => [...before.filter(isFilled), ...added.map((prompt) => newRow(prompt))]);

  const save = async (): Promise<void> => {
    const saved = await task.run(async (api) => {
      // A list that was pasted but not yet added is saved too, since the user meant to add it.
      const added = pasted.trim() ? await api.suites.readPrompts(new Blob([pasted])) : [];
      const all = [...filled, ...added.map((prompt) => newRow(prompt))];
      if (all.length > 0) setRows(all);
      setPasted('');
      const suite = { name, prompts: all.map((row) => row.settings), settings };
      const problem = typedProblem(all) ?? suiteProblem(suite);
      if (problem) throw new Error(problem);
      await baselines.carry(api);
      return api.suites.save(suite, editing?.id);
    });
    if (!saved) return;
    onClose();
    if (!editing) go(href('suites', { suite: saved.value }));
  };

  return (
    <Dialog
      wide
      title={editing ? 'Edit suite' : 'New suite'}
      onClose={onClose}
      onSubmit={() => void (task.running || save())}
      footer={
        <>
          {editing && (
            <EditNotice
              className="suite-problem"
              edit={{
                collection: 'suites',
                id: editing.id,
                changes: { prompts: filled.map((row) => row.settings), settings },
              }}
            />
          )}
          {baselines.notice && <div className="suite-problem">{baselines.notice}</div>}
          {task.error && (
            <div className="suite-problem">
              <Notice tone="critical">{task.error}</Notice>
            </div>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={task.running}>
            Save
          </Button>
        </>
      }
    >
      <TextField
        label="Name"
        autoFocus
        required
        placeholder="Capitals"
        value={name}
        onChange={setName}
      />
      <PromptRows rows={rows} shared={settings} onChange={setRows} />
      <PromptImport text={pasted} onText={setPasted} onRead={add} />
      <fieldset className="stack tight prompt-rows">
        <legend>For every prompt</legend>
        <FoldedTools
          {...{ settings, unread, problems }}
          onChange={(changes) => {
            change(changes.settings);
            setUnread(changes.unread);
          }}
        />
        <SettingsFields {...{ settings, problems, defaultMethod }} onChange={change} />
      </fieldset>
      {editing && (
        <p className="muted small">
          Other prompts or settings start a new series, since their mean measures something else.
        </p>
      )}
    </Dialog>
  );
}
