import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { SuitePrompt } from '../../core/probes/suite';
import { plural } from '../../core/text';
import type { PromptList } from '../../workspace/suite-files';
import { Button } from '../kit/Button';
import { FileButton } from '../kit/FileButton';
import { TextArea } from '../kit/Field';
import { useCalculation } from '../data/use-query';
import { useTask } from '../data/use-task';
import { SplitOffer } from './files/SplitOffer';

interface Props {
  text: string;
  onText: (text: string) => void;
  onRead: (prompts: SuitePrompt[]) => void;
}

export function PromptImport({ text, onText, onRead }: Props): ReactNode {
  const [count, setCount] = useState<number>();
  const field = useRef<HTMLTextAreaElement>(null);
  const task = useTask();
  // A file has no text on screen beside which to make the offer, so it waits for the choice.
  const [held, setHeld] = useState<PromptList>();
  const typed = useCalculation(/[,;]/.test(text) ? text : undefined, (api, list) =>
    api.suiteFiles.readList(new Blob([list])),
  );
  const offer = held ?? typed.data;
  const add = (prompts: SuitePrompt[], isPasted: boolean): void => {
    setCount(prompts.length);
    setHeld(undefined);
    onRead(prompts);
    if (isPasted) onText('');
  };
  const read = async (file?: File): Promise<void> => {
    setCount(undefined);
    const done = await task.run((api) => api.suiteFiles.readList(file ?? new Blob([text])));
    if (file && done?.value.split) setHeld(done.value);
    else if (done) add(done.value.prompts, !file);
  };
  const choose = (prompts: SuitePrompt[]): void => {
    field.current?.focus();
    if (held || !typed.pending) add(prompts, !held);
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
      {offer?.split && (
        <SplitOffer
          split={offer.split}
          onSplit={() => choose(offer.split!)}
          onKeep={() => choose(offer.prompts)}
        />
      )}
      <div className="row">
        <Button
          compact
          disabled={!text.trim() || task.running || Boolean(offer?.split)}
          onClick={addPasted}
        >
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
