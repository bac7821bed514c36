import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { SuitePrompt } from '../../core/probes/suite';
import { plural } from '../../core/text';
import { Button } from '../kit/Button';
import { FileButton } from '../kit/FileButton';
import { TextArea } from '../kit/Field';
import { useTask } from '../data/use-task';

interface Props {
  text: string;
  onText: (text: string) => void;
  onRead: (prompts: SuitePrompt[]) => void;
}

export function PromptImport({ text, onText, onRead }: Props): ReactNode {
  const [count, setCount] = useState<number>();
  const field = useRef<HTMLTextAreaElement>(null);
  const task = useTask();
  const read = async (file?: File): Promise<void> => {
    const done = await task.run((api) => api.suites.readPrompts(file ?? new Blob([text])));
    setCount(done?.value.length);
    if (!done) return;
    onRead(done.value);
    if (!file) onText('');
  };
  const addPasted = (): void => {
    // The focus moves to the field, since the button is about to be disabled and errors show there.
    field.current?.focus();
    void read();
  };
  // This listener captures a drop before the page's own, which would import the file as episodes.
  useEffect(() => {
    const takeDrop = (event: DragEvent): void => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void read(file);
    };
    addEventListener('drop', takeDrop, true);
    return () => removeEventListener('drop', takeDrop, true);
  });
  return (
    <div className="stack tight">
      <TextArea
        ref={field}
        label="Or paste a list"
        mono
        rows={3}
        wrap="off"
        spellCheck={false}
        hint="A prompt a line, or CSV, JSON or JSON Lines with “prompt” or “messages”, and “expected”, “tools” or “fields”."
        error={task.error}
        value={text}
        onChange={onText}
      />
      <div className="row">
        <Button compact disabled={!text.trim() || task.running} onClick={addPasted}>
          Add these
        </Button>
        <FileButton label="File of prompts" onFiles={(file) => void read(file)} />
        <span className="muted small" role="status">
          {count && `Added ${plural(count, 'prompt')}.`}
        </span>
      </div>
    </div>
  );
}
