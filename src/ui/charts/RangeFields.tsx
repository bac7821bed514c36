import { useState, type ReactNode } from 'react';
import type { Axis, Range } from '../../core/episodes/axis';
import { TextField } from '../kit/Field';
import { formatLabelledTime } from '../kit/time';

const SPELLINGS = {
  episode: {
    write: (x: number) => String(Math.round(x)),
    read: (text: string) => (/^\d[\d,]*$/.test(text) ? Number(text.replaceAll(',', '')) : NaN),
    example: 'an episode number',
  },
  time: {
    write: formatLabelledTime,
    read: (text: string) =>
      /^\d{4}-\d\d-\d\d/.test(text)
        ? Date.parse(`${text.replace(' ', 'T').replace(/Z$/, '')}Z`)
        : NaN,
    example: 'a time such as 2026-03-01 14:30',
  },
};

interface Props {
  axis: Axis;
  range: Range;
  onRange: (range: Range) => void;
}

/** The keyboard's way to a range. Applied on Enter or on leaving, never while half typed. */
export function RangeFields({ axis, range, onRange }: Props): ReactNode {
  const { write, read, example } = SPELLINGS[axis];
  const shown = `${axis} ${range.from} ${range.to}`;
  const [edit, setEdit] = useState<{ over: string; from?: string; to?: string; error?: string }>();
  const typed = edit?.over === shown ? edit : undefined;

  const apply = (): void => {
    if (!typed) return;
    const [from, to] = (['from', 'to'] as const).map((end) =>
      typed[end] === undefined ? range[end] : read(typed[end].trim()),
    ) as [number, number];
    if (Number.isNaN(from + to)) return setEdit({ ...typed, error: `Enter ${example}.` });
    if (from >= to) return setEdit({ ...typed, error: 'The start must come before the end.' });
    setEdit(undefined);
    onRange({ from, to });
  };

  return (
    <div className={`row range-fields ${axis}`}>
      {(['from', 'to'] as const).map((end) => (
        <TextField
          key={end}
          inline
          label={end === 'from' ? 'From' : 'to'}
          value={typed?.[end] ?? write(range[end])}
          onChange={(text) => setEdit({ ...typed, over: shown, [end]: text, error: undefined })}
          onBlur={apply}
          onKeyDown={(event) => event.key === 'Enter' && apply()}
        />
      ))}
      {typed?.error && (
        <p className="field-error" role="alert">
          {typed.error}
        </p>
      )}
    </div>
  );
}
