import { useState, type DragEvent, type ReactNode } from 'react';
import { plural } from '../../../core/text';
import type { OnDuplicate } from '../../../workspace/rules';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Segmented, TextArea, type Option } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { setParams } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { FileButton } from '../../kit/FileButton';
import { ImportSteps } from './ImportSteps';
import { useFileText } from '../use-file-text';

const MOST_KILOBYTES = 2000;
const MOST_WARNINGS = 5;
const CHOICES: Option<OnDuplicate>[] = [
  { value: 'auto', label: 'Automatic' },
  { value: 'skip', label: 'Skip' },
  { value: 'replace', label: 'Replace' },
  { value: 'keep-both', label: 'Keep both' },
];

function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  return (
    warnings.length > 0 && (
      <Notice tone="warn">
        {warnings.slice(0, MOST_WARNINGS).map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
        {warnings.length > MOST_WARNINGS && <p>And {warnings.length - MOST_WARNINGS} more.</p>}
      </Notice>
    )
  );
}

export function ImportRulesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { text, fileError, type, read } = useFileText(MOST_KILOBYTES);
  const [onDuplicate, setOnDuplicate] = useState<OnDuplicate>('auto');
  const task = useTask();
  const preview = useQuery(text.trim() ? { text, onDuplicate } : undefined, (api, input) =>
    api.rules.previewImport(input.text, input.onDuplicate),
  );
  const { steps = [], warnings = [], withoutData = [] } = preview.data ?? {};
  const count = steps.filter(({ action }) => action !== 'skip').length;

  const drop = (event: DragEvent): void => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    read(event.dataTransfer.files[0]);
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
          <FileButton label="File of rules" accept=".json,application/json" onFiles={read} />
          {steps.some(({ twin }) => twin && twin.by !== 'everything') && (
            <div className="row">
              <span className="muted small">Changed or duplicate rules</span>
              <Segmented
                label="Changed or duplicate rules"
                value={onDuplicate}
                options={CHOICES}
                onChange={setOnDuplicate}
              />
            </div>
          )}
        </div>
        <Warnings warnings={warnings} />
        <ImportSteps steps={steps} />
        <Warnings warnings={withoutData} />
        {preview.data && steps.length === 0 && <Notice>This file holds no rules.</Notice>}
        {task.error && <Notice tone="critical">{task.error}</Notice>}
      </Dialog>
    </div>
  );
}
