import { useState, type ReactNode } from 'react';
import { expectedInWords } from '../../../core/probes/expected';
import {
  DEFAULT_SETTINGS,
  settingsProblems,
  type ProbeSettings,
} from '../../../core/probes/settings';
import type { Suite, SuitePrompt } from '../../../core/probes/suite';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { go, href } from '../../shell/address';
import { useTask } from '../../data/use-task';
import { SettingsFields } from '../SettingsFields';
import { PromptImport } from './PromptImport';
import { PromptRows } from './PromptRows';

const isFilled = ({ prompt, expected }: SuitePrompt): boolean =>
  Boolean(prompt.trim() || expectedInWords(expected ?? '').trim());

export function SuiteDialog({
  editing,
  onClose,
}: {
  editing?: Suite;
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState(editing?.name ?? '');
  const [prompts, setPrompts] = useState(editing?.prompts ?? [{ prompt: '' }]);
  const [pasted, setPasted] = useState('');
  const [settings, setSettings] = useState<ProbeSettings>({
    ...DEFAULT_SETTINGS,
    ...editing?.settings,
  });
  const task = useTask();
  const add = (added: SuitePrompt[]): void =>
    setPrompts((rows) => [...rows.filter(isFilled), ...added]);

  const save = async (): Promise<void> => {
    const saved = await task.run(async (api) => {
      // A list that was pasted but not yet added is saved too, since the user meant to add it.
      const added = pasted.trim() ? await api.suites.readPrompts(new Blob([pasted])) : [];
      const all = [...prompts.filter(isFilled), ...added];
      if (all.length > 0) setPrompts(all);
      setPasted('');
      return api.suites.save({ name, prompts: all, settings }, editing?.id);
    });
    if (!saved) return;
    onClose();
    if (!editing) go(href('probe', { tab: 'suites', suite: saved.value }));
  };

  return (
    <Dialog
      wide
      title={editing ? 'Edit suite' : 'New suite'}
      onClose={onClose}
      onSubmit={() => void (task.running || save())}
      footer={
        <>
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
      <PromptRows prompts={prompts} onChange={setPrompts} />
      <PromptImport text={pasted} onText={setPasted} onRead={add} />
      <SettingsFields
        settings={settings}
        problems={settingsProblems(settings)}
        onChange={(changes) => setSettings((before) => ({ ...before, ...changes }))}
      />
      {editing && (
        <p className="muted small">
          Other prompts or settings start a new series, since their mean measures something else.
        </p>
      )}
    </Dialog>
  );
}
