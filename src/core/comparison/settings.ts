/** How a side was asked, in words, and where two sides differ in that. */
import { digest } from '../probes/identity';
import { functionName } from '../probes/request';
import type { ProbeSettings } from '../probes/settings';
import type { SettingDifference, Side } from './types';

const NONE = 'None';
const TAG_LENGTH = 4;

export interface KnownSettings extends Partial<ProbeSettings> {
  model?: string;
  baseUrl?: string;
  extraBody?: Record<string, unknown>;
}

/** A definition is too long to show, so a tag tells two of one name apart. */
const tagged = (name: string, whole: unknown): string =>
  `${name} (#${digest([whole]).slice(-TAG_LENGTH)})`;

/** A text or an object may be a gateway's key or headers, so only its tag is shown. */
function fieldInWords([name, value]: [string, unknown]): string {
  const isPlain = typeof value === 'number' || typeof value === 'boolean';
  return isPlain ? `${name}: ${value}` : tagged(name, value);
}

/** A setting that is not known is left out. Given the samples, an optional one is known to be unset. */
export function settingsInWords(known: KnownSettings): Side['settings'] {
  const { model, baseUrl, extraBody, system, tools, toolChoice, responseFormat } = known;
  const unset = known.samples === undefined ? undefined : NONE;
  const names = tools?.map((tool) => functionName(tool)).join(', ');
  const format = typeof responseFormat?.type === 'string' ? responseFormat.type : 'Set';
  const words = {
    Model: model,
    // A path or a query may name an account, and a report is passed around.
    Server: baseUrl && URL.canParse(baseUrl) ? new URL(baseUrl).host : undefined,
    'System prompt': system === '' ? NONE : system,
    Temperature: known.temperature,
    'Token cap': known.maxTokens,
    Samples: known.samples,
    Seed: known.seed ?? unset,
    Tools: names ? tagged(names, tools) : unset,
    'Tool choice':
      typeof toolChoice === 'string' ? toolChoice : (functionName(toolChoice) ?? unset),
    'Response format': responseFormat ? tagged(format, responseFormat) : unset,
    'Extra body fields':
      extraBody && (Object.entries(extraBody).map(fieldInWords).join(', ') || NONE),
  };
  return Object.fromEntries(
    Object.entries(words).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    ),
  );
}

/** Lists the settings that are known of both sides, and differ. */
export function differencesOf(
  before: Side['settings'],
  after: Side['settings'],
): SettingDifference[] {
  return Object.entries(before).flatMap(([name, value]) =>
    (after[name] ?? value) === value ? [] : { name, before: value, after: after[name]! },
  );
}
