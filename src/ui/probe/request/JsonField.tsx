import { useMemo, useState, type ReactNode } from 'react';
import type { Unread } from '../../../core/probes/input/pasted-request';
import { readTypedPart, type PartName, type Parts } from '../../../core/probes/input/request-parts';
import { TextArea, type FieldProps } from '../../kit/Field';

interface Props<Name extends PartName> extends FieldProps {
  name: Name;
  value: Parts[Name];
  unread: Unread | undefined;
  placeholder?: string;
  /** Text that cannot be read is handed on in `unread`, and the value stays as it was. */
  onChange: (value: Parts[Name], unread: Unread) => void;
}

const MOST_ROWS = 12;

export function JsonField<Name extends PartName>({
  name,
  value,
  unread,
  error,
  onChange,
  ...field
}: Props<Name>): ReactNode {
  const written = useMemo(() => (value ? JSON.stringify(value, null, 2) : ''), [value]);
  // What was typed keeps its layout until the value is changed from elsewhere.
  const [typed, setTyped] = useState<{ text: string; written: string }>();
  const [focused, setFocused] = useState(false);
  const broken = unread?.[name];
  const text = broken ?? (typed && (focused || typed.written === written) ? typed.text : written);
  const fault = useMemo(() => (broken ? readTypedPart(name, broken) : undefined), [name, broken]);
  const problem = fault?.ok === false ? fault.error : undefined;

  const type = (next: string): void => {
    const read = readTypedPart(name, next);
    if (read.ok) setTyped({ text: next, written: JSON.stringify(read.value, null, 2) ?? '' });
    onChange(read.ok ? read.value : value, { ...unread, [name]: read.ok ? undefined : next });
  };
  return (
    <TextArea
      {...field}
      mono
      rows={Math.max(2, text.split('\n', MOST_ROWS).length)}
      spellCheck={false}
      value={text}
      error={problem ?? error}
      ref={(box) => box?.setCustomValidity(problem ?? '')}
      onChange={type}
      onFocus={() => {
        setTyped({ text, written });
        setFocused(true);
      }}
      onBlur={() => setFocused(false)}
    />
  );
}
