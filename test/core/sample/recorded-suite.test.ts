import { expect, test } from 'vitest';
import { recordedRounds, SAMPLE_SUITE } from '../../../src/core/sample/recorded-suite';

test('each server answered every prompt, and said what served it', () => {
  const servers = recordedRounds().flat();
  expect(servers).toHaveLength(4);
  for (const runs of servers) {
    expect(runs.map(({ settings }) => settings)).toMatchObject(SAMPLE_SUITE.prompts);
    for (const { servedModel, fingerprint } of runs.flatMap(({ samples }) => samples)) {
      expect(servedModel).toMatch(/smollm2/);
      expect(fingerprint).toMatch(/\S/);
    }
  }
});
