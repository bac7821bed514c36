import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useTask } from '../../data/use-task';
import { connect } from '../../endpoints/connections';
import { askForLocalNetwork } from '../../endpoints/local-network';
import { ModelList } from '../../endpoints/ModelList';
import type { KnownEndpoint } from '../../endpoints/secrets';
import { plural } from '../../../core/text';
import { TextField } from '../../kit/Field';

interface Props {
  server: KnownEndpoint;
  value: string;
  onChange: (model: string) => void;
}

/** Offers the models that a known server lists. A model that it does not list can still be typed. */
export function ListedModels({ server, value, onChange }: Props): ReactNode {
  const task = useTask();
  const [models, setModels] = useState<string[]>();
  const list = useEffectEvent(() =>
    task.run(async (api, handle) => {
      const connection = connect([server], server.endpoint.id);
      if (!connection.ok) throw new Error(connection.error);
      await askForLocalNetwork(server.endpoint.baseUrl, handle.signal);
      return api.endpoints.models(connection.value, handle);
    }),
  );
  useEffect(() => void list().then((listed) => setModels(listed?.value)), []);

  let hint = models ? `The server lists ${plural(models.length, 'model')}.` : 'Listing its models…';
  if (task.error) hint = `Its models could not be listed, so type the name. ${task.error}`;
  return (
    <div className="stack tight">
      <TextField label="Model" required spellCheck={false} {...{ value, hint, onChange }} />
      <ModelList {...{ models, value, onChange }} />
    </div>
  );
}
