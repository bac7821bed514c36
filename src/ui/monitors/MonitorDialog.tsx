import './monitors.css';
import { useState, type ReactNode } from 'react';
import { CANARY_NAME } from '../../core/canary';
import { endpointLabel, seriesName } from '../../core/probes/identity';
import { nameParts } from '../../core/probes/name-parts';
import type { Unread } from '../../core/probes/input/pasted-request';
import type { Probe } from '../../core/probes/run';
import { runsPerDay } from '../../core/probes/schedule';
import { formatCount, plural } from '../../core/text';
import type { MonitorSummary, MonitorTarget } from '../../workspace/monitors';
import { Checkbox, SelectField } from '../kit/Field';
import { formatDuration } from '../kit/format';
import { Notice } from '../kit/Notice';
import { NumberField } from '../kit/NumberField';
import { ActionDialog } from '../shell/ActionDialog';
import { go, href } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useEndpoints } from '../endpoints/secrets';
import { FoldedFields } from '../probe/FoldedFields';
import { RulesField } from '../probe/request/ToolFields';
import { useCarryOver } from '../probe/use-carry-over';
import { CoverageNotice } from './CoverageNotice';
import { EditNotice } from './EditNotice';
import { splitInterval, UNIT_MS, INTERVAL_UNITS } from './intervals';

const DEFAULT_EVERY_MS = UNIT_MS.hour;
const DEFAULT_CAP = 500;

function DayCost({
  cost,
  everyMs,
  dailyCap,
}: {
  cost: number;
  everyMs: number;
  dailyCap: number;
}): ReactNode {
  const runs = runsPerDay(everyMs);
  const allowed = Math.floor(dailyCap / cost);
  return (
    <Notice tone={allowed < runs ? 'warn' : 'neutral'}>
      A full day is {plural(runs, 'run')} of {plural(cost, 'request')}:{' '}
      <strong>{plural(runs * cost, 'request')}</strong>.{' '}
      {allowed === 0 && 'The cap does not cover one run.'}
      {allowed > 0 &&
        allowed < runs &&
        `The cap covers ${formatCount(allowed)} of those runs, which is ${formatDuration(allowed * everyMs)} a day.`}
    </Notice>
  );
}

function Columns({ target }: { target: MonitorTarget }): ReactNode {
  const { data: labels = [], error } = useQuery(target, (api) => api.monitors.labels(target));
  if (error) return <Notice tone="warn">{error}</Notice>;
  return (
    <ul className="monitor-columns small" aria-label="Columns to ask">
      {labels.map((label) => (
        <li key={label}>{label}</li>
      ))}
    </ul>
  );
}

function titleOf(subject: MonitorTarget['subject']): string {
  if ('canary' in subject) return CANARY_NAME;
  return 'settings' in subject ? seriesName(subject.settings) : `Suite: ${subject.name}`;
}

interface Props {
  target: MonitorTarget;
  editing?: MonitorSummary;
  editedFrom?: Probe;
  /** The model of the run that is to be repeated, which may not be its endpoint's. */
  model?: string;
  /** Why the dialog has opened, where that needs saying. */
  children?: ReactNode;
  onClose: () => void;
}

export function MonitorDialog({
  target: { subject: given, endpointIds: first },
  editing,
  editedFrom,
  model,
  children,
  onClose,
}: Props): ReactNode {
  const { endpoints = [] } = useEndpoints();
  const [subject, setSubject] = useState(
    'suiteId' in given && !editing ? { ...given, followsColumns: true } : given,
  );
  const [unread, setUnread] = useState<Unread>();
  const [wanted, setWanted] = useState([...new Set(first)]);
  const [{ count, unit }, setEvery] = useState(() =>
    splitInterval(editing?.schedule.everyMs ?? DEFAULT_EVERY_MS),
  );
  const [typedCap, setTypedCap] = useState(editing?.schedule.dailyCap);

  const options = endpoints.map(({ endpoint }) => ({
    value: endpoint.id,
    label: endpointLabel(endpoint),
  }));
  const endpointIds = wanted.filter((id) => options.some(({ value }) => value === id));
  const target = { subject, endpointIds };
  const chosen = endpoints.find(({ endpoint }) => endpoint.id === endpointIds[0])?.endpoint;
  const { data: cost } = useQuery(target, (api) => api.monitors.cost(target));
  const baselines = useCarryOver(target, (api) =>
    api.monitors.baselinesLeft(target, editing?.id, editedFrom),
  );
  const pace = {
    everyMs: count * UNIT_MS[unit],
    dailyCap: typedCap ?? Math.max(DEFAULT_CAP, cost ?? 0),
  };

  const name = nameParts(editing?.name ?? titleOf(subject));
  return (
    <ActionDialog
      title={editing ? 'Edit the monitor' : 'New monitor'}
      action={editing ? 'Save' : 'Start monitoring'}
      work={async (api) => {
        await baselines.carry(api);
        await api.monitors.save(target, pace, editing?.id);
        go(href('probe', { tab: 'monitors' }));
      }}
      onClose={onClose}
    >
      {children}
      <div className="verbatim">
        <strong>{name.title}</strong>
        {name.settings && <p className="muted small">{name.settings}</p>}
      </div>
      {!('suiteId' in subject) ? (
        <SelectField
          label="Model to ask"
          value={endpointIds[0] ?? ''}
          options={endpointIds[0] ? options : [{ value: '', label: 'Choose one' }, ...options]}
          onChange={(id) => setWanted([id])}
        />
      ) : (
        <Checkbox
          label="Follow the suite’s columns"
          checked={subject.followsColumns ?? false}
          onChange={(followsColumns) => setSubject({ ...subject, followsColumns })}
        />
      )}
      {model && chosen && chosen.model !== model && (
        <Notice tone="warn">
          This run asked {model}, and the monitor would ask {chosen.model}. To watch a column’s own
          model, monitor its suite.
        </Notice>
      )}
      {'suiteId' in subject && subject.followsColumns && <Columns target={target} />}
      {'suiteId' in subject && !subject.followsColumns && (
        <fieldset className="row" aria-label="Models to ask">
          {options.map(({ value, label }) => (
            <Checkbox
              key={value}
              label={label}
              checked={wanted.includes(value)}
              onChange={(on) =>
                setWanted(on ? [...wanted, value] : wanted.filter((id) => id !== value))
              }
            />
          ))}
        </fieldset>
      )}
      {editing && endpointIds.length > 0 && (
        <EditNotice edit={{ collection: 'monitors', id: editing.id, changes: target }} />
      )}
      {baselines.notice}
      <div className="monitor-interval">
        <NumberField
          label="Run every"
          whole
          min={1}
          value={count}
          onChange={(next) => setEvery({ count: next, unit })}
        />
        <SelectField
          label="Unit"
          value={unit}
          options={INTERVAL_UNITS.map((value) => ({ value, label: `${value}s` }))}
          onChange={(next) => setEvery({ count, unit: next })}
        />
      </div>
      <NumberField
        label="Daily cap"
        hint="Requests a day, from midnight UTC. Retries count too."
        whole
        min={1}
        value={pace.dailyCap}
        onChange={setTypedCap}
      />
      {'settings' in subject && (
        <FoldedFields
          summary="Fields of JSON answers"
          gist={Object.keys(subject.settings.fields ?? {}).join(', ')}
          hasError={false}
        >
          <RulesField
            settings={subject.settings}
            unread={unread}
            onChange={(changes) => {
              setSubject({ settings: { ...subject.settings, ...changes.settings } });
              setUnread(changes.unread);
            }}
          />
        </FoldedFields>
      )}
      {cost !== undefined && <DayCost cost={cost} {...pace} />}
      <CoverageNotice target={target} />
      <p className="muted small">It runs only while Waver is open in a tab of this browser.</p>
    </ActionDialog>
  );
}
