import type { ReactNode } from 'react';
import type { RequestDraft } from '../../../core/probes/input/pasted-request';
import { functionName, type ChatRequest } from '../../../core/probes/request';
import type { PartName, Parts } from '../../../core/probes/input/request-parts';
import type { SettingsProblems } from '../../../core/probes/settings';
import { SelectField, type Option } from '../../kit/Field';
import { JsonField } from './JsonField';

export interface RequestProps<Settings = Parts> extends RequestDraft<Settings> {
  problems: SettingsProblems;
  /** The settings of the suite, which hold where one of its prompts sets none. */
  shared?: Parts;
  onChange: (changes: RequestDraft<Partial<Settings>>) => void;
}

function choiceOptions(tools: Parts['tools'], current: string, none: string): Option<string>[] {
  const named = (tools ?? []).map(functionName).map((name) => ({
    value: JSON.stringify({ type: 'function', function: { name } }),
    label: `Must call ${name}`,
  }));
  const options = [
    { value: '', label: none },
    { value: '"auto"', label: 'May call a tool (auto)' },
    { value: '"required"', label: 'Must call a tool (required)' },
    { value: '"none"', label: 'Must not call a tool (none)' },
    ...named,
  ];
  const isListed = options.some(({ value }) => value === current);
  return isListed ? options : [...options, { value: current, label: current }];
}

export function RulesField({
  settings,
  unread,
  onChange,
}: Omit<RequestProps, 'problems'>): ReactNode {
  return (
    <JsonField
      name="fields"
      label="Field rules"
      placeholder='{"id": "ignore", "score": 0.1}'
      hint="For JSON and calls: “ignore”, “compare” or a tolerance. They start no new series."
      value={settings.fields}
      unread={unread}
      onChange={(fields, left) => onChange({ settings: { fields }, unread: left })}
    />
  );
}

export function ToolFields(props: RequestProps): ReactNode {
  const { settings, unread, problems, shared, onChange } = props;
  const json = <Name extends PartName>(name: Name) => ({
    name,
    unread,
    value: settings[name],
    onChange: (value: Parts[Name], left: RequestDraft['unread']) =>
      onChange({ settings: { [name]: value }, unread: left }),
  });
  const choice = JSON.stringify(settings.toolChoice) ?? '';
  const tools = settings.tools ?? shared?.tools;
  const choose = (next: string): void => {
    const toolChoice = next ? (JSON.parse(next) as ChatRequest['toolChoice']) : undefined;
    onChange({ settings: { toolChoice }, unread });
  };
  return (
    <div className="stack">
      <JsonField
        {...json('tools')}
        label="Tools"
        placeholder={
          shared?.tools
            ? 'Those of the suite'
            : '[{"type": "function", "function": {"name": "…", "parameters": {…}}}]'
        }
        hint="Tools are never executed. The calls that the model asks for are its answer."
      />
      {unread?.toolChoice ? (
        <JsonField {...json('toolChoice')} label="Tool choice" />
      ) : (
        (tools ?? choice) && (
          <SelectField
            label="Tool choice"
            value={choice}
            options={choiceOptions(
              tools,
              choice,
              shared?.toolChoice ? 'That of the suite' : 'Not sent',
            )}
            error={problems.toolChoice}
            onChange={choose}
          />
        )
      )}
      <JsonField
        {...json('responseFormat')}
        label="Response format"
        placeholder={shared?.responseFormat ? 'That of the suite' : '{"type": "json_object"}'}
        hint="Sent as response_format. It may hold a JSON schema."
      />
      <RulesField {...props} />
    </div>
  );
}
