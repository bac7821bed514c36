import type { ReactNode, RefObject } from 'react';
import { Button } from '../../kit/Button';

function selectLine(field: HTMLTextAreaElement, line: number): void {
  const lines = field.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  // Browsers do not scroll to a selection that a script made. Lines do not wrap here.
  field.scrollTop = (field.scrollHeight * (line - 0.5)) / lines.length - field.clientHeight / 2;
}

interface Props {
  problem: string;
  textRef: RefObject<HTMLTextAreaElement | null>;
}

/** Offered where a refusal names a line of the pasted text. */
export function GoToLine({ problem, textRef }: Props): ReactNode {
  const line = Number(/^At line (\d+)/.exec(problem)?.[1]);
  if (!line) return null;
  return (
    <Button compact onClick={() => textRef.current && selectLine(textRef.current, line)}>
      Go to line {line}
    </Button>
  );
}
