import { useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { sayPlainly } from '../../../core/episodes/words';
import type { NumberedLine } from '../../../core/formats/text/lines-around';
import type { Remark } from '../../../core/formats/types';
import { harmless } from '../../../core/harmless';
import { useTask } from '../../data/use-task';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import type { ImportInput } from '../../../workspace/series';

function selectLine(field: HTMLTextAreaElement, line: number): void {
  const lines = field.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  // Browsers do not scroll to a selection that a script made. Lines do not wrap here.
  field.scrollTop = (field.scrollHeight * (line - 0.5)) / lines.length - field.clientHeight / 2;
}

function LinesAround({ blob, line }: { blob: Blob; line: number }): ReactNode {
  const [lines, setLines] = useState<NumberedLine[]>();
  const box = useRef<HTMLDivElement>(null);
  const finding = useTask();
  const { run } = finding;
  useEffect(() => {
    void run((api, task) => api.inputs.linesAround(blob, line, task)).then((done) => {
      if (done) setLines(done.value);
    });
  }, [blob, line, run]);
  useEffect(() => box.current?.focus(), [lines]);
  if (finding.error) return <p className="field-error">{finding.error}</p>;
  if (!lines) return <TaskProgress task={finding} />;
  return (
    <div
      ref={box}
      className="import-lines"
      role="group"
      aria-label={`Around line ${line}`}
      tabIndex={0}
    >
      {lines.map(({ number, text }) => (
        <div key={number} aria-current={number === line || undefined}>
          <span className="muted">{number}</span>
          <span>{text.split('\t').map(harmless).join('\t')}</span>
        </div>
      ))}
    </div>
  );
}

/** Where the lines of an import are: in its files, or in the text field if there are none. */
export interface LineSource {
  inputs: ImportInput[];
  textRef: RefObject<HTMLTextAreaElement | null>;
}

interface Props {
  tone: 'warn' | 'critical';
  remark: Remark;
  source?: LineSource;
  action?: ReactNode;
}

/** Shows a refusal or a warning. If it has a line, it selects that line or shows those around it. */
export function RemarkNotice({ tone, remark, source, action }: Props): ReactNode {
  const { message, line, input = 0 } = remark;
  const [openFor, setOpenFor] = useState<string>();
  const blob = source?.inputs[input]?.blob;
  const isOpen = openFor === message;
  const go = (to: number): void => {
    if (blob) setOpenFor(isOpen ? undefined : message);
    else if (source?.textRef.current) selectLine(source.textRef.current, to);
  };
  const button = source && line && (
    <Button compact aria-expanded={blob && isOpen} onClick={() => go(line)}>
      Go to line {line}
    </Button>
  );
  return (
    <div className="stack tight">
      <Notice
        tone={tone}
        action={
          <>
            {button}
            {action}
          </>
        }
      >
        {sayPlainly(message)}
      </Notice>
      {isOpen && blob && line && <LinesAround blob={blob} line={line} />}
    </div>
  );
}
