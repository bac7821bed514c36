import { expect, test } from 'vitest';
import { LONGEST_ANSWER } from '../../../src/core/probes/sample';
import { verdictOf } from '../../../src/core/probes/verdict';
import { unwatchedTask } from '../../../src/core/task';
import { embed } from '../../../src/io/models/scoring/embed';
import { sampleMany } from '../../../src/io/models/sampling/sample-many';
import { scoreAnswers } from '../../../src/io/models/scoring/score-answers';
import { endless } from '../../support/model-server';
import { REQUEST, sampleModel, sampleOf, serve } from './harness';

const PIECE = 'again and '.repeat(30_000);
const FIVE_MB = 'x'.repeat(5_000_000);
const bytes = (text: string) => Buffer.from(text);
const whole = (content: string) => ({
  status: 200,
  body: { choices: [{ message: { content }, finish_reason: 'length' }] },
});

/** Takes a sample of an endless reply, and waits until the server has seen the request end. */
async function sampleEndless(chunk, { first = [], streamStatus = 200, timing = {} } = {}) {
  let onEnd;
  const ended = new Promise((resolve) => (onEnd = resolve));
  const { connection, requests } = await serve({
    reply: () => ({ chunks: endless(chunk, { first, onEnd }), streamStatus }),
  });
  const sample = await sampleModel(connection, REQUEST, { timing });
  await ended;
  expect(requests).toHaveLength(1);
  return sample;
}

function expectCutOff({ text, reasoning, ...rest }, lengths) {
  expect(rest).toMatchObject({ status: 'failed', runaway: true, cutOff: false });
  expect(rest.error).toMatch(/limit of 2,000,000 characters/);
  expect([text.length, reasoning.length]).toEqual(lengths);
}

test.each([
  ['answer', PIECE, [], [LONGEST_ANSWER, 0]],
  ['reasoning', { reasoning: PIECE }, [], [0, LONGEST_ANSWER]],
  ['answer after reasoning', PIECE, [{ reasoning: 'Hm' }], [LONGEST_ANSWER - 2, 2]],
  ['think tag', PIECE, ['<think>'], [0, LONGEST_ANSWER - '<think>'.length]],
  ['refusal', { refusal: PIECE }, [], [0, 0]],
])('an endless %s is cut off at the limit', async (_, chunk, first, lengths) => {
  expectCutOff(await sampleEndless(chunk, { first }), lengths);
});

test.each([
  ['one event', { chunks: [FIVE_MB] }],
  ['an unstreamed reply', whole(FIVE_MB)],
])('5 MB in %s is cut off at the limit', async (_, reply) => {
  expectCutOff(await sampleOf(reply), [LONGEST_ANSWER, 0]);
});

test('the cut does not split a character', async () => {
  expectCutOff(await sampleOf(whole(`a${'😀'.repeat(1_000_000)}`)), [LONGEST_ANSWER - 1, 0]);
});

test('an answer of exactly the limit is usable, even with every character escaped', async () => {
  const body = `{"choices":[{"message":{"content":"${'\\u00e9'.repeat(LONGEST_ANSWER)}"}}]}`;
  const { status, runaway, text } = await sampleOf({ status: 200, body });
  expect([status, runaway, text.length]).toEqual(['usable', undefined, LONGEST_ANSWER]);
});

test.each([
  ['line', bytes(PIECE), ['Par', bytes('data: {"choices":[{"delta":{"content":"')]],
  ['event', bytes(`data: ${PIECE}\n`), ['Par']],
  ['unstreamed reply', bytes(PIECE), [bytes('{"choices":[{"message":{"content":"')]],
  ['flood of keep-alives', bytes(`: ${PIECE}\n\n`), []],
])('an endless %s ends the request', async (_, chunk, first) => {
  expect(await sampleEndless(chunk, { first })).toMatchObject({
    status: 'failed',
    runaway: true,
    error: expect.stringMatching(/not complete after 16,000,000 characters/),
  });
});

test.each([
  ['quickly', bytes('model '.repeat(50_000)), {}],
  ['slowly', bytes(' '), { errorBodyMs: 0 }],
])('an error whose body runs on %s is told by its status', async (_, chunk, timing) => {
  const { error } = await sampleEndless(chunk, { streamStatus: 400, timing });
  expect(error).toMatch(/HTTP 400/);
  expect(error.length).toBeLessThan(600);
});

test('endless embeddings end the request', async () => {
  const { connection } = await serve({ reply: () => ({ chunks: endless(bytes(PIECE)) }) });
  await expect(embed(connection, ['a', 'b'], {})).rejects.toThrow(/not complete after/);
});

test('the text passed on while streaming adds up to a fixed multiple of the answer', async () => {
  const event = 'data: {"choices":[{"delta":{"content":"word "}}]}\n\n';
  const { connection } = await serve({ reply: () => ({ chunks: [bytes(event.repeat(20_000))] }) });
  let passedOn = 0;
  const { text } = await sampleModel(connection, REQUEST, {
    onText: (soFar) => (passedOn += soFar.text.length),
  });
  expect(text).toHaveLength(100_000);
  expect(passedOn / text.length).toBeLessThan(110);
});

test('a model that always runs away is not asked 50 times, and gets no verdict', async () => {
  const { connection, requests } = await serve({ reply: () => ({ chunks: endless(PIECE) }) });
  const samples = await sampleMany(connection, REQUEST, 50);
  expect(requests.length).toBeLessThanOrEqual(7);
  expect(samples.filter(({ text }) => text)).toHaveLength(requests.length);
  expect(samples.at(-1).error).toMatch(/Not asked for/);
  expect(verdictOf({ samples, pairs: { method: 'answer', normalized: [] } })).toMatchObject({
    fault: 'failed',
    headline: 'No verdict: answers did not end',
  });
});

test('scoring long answers reports progress and can be cancelled', async () => {
  const stop = new AbortController();
  const question = { method: 'length', prompt: '', answers: [FIVE_MB, FIVE_MB] };
  const task = { signal: stop.signal, report: () => stop.abort() };
  await expect(scoreAnswers(question, undefined, task)).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('answers that a method cannot hold in memory are left unscored', async () => {
  const question = { method: 'answer', prompt: '', answers: Array(5).fill(FIVE_MB) };
  expect(await scoreAnswers(question, undefined, unwatchedTask())).toEqual({
    method: 'answer',
    normalized: Array(10).fill(null),
    problem: expect.stringMatching(/20,000,000 characters/),
  });
});
