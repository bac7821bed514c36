import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { unwatchedTask } from '../../../src/core/task';
import { scoreAnswers } from '../../../src/io/models/scoring/score-answers';
import { embeddingsReply } from '../../support/model-server';
import { KEY, serve } from './harness';

const prompt = 'Capital of France?';
const ANSWERS = ['Paris', 'Lyon', 'Paris', 'It is Paris'];
const MANY = [...'abcdefgh'];
const UNSCORED = Array(6).fill(null);

async function score(method, answers, reply, signal = unwatchedTask().signal) {
  const { connection, requests, timing } = await serve({ reply });
  const reports = [];
  const task = { signal, report: (progress) => reports.push(progress), timing };
  const scores = await scoreAnswers({ method, answers, prompt }, connection, task);
  return { ...scores, requests, reports };
}

test('a local method asks nobody', async () => {
  expect(await score('jaccard', ANSWERS, () => '')).toMatchObject({
    ...scorePairs('jaccard', ANSWERS, prompt),
    requests: [],
  });
});

describe.each(['embedding', 'judge'])('%s', (method) => {
  test.each([
    [[], []],
    [['a'], []],
    [
      ['a', 'a', 'a'],
      [0, 0, 0],
    ],
  ])('needs no request for %j', async (answers, normalized) => {
    expect(await score(method, answers, () => '')).toEqual({
      method,
      normalized,
      requests: [],
      reports: [],
    });
  });

  test('without a scorer, says so', async () => {
    expect(
      await scoreAnswers({ method, answers: ANSWERS, prompt }, undefined, unwatchedTask()),
    ).toEqual({
      method,
      normalized: UNSCORED,
      problem: expect.stringMatching(/Choose the endpoint/),
    });
  });

  test('meets a bad key once, hides it, and does not pass for stable', async () => {
    const body = { error: { message: `Incorrect API key provided: ${KEY}` } };
    const { normalized, problem, requests } = await score(method, ANSWERS, () => ({
      status: 401,
      body,
    }));
    expect(normalized).toEqual(UNSCORED);
    expect(problem).toMatch(/rejected the key.*\[hidden\]/);
    expect(requests).toHaveLength(1);
  });

  test('can be cancelled', async () => {
    const stop = new AbortController();
    const reply = () => {
      stop.abort();
      return 'SAME';
    };
    await expect(score(method, MANY, reply, stop.signal)).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});

describe('embeddings', () => {
  const VECTORS = { Paris: [1, 0], Lyon: [-1, 0], 'It is Paris': [4, 3] };

  test.each([
    ['in order', (data) => data],
    ['out of order', (data) => data.toReversed()],
    ['without an index', (data) => data.map(({ embedding }) => ({ embedding }))],
  ])('come from one request, %s', async (_, arrange) => {
    const { normalized, requests } = await score('embedding', ANSWERS, (request) => {
      const { body } = embeddingsReply(request, (text) => VECTORS[text]);
      return { status: 200, body: { data: arrange(body.data) } };
    });
    expect(normalized).toEqual([1, 0, 0.2, 1, 1, 0.2]);
    expect(requests).toMatchObject([
      { path: '/v1/embeddings', body: { input: Object.keys(VECTORS) } },
    ]);
  });

  test.each([
    [200, { data: [{ embedding: [1] }] }, /1 vector for 3 answers/],
    [200, { data: Array(3).fill({ index: 0, embedding: [1] }) }, /missing/],
    [200, { data: Array(3).fill({ embedding: [0, 0] }) }, /all zero/],
    [200, { choices: [] }, /not that of an OpenAI-compatible API/],
    [
      500,
      {
        error: {
          message: 'input (902 tokens) is too large to process. increase the physical batch size',
        },
      },
      /too long.*902 tokens/,
    ],
  ])('are refused in %i %j', async (status, body, says) => {
    expect(await score('embedding', ANSWERS, () => ({ status, body }))).toMatchObject({
      normalized: UNSCORED,
      problem: expect.stringMatching(says),
      requests: { length: 1 },
    });
  });
});

describe('the judge', () => {
  test('is asked once about each pair of distinct answers, with progress', async () => {
    const { normalized, problem, requests, reports } = await score('judge', ANSWERS, (request) =>
      request.prompt.includes('Lyon') ? '<think>Same?</think>DIFFERENT' : 'SAME',
    );
    expect([normalized, problem]).toEqual([[1, 0, 0, 1, 1, 0], undefined]);
    expect(requests.map(({ body }) => body.temperature)).toEqual([0, 0, 0]);
    expect(reports.map(({ fraction }) => fraction)).toEqual([0, 1 / 3, 2 / 3, 1]);
  });

  test.each([
    [`Hard to say, ${KEY}`, /no clear verdict.*Hard to say, \[hidden\]/],
    [{ chunks: ['Same'], finish: 'length' }, /ran out of tokens/],
    ['', /no answer text/],
  ])('leaves a pair unscored on %j', async (reply, says) => {
    expect(
      await score('judge', ANSWERS, (request) =>
        request.prompt.includes('Lyon') ? 'DIFFERENT' : reply,
      ),
    ).toMatchObject({ normalized: [1, 0, null, 1, 1, null], problem: expect.stringMatching(says) });
  });

  test('is asked at most three things at a time', async () => {
    let [open, most] = [0, 0];
    const { normalized } = await score('judge', MANY, async () => {
      most = Math.max(most, ++open);
      await sleep(10);
      open--;
      return 'DIFFERENT';
    });
    expect(normalized).toEqual(Array(28).fill(1));
    expect([2, 3]).toContain(most);
  });

  test('keeps its verdicts when the credit runs out', async () => {
    const { normalized, problem, requests } = await score('judge', MANY, (_, index) =>
      index ? { status: 402 } : 'DIFFERENT',
    );
    expect(normalized).toEqual([1, ...Array(27).fill(null)]);
    expect(problem).toMatch(/out of credit/);
    expect(requests.length).toBeLessThanOrEqual(4);
  });

  test('is given up on if it never gives a verdict', async () => {
    const { requests } = await score('judge', MANY, () => 'Paris is lovely.');
    expect(requests.length).toBeLessThanOrEqual(7);
  });
});
