import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Expected } from '../../../core/probes/expected';
import {
  readExpected,
  typedExpectedProblem,
  writeExpected,
} from '../../../core/probes/input/typed-expected';
import { plural } from '../../../core/text';
import { TextField } from '../../kit/Field';

export const EXPECTED_HINT =
  'Text or a tool’s name, a list like ["4", "four"], or part of a JSON object.';

/** Says how an expected answer is read, or else what can be entered. */
export function expectedHint(expected: Expected = ''): string {
  if (typeof expected === 'string') return EXPECTED_HINT;
  return Array.isArray(expected)
    ? `A list of ${plural(expected.length, 'text')}, of which any is right.`
    : 'JSON: these fields must match, and others may vary.';
}

type Props = Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> & {
  value: Expected | undefined;
  onChange: (expected: Expected | undefined) => void;
};

export function ExpectedField({ value, onChange, ...field }: Props): ReactNode {
  // What was typed stands, with its spaces, until the value is changed from elsewhere.
  const [typed, setTyped] = useState('');
  const written = writeExpected(value);
  const text = writeExpected(readExpected(typed)) === written ? typed : written;
  const problem = typedExpectedProblem(text);
  return (
    <TextField
      {...field}
      value={text}
      error={problem}
      ref={(input) => input?.setCustomValidity(problem ?? '')}
      onChange={(next) => {
        setTyped(next);
        onChange(readExpected(next));
      }}
    />
  );
}
