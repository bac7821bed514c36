import type { ReactNode } from 'react';
import { TIME } from '../../core/episodes/fields';
import { formatValue } from '../kit/format';
import { formatLabelledTime } from '../kit/time';
import { fullScaleOf } from './shown-bounds';

interface Props {
  column: string;
  value: number | boolean | undefined;
  /** Every column of the value's series. */
  columns: readonly string[];
}

/** Shows a value as it is stored. A percentage leads it, since 61237 alone says little. */
export function ExactValue({ column, value, columns }: Props): ReactNode {
  const rounded = formatValue(column, value, columns);
  if (typeof value !== 'number') return rounded;
  const exact = (
    <span className="exact">
      {column === TIME ? formatLabelledTime(value, 'exact') : String(value)}
    </span>
  );
  if (!fullScaleOf(column, columns)) return exact;
  return (
    <>
      {rounded}{' '}
      <span className="muted" title="The stored value">
        ({exact})
      </span>
    </>
  );
}
