import { useState, type ReactNode } from 'react';
import { formatCount } from '../../core/text';
import { Field, type FieldProps } from './Field';

interface Limits {
  min?: number;
  max?: number;
  whole?: boolean;
  /** The unit is shown in the field, and may be typed after the number. */
  unit?: string;
}

interface Props extends FieldProps, Limits {
  value: number | undefined;
  /** Receives valid numbers only. Anything else stays in the field, beside its error. */
  onChange: (value: number) => void;
  /** If given, the field may be left empty. */
  onClear?: () => void;
  placeholder?: string;
  disabled?: boolean;
}

function parse(
  text: string,
  { min = -Infinity, max = Infinity, whole, unit = '' }: Limits,
): number | undefined {
  const digits = text.replace(unit, '').trim();
  const value = digits === '' ? NaN : Number(digits.replace(',', whole ? '' : '.'));
  const fits = Number.isFinite(value) && value >= min && value <= max;
  return fits && (!whole || Number.isInteger(value)) ? value : undefined;
}

function expectation({ min, max, whole }: Limits): string {
  const from = min === undefined ? '' : ` from ${formatCount(min)}`;
  const to = max === undefined ? '' : ` to ${formatCount(max)}`;
  return `Enter a ${whole ? 'whole ' : ''}number${from}${to}.`;
}

export function NumberField({
  value,
  onChange,
  onClear,
  min,
  max,
  whole,
  unit,
  placeholder,
  disabled,
  ...field
}: Props): ReactNode {
  const limits = { min, max, whole, unit };
  const problemOf = (text: string): string =>
    parse(text, limits) !== undefined || (onClear && text.trim() === '') ? '' : expectation(limits);

  // What was typed stands until the value is changed from elsewhere.
  const [typed, setTyped] = useState<string>();
  const [focused, setFocused] = useState(false);
  const [seen, setSeen] = useState(value);
  if (!Object.is(value, seen)) {
    setSeen(value);
    if (!focused) setTyped(undefined);
  }
  const text = typed ?? String(value ?? '');
  const problem = typed === undefined ? '' : problemOf(typed);

  const type = (next: string): void => {
    setTyped(next);
    const parsed = parse(next, limits);
    if (parsed !== undefined) onChange(parsed);
    else if (next.trim() === '') onClear?.();
  };
  const leave = (): void => {
    setFocused(false);
    if (!problem) setTyped(undefined);
  };

  return (
    <Field {...field} error={problem || field.error}>
      {(control) => (
        <div className="with-unit">
          <input
            className="input"
            inputMode={min !== undefined && min >= 0 ? 'decimal' : 'text'}
            autoComplete="off"
            value={text}
            placeholder={placeholder}
            disabled={disabled}
            // The invalid field keeps its form from being submitted with the last valid value.
            ref={(input) => input?.setCustomValidity(problem)}
            onChange={(event) => type(event.target.value)}
            onFocus={() => setFocused(true)}
            onBlur={leave}
            {...control}
          />
          {unit && <span aria-hidden>{unit}</span>}
        </div>
      )}
    </Field>
  );
}
