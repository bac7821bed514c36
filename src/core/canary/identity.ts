/** What a canary asks, how often, and which series it feeds. */
import type { Endpoint } from '../probes/endpoint';
import { datasetIdOf, digest } from '../probes/identity';
import type { Pace } from '../probes/schedule';

/** The prompts are short, to cost little, and open, so that many first tokens are likely. */
export const CANARY_PROMPTS = [
  'x',
  'Hello',
  'Name a colour.',
  'Pick a number from 1 to 100.',
  'Write one word.',
  'Name an animal.',
  'Continue: Once upon a',
  'Bonjour',
];

export const CANARY_NAME = 'Canary';

/** A day takes 768 requests, and the rest of the cap is for retries. */
export const CANARY_PACE: Pace = { everyMs: 15 * 60_000, dailyCap: 1000 };

/** The metric of how far a round's log probabilities lie from the usual ones. */
export const LOGPROB_DISTANCE = 'logprob_distance';

const PREFIX = 'canary-';

export function canarySeriesId(endpoint: Endpoint): string {
  return PREFIX + digest([datasetIdOf(endpoint), endpoint.extraBody, CANARY_PROMPTS]);
}

export function isCanarySeries({ id }: { id: string }): boolean {
  return id.startsWith(PREFIX);
}
