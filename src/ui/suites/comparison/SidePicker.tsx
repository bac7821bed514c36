import type { ReactNode } from 'react';
import type { SideOption } from '../../../workspace/comparisons';
import { Field } from '../../kit/Field';
import { formatTime } from '../../kit/time';

const GROUPS = { suite: 'Suite runs', series: 'Recorded answers', run: 'Latest single runs' };

interface Props {
  label: string;
  options: SideOption[];
  /** Whether `options` are still those for an earlier choice. */
  pending: boolean;
  value: string | undefined;
  onChange: (id: string) => void;
}

function optionOf({ id, kind, model, subject, time }: SideOption): ReactNode {
  const parts = [kind !== 'recorded' && model, subject, time && formatTime(time)];
  return (
    <option key={id} value={id}>
      {parts.filter(Boolean).join(' · ')}
    </option>
  );
}

/** An import that holds several runs gets a second list, to narrow it to one of them. */
export function SidePicker({ label, options, pending, value, onChange }: Props): ReactNode {
  const chosen = options.find(({ id }) => id === value);
  const whole = chosen?.within ?? chosen?.id ?? '';
  const runs = options.filter(({ within }) => within === whole);
  return (
    <div className="stack tight">
      <Field
        label={label}
        error={value && !chosen && !pending ? 'It has been deleted. Choose another.' : undefined}
      >
        {(control) => (
          <select
            className="input truncate"
            value={whole}
            onChange={(event) => onChange(event.target.value)}
            {...control}
          >
            {!chosen && <option value="">Choose…</option>}
            {Object.entries(GROUPS).map(([group, heading]) => {
              const members = options.filter(({ kind }) => kind === group);
              return (
                members.length > 0 && (
                  <optgroup key={group} label={heading}>
                    {members.map(optionOf)}
                  </optgroup>
                )
              );
            })}
          </select>
        )}
      </Field>
      {runs.length > 1 && (
        <select
          className="input truncate"
          aria-label={`Run ${label.toLowerCase()}`}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        >
          <option value={whole}>All runs together</option>
          {runs.map(optionOf)}
        </select>
      )}
    </div>
  );
}
