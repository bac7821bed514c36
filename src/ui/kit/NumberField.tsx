import { useRef, useState, type ReactNode } from 'react';
import { formatCount } from '../../core/text';
import { readTypedNumber } from '../../core/typed-number';
import { Field, type FieldProps } from './Field';

interface Limits {
  min?: number;
  max?: number;
  whole?: boolean;
  nonZero?: boolean;
  /** The unit is shown in the field, and may be typed after the number. */
  unit?: string;
  /** Whether 45% may be typed for 0.45. */
  takesPercent?: boolean;
}

interface Props extends FieldProps, Limits {
  value: number | undefined;
  /**
   * Receives each valid number as it is typed. Anything else stays in the field, beside its error,
   * and the value from before the typing is put back: 150 out of range must not leave 15 behind.
   */
  onChange: (value: number) => void;
  /** If given, the field may be left empty. */
  onClear?: () => void;
  /** For a value that is stored at once: it is given only at a pause or at the end of the entry. */
  waitsForPause?: boolean;
  /** For an owner that keeps the text which is no valid number, so that it can discard that too. */
  badText?: { text: string | undefined; onChange: (text: string | undefined) => void };
  placeholder?: string;
}

const PAUSE_MS = 500;

export function parseNumber(
  text: string,
  { min = -Infinity, max = Infinity, whole, nonZero, unit, takesPercent }: Limits,
): number | undefined {
  const typed = text.trim();
  const ending = [unit, takesPercent && '%'].find((one) => one && typed.endsWith(one)) || '';
  const digits = typed.slice(0, typed.length - ending.length);
  const value = readTypedNumber(digits, ending && ending !== unit ? -2 : 0, max) ?? NaN;
  if (nonZero && value === 0) return undefined;
  return value >= min && value <= max && (!whole || Number.isInteger(value)) ? value : undefined;
}

function expectation({ min, max, whole, nonZero }: Limits): string {
  const from = min === undefined ? '' : ` from ${formatCount(min)}`;
  const to = max === undefined ? '' : ` to ${formatCount(max)}`;
  const range = from + to || (whole ? '' : ', such as 29000 or 0.5');
  return `Enter a ${whole ? 'whole ' : ''}number${nonZero ? ' other than 0' : ''}${range}.`;
}

export function NumberField({
  value,
  onChange,
  onClear,
  min,
  max,
  whole,
  nonZero,
  unit,
  takesPercent,
  waitsForPause,
  badText,
  placeholder,
  ...field
}: Props): ReactNode {
  const limits = { min, max, whole, nonZero, unit, takesPercent };
  const problemOf = (text: string): string => {
    if (parseNumber(text, limits) !== undefined || (onClear && text.trim() === '')) return '';
    const doubted = parseNumber(text, { ...limits, max: Math.min(max ?? 999, 999) });
    return doubted === undefined
      ? expectation(limits)
      : `This can be read in two ways. Enter ${doubted} or ${doubted * 1000}.`;
  };

  // What was typed stands until the value is changed from elsewhere.
  const [ownText, setOwnText] = useState<string>();
  const [focused, setFocused] = useState(false);
  const [seen, setSeen] = useState(value);
  if (!Object.is(value, seen)) {
    setSeen(value);
    if (!focused) setOwnText(undefined);
  }
  const typed = badText?.text ?? ownText;
  const text = typed ?? String(value ?? '');
  const problem = typed === undefined ? '' : problemOf(typed);

  // An entry lasts from its first keystroke until Enter, leaving, or selecting all to start over.
  const entry = useRef<{ before: number | undefined; sent: number | undefined }>(undefined);
  const waiting = useRef<() => void>(undefined);
  const sendWaiting = (): void => {
    waiting.current?.();
    waiting.current = undefined;
  };
  const endEntry = (): void => {
    sendWaiting();
    if (!problem) entry.current = undefined;
  };
  const type = (next: string): void => {
    const current = (entry.current ??= { before: value, sent: value });
    const isValid = !problemOf(next);
    setOwnText(isValid || !badText ? next : undefined);
    const wanted = isValid ? parseNumber(next, limits) : current.before;
    const send = (): void => {
      if (!isValid && wanted === current.sent) return;
      current.sent = wanted;
      if (wanted === undefined) onClear?.();
      else onChange(wanted);
    };
    waiting.current = send;
    if (waitsForPause && isValid)
      setTimeout(() => waiting.current === send && sendWaiting(), PAUSE_MS);
    else sendWaiting();
    badText?.onChange(isValid ? undefined : next);
  };
  const leave = (): void => {
    sendWaiting();
    entry.current = undefined;
    setFocused(false);
    if (!problem) setOwnText(undefined);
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
            // The invalid field keeps its form from being submitted with the last valid value.
            ref={(input) => input?.setCustomValidity(problem)}
            onChange={(event) => type(event.target.value)}
            onKeyDown={({ key }) => key === 'Enter' && endEntry()}
            onSelect={({ currentTarget: { selectionStart, selectionEnd } }) => {
              if (text && selectionStart === 0 && selectionEnd === text.length) endEntry();
            }}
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
