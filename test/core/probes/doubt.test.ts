import { expect, test } from 'vitest';
import { driftOf } from '../../../src/core/agreement/drift';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { samplesOf } from '../../../src/core/formats/scoring/recorded-samples';
import { measureRun, usableAnswers } from '../../../src/core/probes/run';
import { measureSuite } from '../../../src/core/probes/suite-episode';

const runOf = (status, normalized) => ({
  samples: ['a', 'b', 'c'].map((text) => ({ status, text, latencyMs: 1 })),
  settings: { prompt: '' },
  pairs: { method: 'judge', normalized },
});

test('a run with most pairs unscored is a fault, and so is a suite with most prompts failed', () => {
  expect(measureRun(runOf('usable', [0, null, null]))).toEqual({ fault: 'unscored' });
  const runs = [runOf('usable', [0, 0, 0]), runOf('failed', []), runOf('failed', [])];
  expect(measureSuite(runs).measurement).toEqual({ fault: 'failed' });
});

test('varied answers have not left a baseline of the same varied answers', () => {
  const answers = ['red apples', 'green pears', 'blue plums'];
  expect(driftOf(scorePairs('jaccard', [...answers, ...answers], ''), 3, 3).departed).toBe(0);
});

test('recorded reasoning is not an answer', () => {
  const samples = samplesOf({ responses: ['<think>Paris</think>Lyon', '<think>Hmm'] });
  expect(usableAnswers(samples)).toEqual(['Lyon']);
});
