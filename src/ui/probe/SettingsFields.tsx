import type { ReactNode } from 'react';
import { METHOD_IDS, METHODS } from '../../core/agreement/methods';
import {
  CLASSIC,
  DEFAULT_SETTINGS,
  NUMBER_LIMITS,
  type ProbeSettings,
  type SettingsProblems,
} from '../../core/probes/settings';
import { Button } from '../kit/Button';
import { SelectField, TextArea } from '../kit/Field';
import { NumberField } from '../kit/NumberField';
import { FoldedFields } from './FoldedFields';
import { changeSettings } from './form-store';

const METHOD_OPTIONS = METHOD_IDS.map((value) => ({
  value,
  label: `${METHODS[value].label} (${value})`,
}));

interface Props {
  settings: ProbeSettings;
  problems: SettingsProblems;
}

export function SettingsFields({ settings, problems }: Props): ReactNode {
  const { prompt, system, samples, temperature, seed, method } = settings;
  const number = (name: keyof typeof NUMBER_LIMITS) => ({
    ...NUMBER_LIMITS[name],
    value: settings[name],
    error: problems[name],
    onChange: (value: number) => changeSettings({ [name]: value }),
  });
  const gist = [
    `${samples} samples`,
    `temperature ${temperature}`,
    seed !== undefined && `seed ${seed}`,
    system && 'system prompt',
  ];
  return (
    <FoldedFields
      summary={
        <>
          Settings{' '}
          <span className="settings-gist small truncate">{gist.filter(Boolean).join(', ')}</span>
        </>
      }
      hasError={Object.keys(problems).some((name) => name !== 'prompt')}
    >
      <div className="stack">
        <div className="fields">
          <NumberField {...number('samples')} />
          <NumberField {...number('temperature')} />
          <NumberField {...number('maxTokens')} />
          <NumberField
            {...number('seed')}
            placeholder="None"
            onClear={() => changeSettings({ seed: undefined })}
          />
        </div>
        <SelectField
          label="Method"
          value={method}
          options={METHOD_OPTIONS}
          hint={problems.method ? undefined : METHODS[method]?.summary}
          error={problems.method}
          onChange={(next) => changeSettings({ method: next })}
        />
        <TextArea
          label="System prompt"
          rows={2}
          placeholder="None"
          value={system}
          error={problems.system}
          onChange={(next) => changeSettings({ system: next })}
        />
        <div className="row">
          <span className="muted small">Presets</span>
          <Button
            compact
            onClick={() => changeSettings({ ...DEFAULT_SETTINGS, seed: undefined, prompt, system })}
          >
            Default
          </Button>
          <Button compact title="The probe of CI-1T" onClick={() => changeSettings(CLASSIC)}>
            Classic
          </Button>
        </div>
      </div>
    </FoldedFields>
  );
}
