/** What one run of a monitor asks, costs and stores. */
import { endpointMethod } from '../../core/agreement/methods';
import { CANARY_NAME, CANARY_PROMPTS, canarySeriesId } from '../../core/canary';
import { secretsFor, type Endpoint, type Secrets } from '../../core/probes/endpoint';
import { seriesIdOf, seriesName } from '../../core/probes/identity';
import { worstOf, type Probe } from '../../core/probes/run';
import { requestsPerRun } from '../../core/probes/schedule';
import type { ProbeSettings } from '../../core/probes/settings';
import { settingsOfPrompt, suiteSeriesId } from '../../core/probes/suite';
import type { Connection, RequestMeter } from '../../io/models/connection';
import type { MonitorRecord } from '../../io/storage/records/monitors';
import type { RunRecord } from '../../io/storage/records/runs';
import type { SuiteRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import { runCanary } from '../canary';
import { addRun, takeRun, type Connections } from '../probes';
import { runSuite } from '../suites';
import type { Workspace } from '../workspace';

/** What the page holds in memory, by endpoint. */
export interface PageKeys {
  secrets: Record<string, Secrets | undefined>;
  pageOrigin?: string;
}

type Asked = { suite: SuiteRecord } | { settings: ProbeSettings } | { canary: true };

export type Job = Asked & {
  connections: Connections[];
  /** The most requests that a run sends, the scorer's included, unless some have to be repeated. */
  cost: number;
  /** The endpoints whose keys this tab lacks. */
  locked: string[];
};

type Deleted = 'suite' | 'endpoint' | 'scorer';

export const DELETED: Record<Deleted, string> = {
  suite: 'Its suite has been deleted, so it cannot run again.',
  endpoint: 'Its endpoint has been deleted. Edit the monitor to choose another.',
  scorer: 'The endpoint that compares its answers has been deleted.',
};

type Result = Omit<NonNullable<MonitorRecord['last']>, 'time'>;

export function nameOf(store: Store, { subject }: Pick<MonitorRecord, 'subject'>): string {
  if ('canary' in subject) return CANARY_NAME;
  if ('settings' in subject) return seriesName(subject.settings);
  return `Suite: ${store.get('suites', subject.suiteId)?.name ?? subject.name}`;
}

export function planJob(
  store: Pick<Store, 'get'>,
  { subject, endpointIds }: Pick<MonitorRecord, 'subject' | 'endpointIds'>,
  { secrets: held, pageOrigin }: PageKeys,
): Job | { deleted: Deleted } {
  const suite = 'suiteId' in subject ? store.get('suites', subject.suiteId) : undefined;
  const asks = 'suiteId' in subject ? suite && { suite } : subject;
  if (!asks) return { deleted: 'suite' };
  const settings = 'settings' in asks ? asks.settings : suite?.settings;

  const locked = new Set<string>();
  const connect = (id: string, model?: string): Connection | undefined => {
    const record = store.get('endpoints', id);
    if (!record) return undefined;
    const { name, preset, baseUrl, extraBody, usesSecrets } = record;
    const endpoint: Endpoint = {
      id,
      name,
      preset,
      baseUrl,
      extraBody,
      model: model ?? record.model,
    };
    const known = store.get('secrets', id) ?? held[id];
    const secrets = usesSecrets ? secretsFor(baseUrl, known) : undefined;
    if (usesSecrets && !secrets) locked.add(id);
    return { endpoint, secrets, pageOrigin };
  };
  const models = endpointIds.flatMap((id) => connect(id) ?? []);
  if (models.length < endpointIds.length) return { deleted: 'endpoint' };
  const scoring = settings && endpointMethod(settings.method) && settings.scorer;
  const scorer = scoring && connect(scoring.endpointId, scoring.model);
  if (scoring && !scorer) return { deleted: 'scorer' };
  const perPrompt = settings ? requestsPerRun(settings) : CANARY_PROMPTS.length;
  return {
    ...asks,
    connections: models.map((model) => ({ ...model, scorer })),
    cost: perPrompt * (suite?.prompts.length ?? 1) * models.length,
    locked: [...locked],
  };
}

/** Returns the probes that a job runs: a list for each of its endpoints. */
export function probesOf(job: Job): Probe[][] {
  if ('canary' in job) return [];
  const asked =
    'settings' in job
      ? [job.settings]
      : job.suite.prompts.map((prompt) => settingsOfPrompt(job.suite.settings, prompt));
  return job.connections.map(({ endpoint }) => asked.map((settings) => ({ endpoint, settings })));
}

export function seriesIdsOf(job: Job): string[] {
  if ('canary' in job) return job.connections.map(({ endpoint }) => canarySeriesId(endpoint));
  const ofSuite =
    'suite' in job ? job.connections.map(({ endpoint }) => suiteSeriesId(job.suite, endpoint)) : [];
  return [...ofSuite, ...probesOf(job).flat().map(seriesIdOf)];
}

function resultOf(runs: readonly RunRecord[]): Result {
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
    const { id, models } = await runSuite(workspace, job.suite, connections, task);
    const runIds = models.flatMap((model) => model.runIds);
    return { id, ...resultOf(await store.history.getMany('runs', runIds)) };
  }
  const run = await takeRun(workspace, connections[0]!, job.settings, task);
  const { record } = await store.transact((draft) => addRun(workspace, draft, run));
  const error = record.ci === undefined ? run.samples.find((each) => each.error)?.error : undefined;
  return { id: run.id, error, ...resultOf([record]) };
}
