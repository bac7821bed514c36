import { useId, type ReactNode } from 'react';
import { TextField } from '../kit/Field';
import { ENDS, type End } from './range-text';
import type { RangeInput } from './use-range-input';

interface Props {
  input: RangeInput;
  labels: Record<End, string>;
  inline?: boolean;
  /** Controls that follow the two fields. */
  children?: ReactNode;
}

export function RangeFields({ input, labels, inline, children }: Props): ReactNode {
  const { axis, error, note, fieldOf } = input;
  const remarkId = useId();
  const remark = error ?? note;
  // An offset that is cut short would read as plain UTC.
  const hasOffset = ENDS.some((end) => fieldOf(end).value.includes('UTC'));
  return (
    <div className={`range-fields ${axis}${hasOffset ? ' long' : ''}`}>
      {ENDS.map((end) => (
        <TextField
          key={end}
          inline={inline}
          label={labels[end]}
          spellCheck={false}
          aria-describedby={remark && remarkId}
          {...fieldOf(end)}
        />
      ))}
      {children}
      {remark && (
        <p
          id={remarkId}
          className={error ? 'field-error' : 'muted small'}
          role={error ? 'alert' : 'status'}
        >
          {remark}
        </p>
      )}
    </div>
  );
}
