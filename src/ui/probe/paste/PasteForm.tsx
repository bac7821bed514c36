import './paste.css';
import { Plus, Scissors } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { NUMBER_LIMITS } from '../../../core/probes/settings';
import { readExpected, typedExpectedProblem } from '../../../core/probes/input/typed-expected';
import { Button, RemoveButton } from '../../kit/Button';
import { TextArea } from '../../kit/Field';
import { TextBox } from '../../kit/TextBox';
import { useRemovals } from '../../kit/Undo';
import { expectedHint } from '../request/ExpectedField';
import { FieldRuleList } from '../request/FieldRuleList';
import { usePasted } from './paste-store';
import { SplitDialog } from './SplitDialog';

const { min: FEWEST, max: MOST } = NUMBER_LIMITS.samples;

function padded(answers: string[]): string[] {
  const missing = Array<string>(Math.max(0, FEWEST - answers.length)).fill('');
  return [...answers, ...missing];
}

function setAnswers(answers: string[]): void {
  usePasted.setState({ answers: padded(answers) });
}

export function PasteForm(): ReactNode {
  const { prompt, expected, fields, answers } = usePasted();
  const [splitting, setSplitting] = useState(false);
  const list = useRef<HTMLOListElement>(null);
  const filled = answers.filter((text) => text.trim() !== '');
  const { remove, undoNotice } = useRemovals(answers, setAnswers);
  const changeAndFocus = (change: () => void, index: number): void => {
    flushSync(change);
    const fields = list.current?.querySelectorAll('textarea') ?? [];
    fields[Math.min(index, fields.length - 1)]?.focus();
  };
  return (
    // This is a form of its own, so that Ctrl+Enter here does not send the probe to its model.
    <form
      className="card stack"
      aria-label="Answers to score"
      onSubmit={(event) => event.preventDefault()}
    >
      <div className="paste-question">
        <TextArea
          label="What was asked"
          rows={1}
          placeholder="Optional, but sharpens the score"
          value={prompt}
          onChange={(next) => usePasted.setState({ prompt: next })}
        />
        <TextArea
          label="What was expected"
          rows={1}
          placeholder="Optional, to check them"
          hint={expectedHint(readExpected(expected))}
          error={typedExpectedProblem(expected)}
          value={expected}
          onChange={(next) => usePasted.setState({ expected: next })}
        />
      </div>
      <ol className="plain-list pasted" ref={list}>
        {answers.map((text, index) => (
          <li key={index}>
            <span className="muted small figure" aria-hidden>
              {index + 1}
            </span>
            <TextBox
              className="input"
              rows={1}
              dir="auto"
              aria-label={`Answer ${index + 1}`}
              placeholder={
                index === 0
                  ? 'An answer, or a chat message as JSON'
                  : 'Another answer to the same prompt'
              }
              value={text}
              onChange={(next) => setAnswers(answers.map((old, at) => (at === index ? next : old)))}
            />
            <RemoveButton
              label={`Remove number ${index + 1}`}
              onClick={() =>
                changeAndFocus(
                  () => remove(`answer ${index + 1}`, padded(answers.toSpliced(index, 1))),
                  index,
                )
              }
            />
          </li>
        ))}
      </ol>
      {undoNotice}
      <FieldRuleList rules={fields} onChange={(next) => usePasted.setState({ fields: next })} />
      <div className="row spread">
        <div className="row">
          <Button
            compact
            icon={Plus}
            disabled={answers.length >= MOST}
            onClick={() => changeAndFocus(() => setAnswers([...answers, '']), answers.length)}
          >
            Add an answer
          </Button>
          <Button compact icon={Scissors} onClick={() => setSplitting(true)}>
            Split one paste
          </Button>
          {filled.length > 0 && (
            <Button
              compact
              variant="quiet"
              onClick={() => changeAndFocus(() => remove('the answers', padded([])), 0)}
            >
              Clear the answers
            </Button>
          )}
        </div>
        <span className="muted small">Scored in this browser as you type, and not saved.</span>
      </div>
      {splitting && (
        <SplitDialog
          room={MOST - filled.length}
          onAdd={(added) => setAnswers([...filled, ...added])}
          onClose={() => setSplitting(false)}
        />
      )}
    </form>
  );
}
