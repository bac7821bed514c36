import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { expectedInWords } from '../../../core/probes/expected';
import type { SuitePrompt } from '../../../core/probes/suite';
import { formatCount } from '../../../core/text';
import { Button, IconButton } from '../../kit/Button';
import { Pager } from '../../kit/Pager';
import { TextBox } from '../../kit/TextBox';

const PAGE_SIZE = 10;

const pageStart = (index: number): number => Math.max(0, index - (index % PAGE_SIZE));

interface Props {
  prompts: SuitePrompt[];
  onChange: (prompts: SuitePrompt[]) => void;
}

export function PromptRows({ prompts, onChange }: Props): ReactNode {
  const [wanted, setWanted] = useState(0);
  const [added, setAdded] = useState<SuitePrompt>();
  const offset = Math.min(wanted, pageStart(prompts.length - 1));
  const edit = (index: number, changes: Partial<SuitePrompt>): void =>
    onChange(prompts.map((row, at) => (at === index ? { ...row, ...changes } : row)));
  const addRow = (): void => {
    const row = { prompt: '' };
    onChange([...prompts, row]);
    setAdded(row);
    setWanted(pageStart(prompts.length));
  };
  return (
    <fieldset className="stack tight prompt-rows">
      <legend>Prompts</legend>
      {prompts.slice(offset, offset + PAGE_SIZE).map((row, at) => {
        const index = offset + at;
        const number = formatCount(index + 1);
        return (
          <div key={index} className="prompt-row">
            <span className="muted small figure" aria-hidden>
              {number}
            </span>
            <TextBox
              className="input"
              rows={1}
              autoFocus={row === added}
              aria-label={`Prompt ${number}`}
              placeholder="Prompt"
              value={row.prompt}
              onChange={(prompt) => edit(index, { prompt })}
            />
            <input
              className="input"
              aria-label={`Expected answer ${number}`}
              placeholder="Expected answer (optional)"
              value={expectedInWords(row.expected ?? '')}
              onChange={(event) => edit(index, { expected: event.target.value || undefined })}
            />
            <IconButton
              icon={X}
              label={`Remove prompt ${number}`}
              onClick={() => onChange(prompts.filter((other) => other !== row))}
            />
          </div>
        );
      })}
      <Pager offset={offset} size={PAGE_SIZE} total={prompts.length} onChange={setWanted} />
      <div>
        <Button compact icon={Plus} onClick={addRow}>
          Add a prompt
        </Button>
      </div>
    </fieldset>
  );
}
