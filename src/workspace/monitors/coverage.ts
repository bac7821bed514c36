/** Which rules will judge a monitor's runs, and where their notices will go. */
import { DEFAULT_CHECK } from '../../core/check/threshold-check';
import { ANSWERS_CHANGED, FIELD_NAMES, FULL_SCALE, TIME } from '../../core/episodes/fields';
import { leastCi, restsOnWording } from '../../core/episodes/shares';
import { datasetIdOf, probeName } from '../../core/probes/identity';
import { columnOf, usesOf } from '../../core/rules/language/names';
import { compileRule, covers, hasExpired, isSnoozed } from '../../core/rules/rule';
import { freeName } from '../../core/text';
import type { Store } from '../../io/storage/store';
import { CANARY_COLUMNS } from '../canary';
import { savedRules } from '../rules';
import { ownSeriesOf, probesOf, seriesIdsOf, type Job } from './jobs';

export interface Coverage {
  rules: { name: string; isSnoozed: boolean }[];
  /** The rules that would apply if there were an expected answer or a baseline to judge by. */
  needingTarget: string[];
  /** Whether any of `rules` reads `answers_changed`. */
  hearsOfChanges: boolean;
  /** What the latest run of its main series, if it has had one, bodes for those rules. */
  outlook?: 'unassessed' | 'unsteady';
  /** The channels that `rules` send to, and those they name that are missing or known to be gone. */
  channels: string[];
  brokenChannels: string[];
}

const isGhostField = (name: string): boolean => name.startsWith('ghost');
const GHOST_FIELDS = FIELD_NAMES.filter(isGhostField);
const TARGET_COLUMNS = [...GHOST_FIELDS, 'correct', 'drift'];
const RUN_COLUMNS = [
  TIME,
  ...FIELD_NAMES.filter((name) => !isGhostField(name)),
  ANSWERS_CHANGED,
  ...['latency_ms', 'tokens', 'failed', 'unassessed', 'conflict'],
];

/** Returns the columns that the job's episodes will have. */
function columnsOf(store: Store, job: Job, seriesIds: readonly string[]): string[] {
  if ('canary' in job) return CANARY_COLUMNS;
  const expects = probesOf(job)[0]!.some(({ settings }) => settings.expected);
  const hasBaseline = seriesIds.some((id) => store.get('baselines', id));
  return [
    ...RUN_COLUMNS,
    ...('suite' in job ? ['faulty_prompts'] : []),
    ...(expects ? [...GHOST_FIELDS, 'correct'] : []),
    ...(hasBaseline ? [...GHOST_FIELDS, 'drift'] : []),
  ];
}

/** Returns the names that the job's series have, or will be given, in the order of `seriesIds`. */
function namesOf(store: Store, job: Job, seriesIds: readonly string[]): string[] {
  const wanted = [
    ...ownSeriesOf(job),
    ...probesOf(job)
      .flat()
      .map((probe) => ({ endpoint: probe.endpoint, name: probeName(probe) })),
  ];
  const taken = new Map<string, string[]>();
  for (const { datasetId, name } of store.all('series'))
    (taken.get(datasetId) ?? taken.set(datasetId, []).get(datasetId)!).push(name);
  return wanted.map(
    ({ endpoint, name }, index) =>
      store.get('series', seriesIds[index]!)?.name ??
      freeName(name, taken.get(datasetIdOf(endpoint)) ?? []),
  );
}

function outlookOf(store: Store, seriesId: string): Coverage['outlook'] {
  const { ci, ...shares } = store.get('series', seriesId)?.latest ?? {};
  if (ci === undefined) return undefined;
  if (restsOnWording(shares)) return 'unassessed';
  return leastCi({ ci, ...shares }) > DEFAULT_CHECK.ci_threshold * FULL_SCALE
    ? 'unsteady'
    : undefined;
}

export function coverageOf(store: Store, job: Job, now: number): Coverage {
  const seriesIds = seriesIdsOf(job);
  const names = namesOf(store, job, seriesIds);
  const columns = columnsOf(store, job, seriesIds);
  const covering = savedRules(store)
    .filter(({ rule }) => rule.enabled !== false)
    .map(({ rule }) => compileRule(rule))
    .filter((rule) => !hasExpired(rule, now) && names.some((name) => covers(rule, name)));
  // A condition with "or" can hold on one of its names alone.
  const reading = (wanted: string[]): typeof covering =>
    covering.filter(({ when }) => usesOf(when).names.some((name) => columnOf(name, wanted)));
  const applying = reading(columns);
  const needingTarget = 'canary' in job ? [] : reading(TARGET_COLUMNS);

  const channels = store.all('channels');
  const working = new Set(channels.flatMap(({ name, gone }) => (gone ? [] : name)));
  const named = new Set(
    applying.flatMap(({ source }) => source.channels ?? channels.map(({ name }) => name)),
  );
  return {
    rules: applying.map((rule) => ({ name: rule.source.name, isSnoozed: isSnoozed(rule, now) })),
    needingTarget: needingTarget.flatMap((rule) =>
      applying.includes(rule) ? [] : rule.source.name,
    ),
    hearsOfChanges: reading([ANSWERS_CHANGED]).length > 0,
    outlook: seriesIds
      .slice(0, job.connections.length)
      .map((id) => outlookOf(store, id))
      .find(Boolean),
    channels: [...named].filter((name) => working.has(name)),
    brokenChannels: [...named].filter((name) => !working.has(name)),
  };
}
