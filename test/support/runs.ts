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
export function runOf({
  time,
  prompt = 'Capital?',
  answers = ['Paris', 'Paris'],
  expected,
  ...served
}) {
  const sample = { status: 'usable', reasoning: '', cutOff: false, latencyMs: 90, ...served };
  return {
    id: newId(),
    time,
    endpoint: ENDPOINT,
    settings: { ...DEFAULT_SETTINGS, prompt, expected, samples: answers.length },
    samples: answers.map((text) => ({
      ...sample,
      ...(text === '' && { status: 'empty' }),
      text,
      used: { changes: [] },
    })),
    pairs: scorePairs('answer', answers.filter(Boolean), prompt),
  };
}

/** Three right answers to "Why is the sky blue?", which only their meaning can compare. */
export const BLUE_SKY = [
  'Sunlight is scattered by the molecules of the air, and short wavelengths scatter far more than long ones. Blue light therefore reaches our eyes from every direction.',
  'It comes down to Rayleigh scattering. Tiny gas particles in the atmosphere spread the bluer part of daylight across the whole dome above us.',
  'White light from the sun holds every colour. On its way down, the bluish rays bounce around most, so that is the hue we see overhead.',
];
