/** The body of a chat request, less what this endpoint and model have been seen to refuse. */
import type { Endpoint } from '../../core/probes/endpoint';
import { PRESETS } from '../../core/probes/presets';
import type { SampleRequest, UsedSettings } from '../../core/probes/sample';

export interface ChatPlan {
  body: Record<string, unknown>;
  used: UsedSettings;
  /** The fields in the body that could be swapped or dropped. */
  optional: string[];
}

const CAP_FIELDS = ['max_tokens', 'max_completion_tokens'];
const SEED_FIELDS = ['seed', 'random_seed'];
const UNKNOWN_FIELD =
  /unsupported|not supported|n[o']t support|unknown|unrecogni[sz]ed|unexpected|extra[_ ]|not (permitted|allowed)|deprecated|instead/i;

const refusals = new Set<string>();

// A key with a value refuses that value alone, because some models take only one temperature.
function refusalKey(
  { baseUrl, model, extraBody }: Endpoint,
  field: string,
  value?: unknown,
): string {
  return JSON.stringify([baseUrl, model, extraBody, field, value]);
}

export function planChat(endpoint: Endpoint, request: SampleRequest): ChatPlan {
  const { capField = 'max_tokens', seedField = 'seed' } = PRESETS[endpoint.preset];
  const fields: Record<string, unknown> = {};
  const changes: string[] = [];

  function include<T>(value: T | undefined, usual: string, names: string[] = []): T | undefined {
    if (value === undefined) return undefined;
    const name = [usual, ...names].find(
      (field) =>
        !refusals.has(refusalKey(endpoint, field)) &&
        !refusals.has(refusalKey(endpoint, field, value)),
    );
    if (name !== usual) {
      changes.push(
        `The server refused ${usual}, so ${name ? `${name} was sent instead` : 'it was left out'}.`,
      );
    }
    if (!name) return undefined;
    fields[name] = value;
    return value;
  }

  const maxTokens = include(request.maxTokens, capField, CAP_FIELDS);
  const temperature = include(request.temperature, 'temperature');
  const seed = include(request.seed, seedField, SEED_FIELDS);
  if (include(true, 'stream')) include({ include_usage: true }, 'stream_options');

  const messages = [
    ...(request.system ? [{ role: 'system', content: request.system }] : []),
    { role: 'user', content: request.prompt },
  ];
  return {
    body: { ...endpoint.extraBody, model: endpoint.model, messages, ...fields },
    used: { maxTokens, temperature, seed, changes },
    optional: Object.keys(fields),
  };
}

/** Remembers the fields that the server objected to. False if it named none that can go. */
export function learnRefusal(endpoint: Endpoint, plan: ChatPlan, objection: string): boolean {
  const isUnknown = UNKNOWN_FIELD.test(objection);
  let named = plan.optional.filter((field) => new RegExp(`\\b${field}\\b`, 'i').test(objection));
  if (named.includes('stream_options')) named = named.filter((field) => field !== 'stream');
  // A cap that is merely too large must not be renamed: a server may ignore the other name.
  if (!isUnknown) named = named.filter((field) => !CAP_FIELDS.includes(field));
  for (const field of named) {
    const isAnyValue = isUnknown && field !== 'temperature';
    refusals.add(refusalKey(endpoint, field, isAnyValue ? undefined : plan.body[field]));
  }
  return named.length > 0;
}
