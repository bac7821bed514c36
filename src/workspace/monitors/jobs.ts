/** What one run of a monitor asks, costs and stores. */
import { endpointMethod } from '../../core/agreement/methods';
import { CANARY_NAME, CANARY_PROMPTS, canarySeriesId } from '../../core/canary';
import {
  planColumns,
  probesOfColumn,
  requestsOfColumns,
  seriesOfColumn,
  type ColumnPlan,
} from '../../core/probes/columns';
import { secretsFor, type Endpoint, type Secrets } from '../../core/probes/endpoint';
import { endpointLabel, seriesIdOf, seriesName } from '../../core/probes/identity';
import { worstOf, type Probe } from '../../core/probes/run';
import { requestsPerRun } from '../../core/probes/schedule';
import type { ProbeSettings } from '../../core/probes/settings';
import { settingsOfColumn, type SuiteColumn } from '../../core/probes/suite';
import { IS_RECORDING, isSampleEndpoint } from '../../core/sample/endpoints';
import type { Connection, RequestMeter } from '../../io/models/connection';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import type { RunRecord } from '../../io/storage/records/runs';
import type { SuiteRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import { runCanary } from '../canary';
import { addRun, readEndpoints, takeRun } from '../probes';
import { runSuite, type ConnectedColumn } from '../suites';
import type { Workspace } from '../workspace';

/** What the page holds in memory, by endpoint. */
export interface PageKeys {
  secrets: Record<string, Secrets | undefined>;
  pageOrigin?: string;
}

type Asked = { suite: SuiteRecord } | { settings: ProbeSettings } | { canary: true };

export type Job = Asked & {
  connections: ConnectedColumn[];
  /** The most requests that a run sends, the scorer's included, unless some have to be repeated. */
  cost: number;
  /** The endpoints whose keys this tab lacks. */
  locked: string[];
};

type Deleted = 'suite' | 'endpoint' | 'column' | 'columns' | 'scorer' | 'recording';

export const DELETED: Record<Deleted, string> = {
  suite: 'Its suite has been deleted, so it cannot run again.',
  endpoint: 'Its endpoint has been deleted. Edit the monitor to choose another.',
  column:
    'The endpoint of one of its columns has been deleted. Change or remove that column of the suite.',
  columns: 'Its suite has no columns left. Add one to the suite.',
  scorer: 'The endpoint that compares its answers has been deleted.',
  recording: `${IS_RECORDING} Edit the monitor to ask one of your own.`,
};

type Result = Omit<NonNullable<MonitorRecord['last']>, 'time'>;

export function nameOf(store: Store, { subject }: Pick<MonitorRecord, 'subject'>): string {
  if ('canary' in subject) return CANARY_NAME;
  if ('settings' in subject) return seriesName(subject.settings);
  return `Suite: ${store.get('suites', subject.suiteId)?.name ?? subject.name}`;
}

/** The records that a job is planned from: the store, or the store as an edit would leave it. */
export type Lookup = Pick<Store, 'get' | 'all'>;

export function planJob(
  store: Lookup,
  { subject, endpointIds }: Pick<MonitorRecord, 'subject' | 'endpointIds'>,
  { secrets: held, pageOrigin }: PageKeys,
): Job | { deleted: Deleted } {
  if (endpointIds.some(isSampleEndpoint)) return { deleted: 'recording' };
  const suite = 'suiteId' in subject ? store.get('suites', subject.suiteId) : undefined;
  const asks = 'suiteId' in subject ? suite && { suite } : subject;
  if (!asks) return { deleted: 'suite' };
  const columns = 'suiteId' in subject && subject.followsColumns ? suite?.columns : undefined;
  if (columns?.length === 0) return { deleted: 'columns' };

  const endpoints = readEndpoints(store);
  const locked = new Set<string>();
  const connect = (id: string, model?: string): Connection | undefined => {
    const { endpoint, usesSecrets } = endpoints.find((each) => each.endpoint.id === id) ?? {};
    if (!endpoint) return undefined;
    const known = store.get('secrets', id) ?? held[id];
    const secrets = usesSecrets ? secretsFor(endpoint.baseUrl, known) : undefined;
    if (usesSecrets && !secrets) locked.add(id);
    return { endpoint: { ...endpoint, model: model ?? endpoint.model }, secrets, pageOrigin };
  };
  const connections: ConnectedColumn[] = [];
  for (const [index, id] of (
    columns?.map(({ endpointId }) => endpointId) ?? endpointIds
  ).entries()) {
    const column = columns?.[index];
    const model = connect(id);
    if (!model) return { deleted: column ? 'column' : 'endpoint' };
    const settings =
      'settings' in asks ? asks.settings : suite && settingsOfColumn(suite.settings, column);
    const scoring = settings && endpointMethod(settings.method) && settings.scorer;
    const scorer = scoring && connect(scoring.endpointId, scoring.model);
    if (scoring && !scorer) return { deleted: 'scorer' };
    connections.push({ ...model, scorer, column });
  }
  const cost = costOf(
    asks,
    connections.map(({ column }) => column),
  );
  return { ...asks, connections, cost, locked: [...locked] };
}

function costOf(asks: Asked, columns: (SuiteColumn | undefined)[]): number {
  if ('canary' in asks) return CANARY_PROMPTS.length * columns.length;
  if ('settings' in asks) return requestsPerRun(asks.settings) * columns.length;
  const { model, scorer } = requestsOfColumns(asks.suite, columns);
  return model + scorer;
}

function plansOf({ suite, connections }: Job & { suite: SuiteRecord }): ColumnPlan[] {
  return planColumns(suite, connections);
}

/** Returns the label of each of the job's endpoints or columns. */
export function labelsOf(job: Job): string[] {
  if ('suite' in job) return plansOf(job).map(({ label }) => label);
  return job.connections.map(({ endpoint }) => endpointLabel(endpoint));
}

export function endpointIdsOf(job: Job): string[] {
  return job.connections.map(({ endpoint }) => endpoint.id);
}

/** Returns the probes that a job runs: a list for each of its endpoints or columns. */
export function probesOf(job: Job): Probe[][] {
  if ('canary' in job) return [];
  if ('suite' in job) return plansOf(job).map((plan) => probesOfColumn(job.suite, plan));
  return job.connections.map(({ endpoint }) => [{ endpoint, settings: job.settings }]);
}

/** Returns the series that a canary or a suite has besides those of its probes, one for each column. */
export function ownSeriesOf(job: Job): { id: string; name: string; endpoint: Endpoint }[] {
  if ('suite' in job)
    return plansOf(job).map((plan) => ({
      ...seriesOfColumn(job.suite, plan),
      endpoint: plan.endpoint,
    }));
  if ('settings' in job) return [];
  return job.connections.map(({ endpoint }) => ({
    id: canarySeriesId(endpoint),
    name: CANARY_NAME,
    endpoint,
  }));
}

export function seriesIdsOf(job: Job): string[] {
  return [...ownSeriesOf(job).map(({ id }) => id), ...probesOf(job).flat().map(seriesIdOf)];
}

export function resultOf(runs: readonly RunRecord[]): Result {
  return {
    ...worstOf(runs),
    ghostStreak: Math.max(...runs.map(({ ghostStreak = 0 }) => ghostStreak)),
  };
}

/** A model that is down is a result too: its runs are stored as faults. */
export async function runJob(
  workspace: Workspace,
  job: Job,
  meter: RequestMeter,
  signal: AbortSignal,
): Promise<Result> {
  const { store } = workspace;
  const task = { signal, report: () => {} };
  const connections = job.connections.map(({ scorer, ...model }) => ({
    ...model,
    meter,
    scorer: scorer && { ...scorer, meter },
  }));
  if ('canary' in job) {
    const { seriesId, error } = await runCanary(workspace, connections[0]!, signal);
    return { id: seriesId, error };
  }
  if ('suite' in job) {
    const { id, models } = await runSuite(workspace, job.suite, connections, task, {
      isMonitored: true,
    });
    const runIds = models.flatMap((model) => model.runIds);
    const stops = models.flatMap(({ label, error }) => (error ? `${label}: ${error}` : []));
    return {
      id,
      error: stops.join(' ') || undefined,
      ...resultOf(await store.history.getMany('runs', runIds)),
    };
  }
  const run = await takeRun(workspace, connections[0]!, job.settings, task);
  const { record } = await store.transact((draft) => addRun(workspace, draft, run));
  const error = record.ci === undefined ? run.samples.find((each) => each.error)?.error : undefined;
  return { id: run.id, error, ...resultOf([record]) };
}
