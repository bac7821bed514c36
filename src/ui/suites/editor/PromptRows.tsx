import { MessagesSquare, Plus, Shuffle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RequestDraft } from '../../../core/probes/input/pasted-request';
import { toolsInWords } from '../../../core/probes/request';
import { requestProblems } from '../../../core/probes/settings';
import { settingsOfPrompt, type Suite, type SuitePrompt } from '../../../core/probes/suite';
import { formatCount, plural } from '../../../core/text';
import { Button, IconButton, RemoveButton } from '../../kit/Button';
import { Pager } from '../../kit/Pager';
import { TextBox } from '../../kit/TextBox';
import { useRemovals } from '../../kit/Undo';
import { ExpectedField, EXPECTED_HINT } from '../../probe/request/ExpectedField';
import { FoldedConversation, FoldedTools, hasUnread } from '../../probe/request/RequestFields';
import { usePromptInput } from '../../probe/request/use-prompt-input';
import { newRow, type PromptRow } from './drafts';
import { Rewordings } from './Rewordings';

const PAGE_SIZE = 10;

const pageStart = (index: number): number => Math.max(0, index - (index % PAGE_SIZE));

interface RowProps {
  row: PromptRow;
  number: string;
  isNew: boolean;
  shared: Suite['settings'];
  onChange: (editing: RequestDraft) => void;
  onRemove: () => void;
}

function Row({ row, number, isNew, shared, onChange, onRemove }: RowProps): ReactNode {
  const { settings, unread } = row;
  const [isOpen, setOpen] = useState(false);
  const [added, setAdded] = useState<number>();
  const { rewordings = [] } = settings;
  const prompt = usePromptInput(row, onChange);
  const problems = requestProblems(settingsOfPrompt(shared, settings));
  const hasOwnTools = Boolean(settings.tools ?? settings.toolChoice);
  const hasError = hasUnread(unread) || problems.messages || (hasOwnTools && problems.toolChoice);
  if (hasError && !isOpen) setOpen(true);
  const edit = (changes: RequestDraft<Partial<SuitePrompt>>): void =>
    onChange({ ...changes, settings: { ...settings, ...changes.settings } });
  const reword = (next: string[]): void => edit({ settings: { rewordings: next }, unread });
  const gist = [
    settings.messages ? plural(settings.messages.length, 'message') : [],
    toolsInWords(settings),
    settings.fields ? plural(Object.keys(settings.fields).length, 'field rule') : [],
  ].flat();
  return (
    <div className="prompt-row">
      <span className="muted small figure" aria-hidden>
        {number}
      </span>
      <TextBox
        className="input"
        rows={1}
        autoFocus={isNew}
        aria-label={`Prompt ${number}`}
        placeholder="Prompt, or a pasted request"
        {...prompt.input}
      />
      <ExpectedField
        label={<span className="visually-hidden">Expected answer {number}</span>}
        placeholder="Expected answer (optional)"
        value={settings.expected}
        onChange={(expected) => edit({ settings: { expected }, unread })}
      />
      <IconButton
        icon={Shuffle}
        label={`Add a rewording to row ${number}`}
        onClick={() => {
          setAdded(rewordings.length);
          reword([...rewordings, '']);
        }}
      />
      <IconButton
        icon={MessagesSquare}
        label={`Conversation and tools of row ${number}`}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      />
      <RemoveButton label={`Remove prompt ${number}`} onClick={onRemove} />
      <div className="prompt-more stack tight">
        {prompt.notice}
        <Rewordings {...{ number, rewordings, added }} onChange={reword} />
        {isOpen ? (
          <div className="stack tight" role="group" aria-label={`Request of row ${number}`}>
            <FoldedConversation {...{ settings, unread, problems }} onChange={edit} />
            <FoldedTools {...{ settings, unread, problems, shared }} onChange={edit} />
          </div>
        ) : (
          gist.length > 0 && <p className="muted small">{gist.join(', ')}</p>
        )}
      </div>
    </div>
  );
}

interface Props {
  rows: PromptRow[];
  shared: Suite['settings'];
  onChange: (rows: PromptRow[]) => void;
}

export function PromptRows({ rows, shared, onChange }: Props): ReactNode {
  const [wanted, setWanted] = useState(0);
  const [added, setAdded] = useState<PromptRow>();
  const { remove, undoNotice } = useRemovals(rows, onChange);
  const offset = Math.min(wanted, pageStart(rows.length - 1));
  const addRow = (): void => {
    const row = newRow({ prompt: '' });
    onChange([...rows, row]);
    setAdded(row);
    setWanted(pageStart(rows.length));
  };
  return (
    <fieldset className="stack tight prompt-rows">
      <legend>Prompts</legend>
      {rows.slice(offset, offset + PAGE_SIZE).map((row, at) => (
        <Row
          key={row.key}
          {...{ row, shared }}
          number={formatCount(offset + at + 1)}
          isNew={row === added}
          onChange={(editing) => onChange(rows.with(offset + at, { ...row, ...editing }))}
          onRemove={() =>
            remove(`prompt ${formatCount(offset + at + 1)}`, rows.toSpliced(offset + at, 1))
          }
        />
      ))}
      <Pager offset={offset} size={PAGE_SIZE} total={rows.length} onChange={setWanted} />
      {undoNotice}
      <div className="row spread">
        <Button compact icon={Plus} onClick={addRow}>
          Add a prompt
        </Button>
        <span className="muted small">Expected answer: {EXPECTED_HINT}</span>
      </div>
    </fieldset>
  );
}
