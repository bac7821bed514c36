import { useState, type ReactNode } from 'react';
import type { Role } from '../../../core/formats/pointing/roles';
import type { ShownField } from '../../../core/formats/pointing/survey';
import { shorten } from '../../../core/text';
import { SelectField, TextField } from '../../kit/Field';

export const ROLE_LABELS: Record<Role, string> = {
  promptField: 'Prompt',
  answerField: 'Answer',
  valueField: 'Value',
  modelField: 'Model',
  timeField: 'Time',
  errorField: 'Error or status',
  expectedField: 'Expected answer',
};

// No field has this path, since a key that starts with a space is written in brackets.
const OTHER = ' other';
const VALUE_IN_OPTION = 40;

interface Props {
  role: Role;
  path: string | undefined;
  fields: ShownField[];
  onChange: (path: string | undefined) => void;
}

/** Chooses the field for one role. A field that the first records lack can be typed. */
export function RoleField({ role, path, fields, onChange }: Props): ReactNode {
  const [wasAsked, setWasAsked] = useState(false);
  const label = ROLE_LABELS[role];
  const isListed = fields.some((field) => field.path === path);
  const isTyped = wasAsked || (path !== undefined && !isListed);
  const options = [
    { value: '', label: 'None' },
    ...fields.map((field) => ({
      value: field.path,
      label: `${field.path} · ${shorten(field.value, VALUE_IN_OPTION) || 'empty'}`,
    })),
    { value: OTHER, label: 'Another path…' },
  ];
  const choose = (next: string): void => {
    setWasAsked(next === OTHER);
    if (next !== OTHER) onChange(next || undefined);
  };
  const type = (next: string): void => {
    setWasAsked(true);
    onChange(next || undefined);
  };
  return (
    <div className="stack tight">
      <SelectField
        label={label}
        value={isTyped ? OTHER : (path ?? '')}
        options={options}
        onChange={choose}
      />
      {isTyped && (
        <TextField
          mono
          label={`Path of the ${label.toLowerCase()}`}
          placeholder="meta.items[0].text"
          value={path ?? ''}
          onChange={type}
        />
      )}
    </div>
  );
}
