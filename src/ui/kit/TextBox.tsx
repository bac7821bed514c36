import type { ChangeEvent, ClipboardEvent, ComponentProps, ReactNode } from 'react';
import { formatCount } from '../../core/text';

// A text field takes seconds to lay out megabytes.
export const LONGEST_EDITABLE = 100_000;
const START_SHOWN = 500;
const USUAL_ROW_LENGTH = 60;
const MOST_ROWS = 6;

/** A box of one row grows by `field-sizing`. Browsers that lack it go by this estimate. */
function rowsFor(text: string): number {
  const rows = text
    .split('\n', MOST_ROWS)
    .reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / USUAL_ROW_LENGTH)), 0);
  return Math.min(rows, MOST_ROWS);
}

function standIn(text: string): string {
  const size = `${formatCount(text.length)} characters: too long to edit here`;
  return `[${size}. Backspace clears it.]\n${text.slice(0, START_SHOWN)}…`;
}

export interface TextBoxProps extends Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> {
  value: string;
  onChange: (value: string) => void;
}

/** A `textarea` that long text never enters: it is handed on whole, and only its start is shown. */
export function TextBox({ value, onChange, onPaste, rows, ...rest }: TextBoxProps): ReactNode {
  const isLong = value.length > LONGEST_EDITABLE;
  const paste = (event: ClipboardEvent<HTMLTextAreaElement>): void => {
    onPaste?.(event);
    if (event.defaultPrevented) return;
    const pasted = event.clipboardData.getData('text/plain').replace(/\r\n?/g, '\n');
    const { selectionStart, selectionEnd } = event.currentTarget;
    const isAllSelected = selectionEnd - selectionStart === event.currentTarget.value.length;
    // The caret in the stand-in means nothing, so a paste replaces a long text or follows it.
    const [before, after] = isLong
      ? [isAllSelected ? '' : value.endsWith('\n') ? value : `${value}\n`, '']
      : [value.slice(0, selectionStart), value.slice(selectionEnd)];
    const next = before + pasted + after;
    if (!isLong && next.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    if (pasted) onChange(next);
  };
  const copy = (event: ClipboardEvent): void => {
    if (!isLong) return;
    event.preventDefault();
    event.clipboardData.setData('text/plain', value);
    if (event.type === 'cut') onChange('');
  };
  const edit = ({ target, nativeEvent }: ChangeEvent<HTMLTextAreaElement>): void => {
    if (!isLong) onChange(target.value);
    else if ((nativeEvent as InputEvent).inputType.startsWith('delete')) onChange('');
  };
  return (
    <textarea
      {...rest}
      rows={rows === 1 ? rowsFor(value) : rows}
      value={isLong ? standIn(value) : value}
      onPaste={paste}
      onCopy={copy}
      onCut={copy}
      onChange={edit}
    />
  );
}
