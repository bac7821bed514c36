import type { ReactNode } from 'react';
import { REQUEST_PARTS } from '../../core/probes/request';
import {
  CLASSIC,
  DEFAULT_SETTINGS,
  NUMBER_LIMITS,
  type ProbeSettings,
  type SettingsProblems,
} from '../../core/probes/settings';
import { Button } from '../kit/Button';
import { TextArea } from '../kit/Field';
import { NumberField } from '../kit/NumberField';
import { FoldedFields } from './FoldedFields';
import { MethodFields } from './MethodFields';

const SHOWN_ELSEWHERE = ['prompt', ...REQUEST_PARTS];

interface Props {
  settings: ProbeSettings;
  problems: SettingsProblems;
  defaultMethod: ProbeSettings['method'];
  /** Whether the fields start in view. */
  unfolded?: boolean;
  onChange: (changes: Partial<ProbeSettings>) => void;
}

export function SettingsFields({
  settings,
  problems,
  defaultMethod,
  unfolded,
  onChange,
}: Props): ReactNode {
  const { prompt, system, samples, temperature, maxTokens, seed } = settings;
  const number = (name: keyof typeof NUMBER_LIMITS) => ({
    ...NUMBER_LIMITS[name],
    value: settings[name],
    error: problems[name],
    onChange: (value: number) => onChange({ [name]: value }),
  });
  const gist = [
    `${samples} samples`,
    settings.method !== DEFAULT_SETTINGS.method && `by ${settings.method}`,
    maxTokens !== DEFAULT_SETTINGS.maxTokens && `cap ${maxTokens}`,
    `temperature ${temperature}`,
    seed !== undefined && `seed ${seed}`,
    system && 'system prompt',
  ];
  return (
    <FoldedFields
      summary="Settings"
      unfolded={unfolded}
      gist={gist.filter(Boolean).join(', ')}
      hasError={Object.keys(problems).some((name) => !SHOWN_ELSEWHERE.includes(name))}
    >
      <div className="stack">
        <div className="fields">
          <NumberField {...number('samples')} />
          <NumberField {...number('temperature')} />
          <NumberField {...number('maxTokens')} />
          <NumberField
            {...number('seed')}
            placeholder="None"
            onClear={() => onChange({ seed: undefined })}
          />
        </div>
        <MethodFields
          scoring={settings}
          error={problems.method ?? problems.scorer}
          onChange={onChange}
        />
        <TextArea
          label="System prompt"
          rows={2}
          placeholder="None"
          value={system}
          error={problems.system}
          onChange={(next) => onChange({ system: next })}
        />
        <div className="row">
          <span className="muted small">Presets</span>
          <Button
            compact
            onClick={() =>
              onChange({
                ...DEFAULT_SETTINGS,
                method: defaultMethod,
                seed: undefined,
                scorer: undefined,
                prompt,
                system,
              })
            }
          >
            Default
          </Button>
          <Button
            compact
            title="The settings with which the CI-1T service probes"
            onClick={() => onChange(CLASSIC)}
          >
            Classic
          </Button>
        </div>
      </div>
    </FoldedFields>
  );
}
