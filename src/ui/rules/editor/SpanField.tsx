import type { ReactNode } from 'react';
import type { WrittenSpan } from '../../../core/rules/rule';
import { Field } from '../../kit/Field';
import { FIELD_LABELS } from '../field-wording';
import type { Editing } from './editing';

interface Props extends Editing {
  field: 'for' | 'keepFiringFor' | 'cooldown';
  placeholder?: string;
}

/** Text that is no valid span goes into the draft too, so that `checkRule` can report it. */
function spanOf(text: string): WrittenSpan | undefined {
  if (text.trim() === '') return undefined;
  return /^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

export function SpanField({ field, placeholder, rule, problems, onChange }: Props): ReactNode {
  const span = rule[field];
  const error = problems.find((problem) => problem.field === field)?.message;
  return (
    <Field label={FIELD_LABELS[field]} error={error}>
      {(control) => (
        <div className="with-unit rule-span">
          <input
            className="input"
            autoComplete="off"
            title="A number of episodes, or a time such as 90s, 5m, 2h or 1d"
            placeholder={placeholder ?? 'Such as 3 or 10m'}
            value={span ?? ''}
            onChange={(event) => onChange({ [field]: spanOf(event.target.value) })}
            {...control}
          />
          {typeof span === 'number' && (
            <span aria-hidden>{span === 1 ? 'episode' : 'episodes'}</span>
          )}
        </div>
      )}
    </Field>
  );
}
