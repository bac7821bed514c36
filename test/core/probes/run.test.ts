import { expect, test } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { seriesIdOf, seriesName } from '../../../src/core/probes/identity';
import { measureRun, runMetrics, toByomJson, usableAnswers } from '../../../src/core/probes/run';
import { DEFAULT_SETTINGS, settingsProblems } from '../../../src/core/probes/settings';
import { verdictOf } from '../../../src/core/probes/verdict';
import { freeName } from '../../../src/core/text';

const settings = { ...DEFAULT_SETTINGS, prompt: 'Capital?' };
const endpoint = { id: 'e', name: 'Local', baseUrl: 'http://x/v1', model: 'm', extraBody: {} };
const [EMPTY, REFUSED, FAILED] = ['empty', 'refused', 'failed'].map((status) => ({
  status,
  text: '',
}));

const ENDLESS = { ...FAILED, runaway: true, latencyMs: 9 };

function runOf(...replies) {
  const samples = replies.map((reply) =>
    typeof reply === 'string' ? { status: 'usable', text: reply } : reply,
  );
  return {
    endpoint,
    settings,
    samples,
    pairs: scorePairs('jaccard', usableAnswers(samples), settings.prompt),
  };
}

test.each([
  [['a', 'a'], { ci: 0 }, 'The 2 answers are identical'],
  [['a', 'A'], { ci: 0 }, 'The 2 answers barely differ in wording'],
  [['a', 'a', 'b'], { ci: 43690 }, 'The 3 answers differ a good deal in wording'],
  [['a', EMPTY, EMPTY, 'b'], { ci: 65535 }, 'The 2 usable answers differ widely in wording'],
  [[EMPTY, EMPTY, EMPTY], { fault: 'empty' }, 'No verdict: answers came back empty'],
  [['a', REFUSED, REFUSED, FAILED], { fault: 'refused' }, 'No verdict: the prompt was refused'],
  [['a', { ...FAILED, text: 'a' }], { fault: 'failed' }, 'No verdict: requests failed'],
  [['a', 'a', ENDLESS, ENDLESS], { fault: 'failed' }, 'No verdict: answers did not end'],
])('measures %j', (replies, measurement, headline) => {
  expect(measureRun(runOf(...replies))).toEqual(measurement);
  expect(verdictOf(runOf(...replies)).headline).toBe(headline);
});

test('leaves unscored pairs out of the mean, and faults if none is left', () => {
  const scored = (normalized) => measureRun({ ...runOf('a', 'b', 'c'), pairs: { normalized } });
  expect(scored([1, null, 1])).toEqual({ ci: 65535 });
  expect(scored([null, null, null])).toEqual({ fault: 'unscored' });
});

test('takes no latency from a failure, and leaves unknown metrics missing', () => {
  const failed = { ...FAILED, latencyMs: 1 };
  const answered = (latencyMs) => ({ status: 'usable', latencyMs, tokens: { total: 7 } });
  expect(runMetrics([answered(100), answered(200), failed])).toEqual({
    latency_ms: 150,
    tokens: 14,
  });
  expect(runMetrics([failed])).toEqual({});
});

test('copies the usable answers with their scores', () => {
  expect(JSON.parse(toByomJson(runOf('a', EMPTY, 'a b')))).toEqual({
    scores: [32768],
    normalized: [0.5],
    responses: ['a', 'a b'],
    method: 'jaccard',
    model: 'm',
    mode: 'byom',
  });
});

test.each([
  [{ prompt: '🙂'.repeat(100_000), samples: 50, temperature: 0, seed: 0 }, []],
  [{ prompt: ' ' }, ['prompt']],
  [{ prompt: 'x'.repeat(100_001), system: 'x'.repeat(100_001) }, ['prompt', 'system']],
  [{ samples: 1, temperature: NaN, maxTokens: 0 }, ['samples', 'temperature', 'maxTokens']],
  [{ samples: 51, seed: 1.5, method: 'other' }, ['samples', 'seed', 'method']],
])('finds the problems of settings %#', (changes, fields) => {
  expect(Object.keys(settingsProblems({ ...settings, ...changes }))).toEqual(fields);
});

test('a series follows what is asked, not how the endpoint is named or written', () => {
  const idOf = (ofEndpoint, ofSettings) =>
    seriesIdOf({
      endpoint: { ...endpoint, ...ofEndpoint },
      settings: { ...settings, ...ofSettings },
    });
  expect(idOf({ name: 'Other', extraBody: { a: 1, b: 2 } }, { seed: undefined })).toBe(
    idOf({ extraBody: { b: 2, a: 1 } }),
  );
  const ofSettings = [
    { prompt: 'x' },
    { system: 'x' },
    { samples: 3 },
    { seed: 0 },
    { method: 'length' },
  ];
  const ofEndpoint = [{}, { model: 'n' }, { baseUrl: 'http://y/v1' }, { extraBody: { a: 1 } }];
  const ids = [...ofSettings.map((one) => idOf({}, one)), ...ofEndpoint.map((one) => idOf(one))];
  expect(new Set(ids).size).toBe(ids.length);
});

test('names a series by its prompt and unusual settings, uniquely', () => {
  expect(seriesName({ ...settings, temperature: 0 })).toBe('Capital? · temperature 0');
  expect(freeName(seriesName(settings), ['Capital?', 'Capital? (2)'])).toBe('Capital? (3)');
});
