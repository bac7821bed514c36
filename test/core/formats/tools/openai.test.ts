import { expect, test } from 'vitest';
import { lines, readLog, refusalOf } from './logs';

const CREATED = 1772359200;
const choice = (message, finish_reason = 'stop') => ({
  message: { role: 'assistant', ...(typeof message === 'string' ? { content: message } : message) },
  finish_reason,
});
const completion = (...choices) => ({
  object: 'chat.completion',
  created: CREATED,
  model: 'alpha',
  choices: choices.map((each) => (typeof each === 'string' ? choice(each) : each)),
  usage: { total_tokens: 9 },
});
const calling = (id, city) =>
  choice({
    content: null,
    tool_calls: [{ id, function: { name: 'weather', arguments: `{"city":"${city}"}` } }],
  });
const batchLine = (body, status_code = 200) => ({
  id: 'batch_req_1',
  custom_id: 'peru',
  response: { status_code, body },
  error: null,
});
const ERROR = { error: { message: 'Slow down', type: 'requests', code: 'rate_limit_exceeded' } };
const [split, agreed] = [completion('Lima', 'Cusco'), completion('Lima', 'Lima')];

test.each([
  ['JSON Lines: OpenAI chat completions', lines(split, agreed)],
  ['JSON: OpenAI chat completions', JSON.stringify([split, agreed])],
  ['JSON: OpenAI chat completions', JSON.stringify({ object: 'list', data: [split, agreed] })],
  ['JSON Lines: OpenAI Batch output', lines(batchLine(split), batchLine(agreed))],
])('makes an episode of each completion in case %#, %s', async (format, text) => {
  const episode = { model: 'alpha', time: CREATED * 1000, hasNoPrompt: true };
  expect(await readLog(text)).toMatchObject({
    format,
    episodes: [
      { ...episode, ci_out: 65535 },
      { ...episode, ci_out: 0 },
    ],
  });
});

test.each([
  ['one call with other ids', completion(calling('a', 'Lima'), calling('b', 'Lima')), 0, 0],
  ['other arguments', completion(calling('a', 'Lima'), calling('a', 'Cusco')), 65535, 0],
  ['a refusal', completion('a', 'a', choice({ content: null, refusal: 'No.' })), 0, 1 / 3],
  ['a filtered choice', completion('a', 'a', choice('b', 'content_filter')), 0, 1 / 3],
  ['older text', { object: 'text_completion', choices: [{ text: 'a' }, { text: 'a' }] }, 0, 0],
])('scores choices with %s', async (_, body, ci_out, failed) => {
  expect((await readLog(JSON.stringify(body))).episodes).toMatchObject([{ ci_out, failed }]);
});

test('gives a lone choice no CI, and says so', async () => {
  const { rows, warned } = await readLog(lines(completion('Lima'), completion('Cusco')));
  expect(rows.map(({ ci_out }) => ci_out)).toEqual([undefined, undefined]);
  expect(warned).toContain('No CI for 2 rows with a single answer');
});

test('groups completions that were saved with their messages', async () => {
  const messages = [{ role: 'user', content: 'Peru?' }];
  const text = lines(...['Lima', 'Cusco'].map((each) => ({ ...completion(each), messages })));
  expect((await readLog(text)).episodes).toMatchObject([{ prompt: 'Peru?', ci_out: 65535 }]);
});

test('reads the Responses endpoint in a Batch', async () => {
  const output = [
    { type: 'reasoning', summary: [] },
    { type: 'message', content: [{ type: 'output_text', text: 'Lima' }] },
  ];
  const text = lines(batchLine({ object: 'response', model: 'alpha', error: null, output }));
  expect((await readLog(text)).episodes).toMatchObject([{ model: 'alpha', responses: ['Lima'] }]);
});

test.each([
  ['an error object', ERROR, agreed],
  ['an error as text', { error: 'Slow down' }, agreed],
  ["a Batch's refused request", batchLine(ERROR, 429), batchLine(agreed)],
  ["a Batch's expired request", { custom_id: 'a', response: null, ...ERROR }, batchLine(agreed)],
])('counts %s against the model, wherever it stands', async (_, failure, success) => {
  const failed = { model: 'alpha', failed: 1, details: [{ status: 'failed', error: 'Slow down' }] };
  expect((await readLog(lines(failure, success, failure))).episodes).toMatchObject([
    failed,
    { model: 'alpha', failed: 0 },
    failed,
  ]);
});

test.each([
  [{ custom_id: 'a', url: '/v1/chat/completions', body: {} }, /input of an OpenAI Batch/],
  [batchLine({ object: 'list', data: [{ embedding: [1] }] }), /^At line 1, .*with choices/],
  [{ object: 'chat.completion.chunk', created: 1, choices: [{ delta: {} }] }, /streamed/],
])('refuses %j', async (record, message) => {
  expect(await refusalOf(lines(record, record))).toMatch(message);
});

test('leaves alone an episode that carries its completion', async () => {
  expect(await refusalOf(lines({ ...agreed, ci_out: 900 }))).toBe('It was read as JSON.');
});
