/** Which dataset and series a probe belongs to, and what they are called. */
import { expectedInWords } from './expected';
import { freeName, plural, shorten, sliceWhole } from '../text';
import { originOf, type Endpoint } from './endpoint';
import { isInstruction, promptIndex, textOf, toolsInWords } from './request';
import type { Probe } from './run';
import { DEFAULT_SETTINGS, type ProbeSettings } from './settings';

const PROMPT_IN_NAME = 60;
const EXPECTED_IN_NAME = 20;
const OPENING_IN_NAME = 30;
const TAG_LENGTH = 4;
/** A name may go back this far from where two prompts part, to start with a whole clause. */
const LEAD_IN = 24;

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
export function seriesIdOf({ endpoint, settings, twin }: Probe): string {
  return digest([
    datasetIdOf(endpoint),
    endpoint.extraBody,
    { ...settings, fields: undefined, twin },
  ]);
}

export function endpointLabel(
  { model, name }: Pick<Endpoint, 'model' | 'name'>,
  variant?: string,
): string {
  return `${model} on ${name}${variant ? ` · ${variant}` : ''}`;
}

type Named = Pick<Endpoint, 'model' | 'name' | 'baseUrl'>;

/** Returns a name that gives the endpoint a label of its own: with its host if that tells, else numbered. */
export function distinctName(endpoint: Named, others: readonly Named[]): string {
  const hostOf = ({ baseUrl }: Named): string => originOf(baseUrl).replace(/^\w+:\/\//, '');
  const ofModel = others.filter(({ model }) => model === endpoint.model);
  const namesake = ofModel.find(({ name }) => name === endpoint.name);
  if (!namesake) return endpoint.name;
  const host = hostOf(endpoint);
  const tells = host !== hostOf(namesake) && !endpoint.name.includes(host);
  return freeName(
    tells ? `${endpoint.name} (${host})` : endpoint.name,
    ofModel.map(({ name }) => name),
  );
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

type Shared = Omit<ProbeSettings, 'prompt' | 'expected' | 'messages'>;

function samplingThatDiffers(own: Shared, usual: Shared): string[] {
  const { samples, temperature, maxTokens, seed, method } = own;
  return [
    samples !== usual.samples && `${samples} samples`,
    temperature !== usual.temperature && `temperature ${temperature}`,
    maxTokens !== usual.maxTokens && `cap ${maxTokens}`,
    seed !== usual.seed && `seed ${seed}`,
    method !== usual.method && method,
  ].flatMap((words) => words || []);
}

/** Lists in words the settings that are not the usual ones, but for the system prompt. */
export function settingsThatDiffer(own: Shared, usual: Shared): string[] {
  const ifOwn = <Name extends keyof Shared>(name: Name): Shared[Name] | undefined =>
    digest([own[name]]) === digest([usual[name]]) ? undefined : own[name];
  const scorer = ifOwn('scorer');
  return [
    ...samplingThatDiffers(own, usual),
    ...toolsInWords({
      tools: ifOwn('tools'),
      toolChoice: ifOwn('toolChoice'),
      responseFormat: ifOwn('responseFormat'),
    }),
    ...(scorer ? [`compared by ${scorer.model}`] : []),
  ];
}

/** The prompt's title and any unusual settings. */
export function seriesName(settings: ProbeSettings): string {
  const { system, rewordings } = settings;
  const unusual = [
    ...samplingThatDiffers(settings, DEFAULT_SETTINGS),
    system !== '' && 'system prompt',
    ...toolsInWords(settings),
    rewordings && plural(rewordings.length, 'rewording'),
    settings.expected && `expects ${shorten(expectedInWords(settings.expected), EXPECTED_IN_NAME)}`,
  ].filter(Boolean);
  return [promptTitle(settings, PROMPT_IN_NAME), unusual.join(', ')].filter(Boolean).join(' · ');
}

/** Names the series of a probe. That of a suite's variant also says which, unless its settings do. */
export function probeName({ settings, variant }: Pick<Probe, 'settings' | 'variant'>): string {
  const name = seriesName(settings);
  const isSaid = !variant || name.split(' · ').at(-1)!.split(', ').includes(variant);
  return isSaid ? name : `${name} · ${variant}`;
}

/** Finds the clause, or else the word, in which `prompt` first differs from `other`. It is 0 if they are equal. */
export function partingOf(prompt: string, other: string): number {
  if (prompt === other) return 0;
  let at = 0;
  while (at < prompt.length - 1 && prompt[at] === other[at]) at++;
  const leadIn = sliceWhole(prompt, Math.max(0, at - LEAD_IN), at);
  const [dropped = ''] = /^.*(?:\n|[:.?!]\s)/s.exec(leadIn) ?? /^.*\s/s.exec(leadIn) ?? [];
  return prompt.lastIndexOf(leadIn, at - leadIn.length) + dropped.length;
}

/** Names the series of a probe by its prompt from the character at `from`. */
export function nameFrom({ settings, variant }: Probe, from: number): string {
  const prompt = `…${settings.prompt.slice(from).trimStart()}`;
  return probeName({ settings: { ...settings, prompt }, variant });
}
