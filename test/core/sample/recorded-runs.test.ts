import { expect, test } from 'vitest';
import { seriesIdOf } from '../../../src/core/probes/identity';
import { quantisationRuns, SAMPLE_SUITE, swapRuns } from '../../../src/core/sample/recorded-runs';

test('each quantisation gave every sample of every prompt', () => {
  const columns = quantisationRuns();
  expect(columns).toHaveLength(2);
  for (const runs of columns) {
    expect(runs.map(({ settings }) => settings)).toMatchObject(SAMPLE_SUITE.prompts);
    for (const { samples, settings } of runs) expect(samples).toHaveLength(settings.samples);
  }
});

test('only the answers give the swap away, and its times say that they are made up', () => {
  const runs = swapRuns(1000, 10);
  expect(new Set(runs.map(seriesIdOf)).size).toBe(1);
  expect(runs.slice(-2).map(({ time }) => time)).toEqual([990, 1000]);
  expect(runs[0].endpoint.name).toContain('synthetic times');
});
