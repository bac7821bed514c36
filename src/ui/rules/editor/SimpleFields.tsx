import { useState, type ReactNode } from 'react';
import { isShareName } from '../../../core/episodes/shares';
import { METRIC_WORDS } from '../../../core/episodes/words';
import { BUILT_IN_NAMES, columnOf, fieldOf } from '../../../core/rules/language/names';
import { parse } from '../../../core/rules/language/parsing/parse';
import { fromSimpleForm, toSimpleForm, type SimpleForm } from '../../../core/rules/simple-form';
import { SelectField } from '../../kit/Field';
import { NumberField } from '../../kit/NumberField';
import { badTextOf, type Editing } from './editing';

const COMPARISONS = [
  { value: '>', label: 'above', direction: 'above', inclusive: false },
  { value: '>=', label: 'at or above', direction: 'above', inclusive: true },
  { value: '<', label: 'below', direction: 'below', inclusive: false },
  { value: '<=', label: 'at or below', direction: 'below', inclusive: true },
] as const;
const BOUNDS = [
  { value: 'value', label: 'a value' },
  { value: 'share', label: 'a share of a cap' },
] as const;
const FIRST_SHARE = 80;
const FIRST_FORM = { direction: 'above', inclusive: false, value: 45, percent: true } as const;

const isFlag = (name: string): boolean => fieldOf(name)?.kind === 'flag';
const isScore = (name: string): boolean => fieldOf(name)?.kind === 'score' || isShareName(name);

function withMetric(form: SimpleForm | undefined, metric: string): string {
  if (isFlag(metric)) return metric;
  if (form && isScore(metric) === isScore(form.metric) && fieldOf(metric)?.kind !== 'level') {
    return fromSimpleForm({ ...form, metric });
  }
  // The threshold is reset, because the old one means nothing on the new metric's scale.
  const value = isScore(metric) ? FIRST_FORM.value : fieldOf(metric) ? 2 : 100;
  const { direction, inclusive } = form ?? FIRST_FORM;
  return fromSimpleForm({ metric, direction, inclusive, value, percent: isScore(metric) });
}

function withBoundKind(form: SimpleForm, kind: 'value' | 'share'): SimpleForm {
  const percent = isScore(form.metric);
  if (kind === 'share') {
    const cap = form.percent ? 1 : form.value || 1;
    return { ...form, cap, value: form.percent ? form.value : FIRST_SHARE, percent: true };
  }
  const value = Number((((form.cap ?? 1) * form.value) / (percent ? 1 : 100)).toPrecision(12));
  return { ...form, cap: undefined, value, percent };
}

function BoundFields({ form, ...editing }: Editing & { form: SimpleForm }): ReactNode {
  const onChange = (next: SimpleForm): void =>
    editing.onChange({ when: fromSimpleForm(next) }, editing.badTexts);
  const comparison = COMPARISONS.find(
    ({ direction, inclusive }) => direction === form.direction && inclusive === form.inclusive,
  )!;
  return (
    <>
      <SelectField
        label="Is"
        value={comparison.value}
        options={COMPARISONS}
        onChange={(chosen) => {
          const { direction, inclusive } = COMPARISONS.find(({ value }) => value === chosen)!;
          onChange({ ...form, direction, inclusive });
        }}
      />
      <SelectField
        label="Bound"
        value={form.cap === undefined ? 'value' : 'share'}
        options={BOUNDS}
        onChange={(kind) => editing.onChange({ when: fromSimpleForm(withBoundKind(form, kind)) })}
      />
      <NumberField
        label={form.cap === undefined ? 'Value' : 'Share'}
        unit={form.percent ? '%' : undefined}
        takesPercent
        value={form.value}
        badText={badTextOf(editing, 'value')}
        onChange={(value) => onChange({ ...form, value })}
      />
      {form.cap !== undefined && (
        <NumberField
          label="Cap"
          nonZero
          takesPercent
          value={form.cap}
          badText={badTextOf(editing, 'cap')}
          onChange={(cap) => onChange({ ...form, cap })}
        />
      )}
    </>
  );
}

/** Shows the condition as a form. The form is derived from the text, so the two cannot disagree. */
export function SimpleFields(editing: Editing): ReactNode {
  const { rule, scope, onChange } = editing;
  // The form keeps the last text that could be read, so it does not flicker during typing.
  const [text, setText] = useState(rule.when);
  if (text !== rule.when && parse(rule.when).ok) setText(rule.when);

  const form = toSimpleForm(text);
  const written = form?.metric ?? (isFlag(text.trim()) ? text.trim() : undefined);
  if (written === undefined) {
    return (
      <p className="muted small">This condition says more than the form can. Edit it below.</p>
    );
  }
  const metric = fieldOf(written)?.short ?? columnOf(written, scope.metrics ?? []) ?? written;
  const metrics = [...new Set([...(scope.metrics ?? []), metric])].filter((name) => !fieldOf(name));
  return (
    <>
      <SelectField
        label="Metric"
        value={metric}
        options={[
          ...BUILT_IN_NAMES.map(({ short, label }) => ({ value: short, label })),
          ...metrics.map((name) => ({
            value: name,
            label: isShareName(name) ? `${METRIC_WORDS[name]} (${name})` : name,
          })),
        ]}
        onChange={(name) => onChange({ when: withMetric(form, name) })}
      />
      {form && <BoundFields form={form} {...editing} />}
    </>
  );
}
