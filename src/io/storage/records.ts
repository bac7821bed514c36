import type { z } from 'zod';
import { appendSchema } from './records/appends';
import { learntSchema } from './records/changes';
import { checkSchema } from './records/check';
import { endpointRecordSchema, secretsSchema } from './records/endpoints';
import { firingSchema, phaseSchema, watchSchema } from './records/firings';
import { markSchema } from './records/marks';
import { gapSchema, monitorSchema, permitSchema } from './records/monitors';
import { channelSchema, noticeRecordSchema } from './records/notices';
import { incidentsSchema } from './records/incidents';
import { recordedSchema } from './records/recorded';
import { ruleSchema, ruleVersionSchema } from './records/rules';
import { baselineSchema, retentionSchema, runRecordSchema } from './records/runs';
import { datasetSchema, seriesSchema } from './records/series';
import { suiteRunSchema, suiteSchema } from './records/suites';

/** Every kind of record that is stored, by the name of its collection. */
export const SCHEMAS = {
  datasets: datasetSchema,
  series: seriesSchema,
  appends: appendSchema,
  learnt: learntSchema,
  check: checkSchema,
  endpoints: endpointRecordSchema,
  secrets: secretsSchema,
  runs: runRecordSchema,
  baselines: baselineSchema,
  retention: retentionSchema,
  recorded: recordedSchema,
  suites: suiteSchema,
  suiteRuns: suiteRunSchema,
  rules: ruleSchema,
  ruleVersions: ruleVersionSchema,
  incidents: incidentsSchema,
  watches: watchSchema,
  firings: firingSchema,
  spells: phaseSchema,
  notices: noticeRecordSchema,
  channels: channelSchema,
  monitors: monitorSchema,
  permits: permitSchema,
  gaps: gapSchema,
  marks: markSchema,
} satisfies Record<string, z.ZodType<{ id: string }>>;

export type Collection = keyof typeof SCHEMAS;
export type Records = { [C in Collection]: z.infer<(typeof SCHEMAS)[C]> };

export const COLLECTIONS = Object.keys(SCHEMAS) as Collection[];

export function isCollection(name: string): name is Collection {
  return Object.hasOwn(SCHEMAS, name);
}

/** The record in a stored value, or undefined if there is no value or it cannot be read. */
export function parseRecord<C extends Collection>(
  collection: C,
  value: unknown,
): Records[C] | undefined {
  if (value === undefined) return undefined;
  return SCHEMAS[collection].safeParse(value).data as Records[C] | undefined;
}
