import './endpoints.css';
import { Bird, Ellipsis, Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { runsInBrowser, whereItRuns } from '../../core/probes/endpoint';
import { endpointLabel } from '../../core/probes/identity';
import { Button, IconButton } from '../kit/Button';
import { deferred } from '../kit/deferred';
import { Field } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { useCanaryStart } from '../monitors/use-canary-start';
import type { KnownEndpoint } from './secrets';

// The menu's library is a tenth of the first load, and a newcomer has no endpoint to manage.
const Menu = deferred(async () => (await import('../kit/Menu')).Menu);
const ChatStart = deferred(async () => (await import('../models/ChatStart')).ChatStart);
const MissingChatModel = deferred(
  async () => (await import('../models/MissingChatModel')).MissingChatModel,
);

export type EndpointAction = 'add' | 'edit' | 'delete';

interface Props {
  endpoints: KnownEndpoint[];
  chosen: KnownEndpoint | undefined;
  onChoose: (id: string) => void;
  onAction: (action: EndpointAction) => void;
}

export function EndpointPicker({ endpoints, chosen, onChoose, onAction }: Props): ReactNode {
  const canary = useCanaryStart(endpoints);
  if (endpoints.length === 0) {
    return (
      <div className="first-endpoint stack tight">
        <ChatStart />
        <strong>Or ask your own model</strong>
        <Button icon={Plus} onClick={() => onAction('add')}>
          Add an endpoint
        </Button>
      </div>
    );
  }
  const items = [
    { label: 'Edit', icon: Pencil, onSelect: () => onAction('edit') },
    {
      label: 'Start a canary',
      icon: Bird,
      onSelect: () => chosen && canary.start(chosen.endpoint.id),
    },
    { label: 'Add another', icon: Plus, onSelect: () => onAction('add') },
    { label: 'Delete', icon: Trash2, onSelect: () => onAction('delete') },
  ].filter(({ icon }) => chosen ?? icon === Plus);
  return (
    <div className="stack tight">
      <Field
        label="Endpoint"
        hint={chosen && <span className="verbatim">{whereItRuns(chosen.endpoint)}</span>}
      >
        {(control) => (
          <div className="field-with-button">
            <select
              className="input"
              required
              value={chosen?.endpoint.id ?? ''}
              onChange={(event) => onChoose(event.target.value)}
              {...control}
            >
              {!chosen && <option value="">Choose an endpoint</option>}
              {endpoints.map(({ endpoint }) => (
                <option key={endpoint.id} value={endpoint.id}>
                  {endpointLabel(endpoint)}
                </option>
              ))}
            </select>
            <Menu items={items}>
              <IconButton variant="plain" icon={Ellipsis} label="Manage endpoints" />
            </Menu>
          </div>
        )}
      </Field>
      {canary.feedback}
      {chosen && runsInBrowser(chosen.endpoint) && (
        <MissingChatModel model={chosen.endpoint.model} />
      )}
      {chosen?.locked && (
        <Notice
          tone="warn"
          action={
            <Button compact onClick={() => onAction('edit')}>
              Enter key
            </Button>
          }
        >
          Its key is not remembered.
        </Notice>
      )}
    </div>
  );
}
