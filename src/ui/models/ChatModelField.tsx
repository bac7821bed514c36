import type { ReactNode } from 'react';
import { chatModelsIn } from '../../core/browser-models';
import { useWorkspace } from '../data/workspace';
import { SelectField } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { ModelOffer } from './ModelOffer';

interface Props {
  value: string;
  /** Whether the user tried to save without a model. */
  isMissed: boolean;
  onChange: (model: string) => void;
}

/** Chooses among the chat models of this browser, or adds one. */
export function ChatModelField({ value, isMissed, onChange }: Props): ReactNode {
  const names = chatModelsIn(useWorkspace((state) => state.models)).map(({ name }) => name);
  const options = names.map((name) => ({ value: name, label: name }));
  if (!names.includes(value))
    options.unshift({ value, label: value ? `${value} (not in this browser)` : 'Choose a model' });
  return (
    <div className="stack tight">
      {(names.length > 0 || value) && (
        <SelectField label="Model" {...{ value, options, onChange }} />
      )}
      {isMissed && <Notice tone="critical">Choose a model, or add one below.</Notice>}
      <ModelOffer id="chat" onAdded={(_, name) => onChange(name)} />
    </div>
  );
}
