import { useState, type ReactNode } from 'react';
import { columnLabels } from '../../../core/probes/columns';
import { NUMBER_LIMITS } from '../../../core/probes/settings';
import type { SuiteColumn } from '../../../core/probes/suite';
import type { SuiteSummary } from '../../../workspace/suites';
import { useTask } from '../../data/use-task';
import { createUserStore } from '../../data/user-stores';
import { EndpointDialog } from '../../endpoints/EndpointDialog';
import type { KnownEndpoint } from '../../endpoints/secrets';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { SelectField, TextArea, TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { NumberField } from '../../kit/NumberField';
import { EditNotice } from '../../monitors/EditNotice';
import { useCarryOver } from '../../probe/use-carry-over';
import { ListedModels } from './ListedModels';

const NUMBERS = ['temperature', 'maxTokens', 'samples', 'seed'] as const;

// Escape closes the dialog, and opening it again brings back what was typed. Cancel discards that.
const useTyped = createUserStore<Record<string, SuiteColumn | undefined>>(() => ({}));

interface Props {
  title: string;
  /** Names what is being written, such as a copy of one column. A label would not do, as it can move. */
  draftId: string;
  suite: SuiteSummary;
  endpoints: KnownEndpoint[];
  /** The column to start from. Saving adds it, unless the suite has one with its id. */
  start: SuiteColumn;
  onClose: () => void;
}

function serverName({ endpoint }: KnownEndpoint, all: KnownEndpoint[]): string {
  const isShared = all.filter((other) => other.endpoint.name === endpoint.name).length > 1;
  return isShared ? `${endpoint.name} (${endpoint.model}, ${endpoint.baseUrl})` : endpoint.name;
}

export function ColumnDialog({
  title,
  draftId,
  suite,
  endpoints,
  start,
  onClose,
}: Props): ReactNode {
  const key = `${suite.id} ${draftId}`;
  const draft = useTyped((typed) => typed[key]) ?? start;
  const [isAddingServer, setAddingServer] = useState(false);
  const task = useTask();
  const server = endpoints.find(({ endpoint }) => endpoint.id === draft.endpointId);
  const change = (changes: Partial<SuiteColumn>): void =>
    useTyped.setState({ [key]: { ...draft, ...changes } });
  const finish = (): void => {
    useTyped.setState({ [key]: undefined });
    onClose();
  };
  const chooseServer = (endpointId: string): void =>
    change({ endpointId, model: undefined, importedLabel: undefined });
  const set = (changes: SuiteColumn['settings']): void =>
    change({ settings: { ...draft.settings, ...changes } });

  // A column keeps only what is its own, so that it follows later edits of the suite and the endpoint.
  const own = Object.entries(draft.settings ?? {}).filter(
    ([name, value]) => value !== undefined && value !== suite.settings[name as 'system'],
  );
  const model = draft.model?.trim();
  const column: SuiteColumn = {
    ...draft,
    name: draft.name?.trim() || undefined,
    model: model && model !== server?.endpoint.model ? model : undefined,
    settings: own.length > 0 ? Object.fromEntries(own) : undefined,
  };
  const place = suite.columns.findIndex(({ id }) => id === column.id);
  const columns = place < 0 ? [...suite.columns, column] : suite.columns.with(place, column);
  const unnamed = columnLabels(
    suite,
    columns.with(place, { ...column, name: undefined }),
    endpoints.map(({ endpoint }) => endpoint),
  ).at(place);
  const baselines = useCarryOver(place < 0 ? undefined : columns, (api, edited) =>
    api.suites.baselinesLeftByColumns(suite.id, edited),
  );

  const save = async (): Promise<void> => {
    const saved = await task.run(async (api) => {
      if (!server) throw new Error('Choose a server.');
      await baselines.carry(api);
      await api.suites.setColumns(suite.id, columns);
    });
    if (saved) finish();
  };
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={() => void (task.running || save())}
      footer={
        <>
          <Button onClick={finish}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={task.running}>
            {place < 0 ? 'Add the column' : 'Save'}
          </Button>
        </>
      }
    >
      <SelectField
        label="Server"
        value={server ? draft.endpointId : ''}
        options={[
          ...(server ? [] : [{ value: '', label: 'Choose…' }]),
          ...endpoints.map((each) => ({
            value: each.endpoint.id,
            label: serverName(each, endpoints),
          })),
        ]}
        hint={
          <button type="button" className="link-button" onClick={() => setAddingServer(true)}>
            Add another server…
          </button>
        }
        onChange={chooseServer}
      />
      {server && (
        <ListedModels
          key={server.endpoint.id}
          server={server}
          value={draft.model ?? server.endpoint.model}
          onChange={(next) => change({ model: next })}
        />
      )}
      <TextField
        label="Column name (optional)"
        placeholder={unnamed}
        value={draft.name ?? ''}
        onChange={(name) => change({ name })}
      />
      <TextArea
        label="System prompt"
        rows={3}
        placeholder="None"
        value={draft.settings?.system ?? suite.settings.system}
        onChange={(system) => set({ system })}
      />
      <div className="stack tight">
        <div className="fields">
          {NUMBERS.map((name) => (
            <NumberField
              key={name}
              {...NUMBER_LIMITS[name]}
              value={draft.settings?.[name]}
              placeholder={String(suite.settings[name] ?? 'None')}
              onChange={(value) => set({ [name]: value })}
              onClear={() => set({ [name]: undefined })}
            />
          ))}
        </div>
        <p className="muted small">A number that you leave empty is the suite’s.</p>
      </div>
      <EditNotice edit={{ collection: 'suites', id: suite.id, changes: { columns } }} />
      {baselines.notice}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      {isAddingServer && (
        <EndpointDialog onSaved={chooseServer} onClose={() => setAddingServer(false)} />
      )}
    </Dialog>
  );
}
