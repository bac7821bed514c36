import { useState, type ReactNode } from 'react';
import { sayNoun } from '../../../core/episodes/words';
import { spellSpan } from '../../../core/rules/language/typed-span';
import type { WrittenSpan } from '../../../core/rules/rule';
import { useNoun } from '../../data/episode-noun';
import { Field } from '../../kit/Field';
import { FIELD_LABELS } from '../field-wording';
import type { Editing } from './editing';

interface Props extends Editing {
  field: 'for' | 'keepFiringFor' | 'cooldown';
  placeholder?: string;
}

/** Text that is no valid span goes into the draft too, so that `checkRule` can report it. */
function spanOf(text: string): WrittenSpan | undefined {
  return text.trim() === '' ? undefined : (spellSpan(text) ?? text);
}

export function SpanField({ field, placeholder, rule, problems, onChange }: Props): ReactNode {
  const noun = useNoun();
  const span = rule[field];
  // The words that were typed stand until the field is left, or the span is changed from elsewhere.
  const [typed, setTyped] = useState<string>();
  const text = typed !== undefined && spanOf(typed) === span ? typed : String(span ?? '');
  const error = problems.find((problem) => problem.field === field)?.message;
  return (
    <Field label={FIELD_LABELS[field]} error={error && sayNoun(error, noun)}>
      {(control) => (
        <div className="with-unit rule-span">
          <input
            className="input"
            autoComplete="off"
            title={`A number of ${noun}s, or a time such as 90s, 10 min or 1h 30m`}
            placeholder={placeholder ?? 'Such as 3 or 10m'}
            value={text}
            onChange={({ target: { value } }) => {
              setTyped(value);
              onChange({ [field]: spanOf(value) });
            }}
            onBlur={() => setTyped(undefined)}
            {...control}
          />
          {typeof span === 'number' && text.trim() === String(span) && (
            <span aria-hidden>{span === 1 ? noun : `${noun}s`}</span>
          )}
        </div>
      )}
    </Field>
  );
}
