import { useId, type ReactNode } from 'react';
import type { Editing } from './editing';

export function NameField({ rule, problems, onChange }: Editing): ReactNode {
  const id = useId();
  return (
    <div className="rule-name">
      <label htmlFor={id} className="rule-label">
        Name
      </label>
      <input
        id={id}
        className="input"
        aria-invalid={problems.some(({ field }) => field === 'name')}
        placeholder="Name this rule"
        autoComplete="off"
        value={rule.name}
        onChange={(event) => onChange({ name: event.target.value })}
      />
    </div>
  );
}
