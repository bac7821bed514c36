import { scorePairs } from '../../src/core/agreement/pairs';
import { DEFAULT_SETTINGS } from '../../src/core/probes/settings';
import { newId } from '../../src/io/storage/ids';

const ENDPOINT = {
  id: 'e',
  name: 'Local',
  preset: 'custom',
  baseUrl: 'http://127.0.0.1/v1',
  model: 'm',
  extraBody: {},
};

/** A finished run, ready for `api.probes.save`, that no server was asked for. */
export function runOf({ time, prompt = 'Capital?', answers = ['Paris', 'Paris'], ...served }) {
  const sample = { status: 'usable', reasoning: '', cutOff: false, latencyMs: 90, ...served };
  return {
    id: newId(),
    time,
    endpoint: ENDPOINT,
    settings: { ...DEFAULT_SETTINGS, prompt, samples: answers.length },
    samples: answers.map((text) => ({ ...sample, text, used: { changes: [] } })),
    pairs: scorePairs('answer', answers, prompt),
  };
}
