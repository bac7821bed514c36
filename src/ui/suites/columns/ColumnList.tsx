import { ArrowLeftToLine, Copy, Ellipsis, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { columnLabels } from '../../../core/probes/columns';
import type { SuiteColumn } from '../../../core/probes/suite';
import type { SuiteSummary } from '../../../workspace/suites';
import { useTask } from '../../data/use-task';
import { EndpointDialog } from '../../endpoints/EndpointDialog';
import type { KnownEndpoint } from '../../endpoints/secrets';
import { Button, IconButton } from '../../kit/Button';
import { Menu } from '../../kit/Menu';
import { Notice } from '../../kit/Notice';
import { EditNotice } from '../../monitors/EditNotice';
import { ActionDialog } from '../../shell/ActionDialog';
import { ColumnDialog } from './ColumnDialog';

const newColumnId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

interface Props {
  suite: SuiteSummary;
  endpoints: KnownEndpoint[];
  disabled: boolean;
}

/** The variants that the next run will ask. */
export function ColumnList({ suite, endpoints, disabled }: Props): ReactNode {
  const { id, columns } = suite;
  const [editing, setEditing] = useState<{ title: string; draftId: string; start: SuiteColumn }>();
  const [removing, setRemoving] = useState<{ column: SuiteColumn; label: string }>();
  const [isAddingServer, setAddingServer] = useState(false);
  const task = useTask();
  const labels = columnLabels(
    suite,
    columns,
    endpoints.map(({ endpoint }) => endpoint),
  );
  const save = (next: SuiteColumn[]): void =>
    void task.run((api) => api.suites.setColumns(id, next));
  const without = (column: SuiteColumn): SuiteColumn[] =>
    columns.filter((other) => other.id !== column.id);
  const add = (): void => {
    const ids = endpoints.map(({ endpoint }) => endpoint.id);
    const unused = ids.find((each) => columns.every(({ endpointId }) => endpointId !== each));
    const endpointId = unused ?? ids.at(-1);
    if (!endpointId) return setAddingServer(true);
    setEditing({ title: 'Add a model', draftId: 'new', start: { id: newColumnId(), endpointId } });
  };

  return (
    <>
      <fieldset className="row suite-columns" aria-label="Columns" disabled={disabled}>
        {columns.map((column, index) => {
          const label = labels[index]!;
          const copy = { ...column, id: newColumnId(), name: undefined, importedLabel: undefined };
          const actions = [
            {
              label: 'Edit…',
              icon: Pencil,
              onSelect: () =>
                setEditing({ title: `Edit ${label}`, draftId: `edit ${column.id}`, start: column }),
            },
            index > 0 && {
              label: 'Put first',
              icon: ArrowLeftToLine,
              onSelect: () => save([column, ...without(column)]),
            },
            { label: 'Remove…', icon: Trash2, onSelect: () => setRemoving({ column, label }) },
          ];
          return (
            <div key={column.id} className="suite-column">
              <span>{label}</span>
              <IconButton
                compact
                icon={Copy}
                label={`Copy ${label}`}
                onClick={() =>
                  setEditing({ title: `Copy ${label}`, draftId: `copy ${column.id}`, start: copy })
                }
              />
              <Menu items={actions.filter((action) => action !== false)}>
                <IconButton compact icon={Ellipsis} label={`More for ${label}`} />
              </Menu>
            </div>
          );
        })}
        <Button icon={Plus} variant={columns.length > 0 ? 'quiet' : 'primary'} onClick={add}>
          Add a model
        </Button>
      </fieldset>
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      {editing && (
        <ColumnDialog {...{ suite, endpoints, ...editing }} onClose={() => setEditing(undefined)} />
      )}
      {isAddingServer && (
        <EndpointDialog
          onSaved={(endpointId) => save([...columns, { id: newColumnId(), endpointId }])}
          onClose={() => setAddingServer(false)}
        />
      )}
      {removing && (
        <ActionDialog
          danger
          title={`Remove ${removing.label}?`}
          action="Remove"
          work={(api) => api.suites.setColumns(id, without(removing.column))}
          onClose={() => setRemoving(undefined)}
        >
          <p>Later runs leave this column out. Its answers stay in the earlier ones.</p>
          <EditNotice
            edit={{ collection: 'suites', id, changes: { columns: without(removing.column) } }}
          />
        </ActionDialog>
      )}
    </>
  );
}
