/** Which dataset and series a probe belongs to, and what they are called. */
import { expectedInWords } from './expected';
import { shorten } from '../text';
import type { Endpoint } from './endpoint';
import { isInstruction, promptIndex, textOf, toolsInWords } from './request';
import type { Probe } from './run';
import { DEFAULT_SETTINGS, type ProbeSettings } from './settings';

const PROMPT_IN_NAME = 60;
const EXPECTED_IN_NAME = 20;
const OPENING_IN_NAME = 30;
const TAG_LENGTH = 4;

/** 64-bit FNV-1a of the parts as JSON, whatever the order of their keys. */
export function digest(parts: unknown[]): string {
  const text = JSON.stringify(parts, (_, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  // The hash is held in two halves, since a BigInt is too slow for every prompt of a large import.
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (let index = 0; index < text.length; index++) {
    const mixed = (low ^ text.charCodeAt(index)) >>> 0;
    // The prime is 2 ** 40 + 0x1b3.
    const product = mixed * 0x1b3;
    high = (Math.imul(high, 0x1b3) + (mixed << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return high.toString(16).padStart(8, '0') + low.toString(16).padStart(8, '0');
}

export function datasetIdOf({ id, baseUrl, model }: Endpoint): string {
  return digest([id, baseUrl, model]);
}

/** An absent setting leaves the id alone, so that an optional one can be added later. */
export function seriesIdOf({ endpoint, settings }: Probe): string {
  return digest([datasetIdOf(endpoint), endpoint.extraBody, { ...settings, fields: undefined }]);
}

export function endpointLabel({ model, name }: Pick<Endpoint, 'model' | 'name'>): string {
  return `${model} on ${name}`;
}

/**
 * The prompt's start. Many conversations end in the same words, such as "Yes, please", so one is
 * also named by how it opens, and by a tag for those that differ only in between.
 */
export function promptTitle(
  { prompt, messages }: Pick<ProbeSettings, 'prompt' | 'messages'>,
  limit: number,
): string {
  const start = shorten(prompt, limit);
  if (!messages) return start;
  const last = promptIndex(messages);
  const opening = messages.slice(0, last).find((each) => !isInstruction(each) && textOf(each));
  const context = opening ? `after “${shorten(textOf(opening), OPENING_IN_NAME)}”` : 'conversation';
  return `${start} (${context} #${digest(messages).slice(-TAG_LENGTH)})`.trim();
}

/** The prompt's title and any unusual settings. */
export function seriesName(settings: ProbeSettings): string {
  const { system, samples, temperature, maxTokens, seed, method } = settings;
  const unusual = [
    samples !== DEFAULT_SETTINGS.samples && `${samples} samples`,
    temperature !== DEFAULT_SETTINGS.temperature && `temperature ${temperature}`,
    maxTokens !== DEFAULT_SETTINGS.maxTokens && `cap ${maxTokens}`,
    seed !== undefined && `seed ${seed}`,
    method !== DEFAULT_SETTINGS.method && method,
    system !== '' && 'system prompt',
    ...toolsInWords(settings),
    settings.expected && `expects ${shorten(expectedInWords(settings.expected), EXPECTED_IN_NAME)}`,
  ].filter(Boolean);
  return [promptTitle(settings, PROMPT_IN_NAME), unusual.join(', ')].filter(Boolean).join(' · ');
}
