import { useState, type ReactNode } from 'react';
import { parseNumber } from '../../../kit/NumberField';

interface Props {
  path: string;
  value: number;
  onChange: (tolerance: number) => void;
}

/** Edits a field's tolerance. Each change scores the run again, so it waits for Enter or for leaving. */
export function Tolerance({ path, value, onChange }: Props): ReactNode {
  const [typed, type] = useState(String(value));
  const number = parseNumber(typed, { min: 0 });
  const isValid = number !== undefined;
  const commit = (): void => {
    if (isValid && number !== value) onChange(number);
  };
  return (
    <label className="tolerance">
      ±
      <input
        className="input"
        inputMode="decimal"
        aria-label={`Tolerance of ${path}`}
        aria-invalid={!isValid}
        value={typed}
        onChange={(event) => type(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && commit()}
      />
      {!isValid && <span role="alert">Enter 0 or more.</span>}
    </label>
  );
}
