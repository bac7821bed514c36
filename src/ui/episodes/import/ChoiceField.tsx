import type { ReactNode } from 'react';
import { METHODS, OFFLINE_METHOD_IDS } from '../../../core/agreement/methods';
import { DEFAULT_EMA_WEIGHT } from '../../../core/episodes/from-scores';
import { inSentence, WORDS } from '../../../core/episodes/words';
import type { Role } from '../../../core/formats/pointing/roles';
import type { ImportChoices } from '../../../core/formats/types';
import { Checkbox, SelectField, TextField } from '../../kit/Field';
import { NumberField } from '../../kit/NumberField';

/** The choices that point at fields have a panel of their own. */
export type ChoiceName = Exclude<keyof ImportChoices, Role>;

type Control = { label: string } & (
  | { kind: 'select'; options: Record<string, string> }
  | { kind: 'text'; placeholder: string }
  | {
      kind: 'number';
      placeholder: string;
      min: number;
      max?: number;
      whole?: boolean;
      unit?: string;
    }
  | { kind: 'tick' }
);

const CONTROLS: Record<ChoiceName, Control> = {
  as: {
    kind: 'select',
    label: 'Bare numbers are',
    options: {
      predictions: 'Prediction scores',
      disagreement: 'Probe scores (disagreement)',
      values: 'Plain values',
    },
  },
  scale: {
    kind: 'select',
    label: `Scale of ${inSentence(WORDS.ci)} and ${inSentence(WORDS.ema)}`,
    options: {
      q16: 'Whole steps, 0 to 65535',
      fraction: 'Fractions, 0 to 1',
      percent: 'Percentages, 0 to 100',
    },
  },
  method: {
    kind: 'select',
    label: 'Compare answers by',
    options: Object.fromEntries(OFFLINE_METHOD_IDS.map((id) => [id, METHODS[id].label])),
  },
  split: {
    kind: 'select',
    label: 'Split answers',
    options: { '': 'Not at all', day: 'By day', run: 'By run' },
  },
  runLength: {
    kind: 'number',
    label: 'Scores per episode',
    placeholder: '3',
    min: 2,
    max: 8,
    whole: true,
  },
  emaWeight: {
    kind: 'number',
    label: `${WORDS.ema} weight`,
    placeholder: String(DEFAULT_EMA_WEIGHT),
    min: 0.01,
    max: 1,
  },
  decimalMark: {
    kind: 'select',
    label: 'Decimal mark',
    options: { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' },
  },
  dateOrder: { kind: 'select', label: 'Dates', options: { dmy: 'Day first', mdy: 'Month first' } },
  zone: { kind: 'text', label: 'Time zone', placeholder: 'UTC, +02:00, Europe/Paris' },
  start: { kind: 'text', label: 'Without times, start at', placeholder: '2026-03-01 10:00' },
  stepSeconds: { kind: 'number', label: 'and step by', placeholder: '60', min: 0.001, unit: 's' },
  jsonPath: { kind: 'text', label: 'Path into JSON', placeholder: 'data.total' },
  skipBadRows: { kind: 'tick', label: 'Skip bad rows' },
};

export const CHOICE_NAMES = Object.keys(CONTROLS) as ChoiceName[];

interface Props {
  name: ChoiceName;
  choices: ImportChoices;
  onChange: (choices: ImportChoices) => void;
}

export function ChoiceField({ name, choices, onChange }: Props): ReactNode {
  const control = CONTROLS[name];
  const { label } = control;
  const value = choices[name];
  const set = (next?: string | number | boolean): void =>
    onChange({ ...choices, [name]: next || undefined });
  switch (control.kind) {
    case 'select': {
      const options = Object.entries({ '': 'Automatic', ...control.options }).map(
        ([key, text]) => ({ value: key, label: text }),
      );
      return (
        <SelectField label={label} value={String(value ?? '')} options={options} onChange={set} />
      );
    }
    case 'text':
      return (
        <TextField
          label={label}
          placeholder={control.placeholder}
          value={String(value ?? '')}
          onChange={set}
        />
      );
    case 'number': {
      const { placeholder, min, max, whole, unit } = control;
      return (
        <NumberField
          {...{ label, placeholder, min, max, whole, unit }}
          value={value as number | undefined}
          onChange={set}
          onClear={set}
        />
      );
    }
    case 'tick':
      return <Checkbox label={label} checked={value === true} onChange={set} />;
  }
}
