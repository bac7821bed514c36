import { useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { Button } from '../kit/Button';
import { Field } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { useTask } from '../data/use-task';
import type { CheckedDraft } from './draft';
import { askForLocalNetwork } from './local-network';
import { ModelList } from './ModelList';

interface Props {
  value: string;
  error: string | undefined;
  target: CheckedDraft['target'];
  onChange: (model: string) => void;
  /** Runs when the user asks for the list of models while another field is wrong. */
  onBlocked: () => void;
}

export function ModelField({ value, error, target, onChange, onBlocked }: Props): ReactNode {
  const task = useTask();
  const [models, setModels] = useState<string[]>();

  const list = async (): Promise<void> => {
    if (!target) return onBlocked();
    const endpoint = { ...target.endpoint, id: '' };
    const listed = await task.run(async (api, handle) => {
      await askForLocalNetwork(endpoint.baseUrl, handle.signal);
      return api.endpoints.models({ ...target, endpoint, pageOrigin: location.origin }, handle);
    });
    setModels(listed?.value);
    if (listed?.value.length === 1 && value === '') onChange(listed.value[0]!);
  };

  return (
    <div className="stack tight">
      <Field
        label="Model"
        error={error}
        hint={models && `Connected. The server lists ${plural(models.length, 'model')}.`}
      >
        {(control) => (
          <div className="field-with-button">
            <input
              className="input"
              autoComplete="off"
              spellCheck={false}
              value={value}
              onChange={(event) => onChange(event.target.value)}
              {...control}
            />
            <Button onClick={() => void list()}>List models</Button>
          </div>
        )}
      </Field>
      <TaskProgress task={{ ...task, progress: { label: 'Asking' } }} onCancel={task.cancel} />
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      <ModelList {...{ models, value, onChange }} />
    </div>
  );
}
