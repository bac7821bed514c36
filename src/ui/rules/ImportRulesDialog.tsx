import { FileUp } from 'lucide-react';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import { messageOf, plural } from '../../core/text';
import type { ImportStep, OnDuplicate } from '../../worker/rule-import';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Segmented, TextArea, type Option } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { setParams } from '../shell/address';
import { useQuery } from '../shell/use-query';
import { useTask } from '../shell/use-task';

const MOST_BYTES = 2_000_000;
const MOST_WARNINGS = 5;
const CHOICES: Option<OnDuplicate>[] = [
  { value: 'skip', label: 'Skip' },
  { value: 'replace', label: 'Replace' },
  { value: 'keep-both', label: 'Keep both' },
];
const ACTIONS = { add: 'New', replace: 'Replaces', skip: 'Skipped' };

function Step({ step: { rule, action, twin } }: { step: ImportStep }): ReactNode {
  const likeness = twin && {
    everything: 'Already here, exactly like this.',
    name: `A different rule is called “${twin.name}”.`,
    meaning: `Means the same as “${twin.name}”.`,
  };
  return (
    <li>
      <div className="rule-summary">
        <strong>{rule.name}</strong>
        <code>{rule.when}</code>
        {twin && <span className="muted small">{likeness?.[twin.by]}</span>}
      </div>
      <Badge tone={action === 'skip' ? 'neutral' : 'accent'}>{ACTIONS[action]}</Badge>
    </li>
  );
}

export function ImportRulesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  const [fileError, setFileError] = useState<string>();
  const [onDuplicate, setOnDuplicate] = useState<OnDuplicate>('skip');
  const picker = useRef<HTMLInputElement>(null);
  const task = useTask();
  const preview = useQuery(text.trim() ? { text, onDuplicate } : undefined, (api, input) =>
    api.rules.previewImport(input.text, input.onDuplicate),
  );
  const { steps = [], warnings = [] } = preview.data ?? {};
  const count = steps.filter(({ action }) => action !== 'skip').length;

  const type = (next: string): void => {
    setText(next);
    setFileError(undefined);
  };
  const read = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    if (file.size <= MOST_BYTES) await file.text().then(type, (e) => setFileError(messageOf(e)));
    else setFileError(`${file.name} is over 2 MB, too large for a rules file. Choose another.`);
  };
  const drop = (event: DragEvent): void => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    void read(event.dataTransfer.files[0]);
  };
  const submit = async (): Promise<void> => {
    if (count === 0 || task.running) return;
    const done = await task.run((api) => api.rules.import(text, onDuplicate));
    if (!done) return;
    setParams({ rule: done.value[0] });
    onClose();
  };

  return (
    <div hidden onDrop={drop}>
      <Dialog
        wide
        title="Import rules"
        onClose={onClose}
        onSubmit={() => void submit()}
        footer={
          <>
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" disabled={count === 0 || task.running}>
              {count > 0 ? `Import ${plural(count, 'rule')}` : 'Import'}
            </Button>
          </>
        }
      >
        <TextArea
          label="Rules file"
          mono
          autoFocus
          rows={5}
          spellCheck={false}
          placeholder='{"format": "waver-rules", "version": 1, "rules": [{"name": "Drift", "when": "ema > 45%"}]}'
          hint="Paste it, drop it here or choose a file."
          error={fileError ?? preview.error}
          value={text}
          onChange={type}
        />
        <div className="row spread">
          <Button icon={FileUp} onClick={() => picker.current?.click()}>
            Choose a file
          </Button>
          <input
            ref={picker}
            type="file"
            accept=".json,application/json"
            hidden
            aria-label="File of rules"
            // Cleared, so that the same file can be chosen again once it is mended.
            onChange={({ target }) => void read(target.files?.[0]).then(() => (target.value = ''))}
          />
          {steps.some(({ twin }) => twin && twin.by !== 'everything') && (
            <div className="row">
              <span className="muted small">Duplicates</span>
              <Segmented
                label="Duplicates"
                value={onDuplicate}
                options={CHOICES}
                onChange={setOnDuplicate}
              />
            </div>
          )}
        </div>
        {warnings.length > 0 && (
          <Notice tone="warn">
            {warnings.slice(0, MOST_WARNINGS).map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
            {warnings.length > MOST_WARNINGS && <p>And {warnings.length - MOST_WARNINGS} more.</p>}
          </Notice>
        )}
        {preview.data && steps.length === 0 && <Notice>This file holds no rules.</Notice>}
        {steps.length > 0 && (
          <ul className="plain-list rule-rows" aria-label="Rules in the file">
            {steps.map((step, index) => (
              <Step key={index} step={step} />
            ))}
          </ul>
        )}
        {task.error && <Notice tone="critical">{task.error}</Notice>}
      </Dialog>
    </div>
  );
}
