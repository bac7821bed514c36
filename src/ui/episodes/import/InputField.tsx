import { FileText } from 'lucide-react';
import type { ClipboardEvent, ReactNode, Ref } from 'react';
import { Button, RemoveButton } from '../../kit/Button';
import { TextArea } from '../../kit/Field';
import { FileButton } from '../../kit/FileButton';
import { formatBytes } from '../../kit/format';
import { useRemovals } from '../../kit/Undo';
import { LONGEST_EDITABLE } from '../../kit/TextBox';
import { importFiles, importText, openImport, type ImportRequest } from './store';

const EXAMPLE = `time,ci,ema,al
2026-03-01 10:00,8%,8%,0
2026-03-01 10:05,52%,21%,1
2026-03-01 10:10,74%,37%,2
2026-03-01 10:15,81%,50%,3`;

function divertLongPaste(event: ClipboardEvent): void {
  const text = event.clipboardData.getData('text/plain');
  if (text.length <= LONGEST_EDITABLE) return;
  event.preventDefault();
  importText(text);
}

interface Props {
  request: ImportRequest;
  textRef: Ref<HTMLTextAreaElement>;
}

export function InputField({ request: { text, inputs }, textRef }: Props): ReactNode {
  const { remove, undoNotice } = useRemovals(inputs, (next) => openImport({ inputs: next }));
  if (inputs.length > 0) {
    return (
      <div className="stack tight">
        <ul className="plain-list stack tight">
          {inputs.map((input, index) => (
            <li key={index} className="import-file">
              <FileText aria-hidden />
              <span className="truncate">{input.name ?? 'Pasted text'}</span>
              <span className="muted small">{formatBytes(input.blob.size)}</span>
              <RemoveButton
                compact
                label={`Remove ${input.name ?? 'the pasted text'}`}
                onClick={() => remove(input.name ?? 'the pasted text', inputs.toSpliced(index, 1))}
              />
            </li>
          ))}
        </ul>
        {undoNotice}
      </div>
    );
  }
  return (
    <div className="stack tight">
      {undoNotice}
      <TextArea
        ref={textRef}
        label="Data"
        mono
        autoFocus
        rows={text ? 4 : 8}
        wrap="off"
        spellCheck={false}
        placeholder="Paste JSON, JSON Lines, CSV, spreadsheet cells, scores or recorded answers, or drop a file."
        value={text}
        onChange={(next) => openImport({ text: next })}
        onPaste={divertLongPaste}
      />
      <div className="row">
        <FileButton label="Files to import" multiple onFiles={(...files) => importFiles(files)} />
        {!text && (
          <Button compact variant="quiet" onClick={() => importText(EXAMPLE)}>
            Show an example
          </Button>
        )}
      </div>
    </div>
  );
}
