import { useId, type ComponentProps, type ReactNode } from 'react';
import { TextBox, type TextBoxProps } from './TextBox';

export interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
  /** Whether the label stands beside the control rather than above it. */
  inline?: boolean;
}

interface ControlProps {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': boolean;
}

export function Field({
  label,
  hint,
  error,
  inline,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const noteId = (error ?? hint) ? `${id}-note` : undefined;
  return (
    <div className={inline ? 'field inline' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': noteId, 'aria-invalid': Boolean(error) })}
      {noteId && (
        <p id={noteId} className={error ? 'field-error' : 'muted small'} role={error && 'alert'}>
          {error ?? hint}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = FieldProps &
  Omit<ComponentProps<'input'>, 'onChange'> & { onChange: (value: string) => void; mono?: boolean };

export function TextField({
  label,
  hint,
  error,
  inline,
  mono,
  onChange,
  ...rest
}: TextFieldProps): ReactNode {
  return (
    <Field {...{ label, hint, error, inline }}>
      {(control) => (
        <input
          className={mono ? 'input mono' : 'input'}
          autoComplete="off"
          onChange={(event) => onChange(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  error,
  mono,
  ...rest
}: FieldProps & TextBoxProps & { mono?: boolean }): ReactNode {
  return (
    <Field {...{ label, hint, error }}>
      {(control) => <TextBox className={mono ? 'input mono' : 'input'} {...control} {...rest} />}
    </Field>
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

export interface Choice<Value extends string> {
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
}

export function SelectField<Value extends string>({
  value,
  options,
  onChange,
  ...field
}: FieldProps & Choice<Value>): ReactNode {
  return (
    <Field {...field}>
      {(control) => (
        <select
          className="input"
          value={value}
          onChange={(event) => onChange(event.target.value as Value)}
          {...control}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Choice<Value> & { label: string }): ReactNode {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, onChange, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  );
}
