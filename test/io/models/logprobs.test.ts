import { expect, onTestFinished, test } from 'vitest';
import { readLogprobs } from '../../../src/io/models/read-logprobs';
import { logprobsReply, startModelServer } from '../../support/model-server';

const READING = { ':Hi': -0.5, ':Yo': -1.5 };
const ANSWER = logprobsReply(Object.entries({ Hi: -0.5, Yo: -1.5, No: -9999 }));
const refusal = (message, status = 400) => ({ status, body: { error: { message } } });
const withLogprobs = (logprobs) => ({ status: 200, body: { choices: [{ logprobs }] } });
const OLDER_SHAPE = withLogprobs({ tokens: ['Hi'], top_logprobs: [{ Hi: -0.5, Yo: -1.5 }] });

let models = 0;
async function connect(preset, answer) {
  const server = await startModelServer({ reply: ({ body }) => answer(body) });
  onTestFinished(server.close);
  const { baseUrl } = server;
  const endpoint = { id: 'e', name: 'E', preset, baseUrl, model: `m${models++}`, extraBody: {} };
  const ask = () => readLogprobs({ endpoint }, 'x', { timing: { backoffMs: [] } });
  return { ask, requests: server.requests };
}

test.each([
  ['llamacpp', { max_tokens: 1, logprobs: true, top_logprobs: 20, cache_prompt: false }],
  ['openai', { max_completion_tokens: 1, logprobs: true, top_logprobs: 20 }],
  ['together', { max_tokens: 1, logprobs: 5 }],
])('asks %s for one token, without a stream', async (preset, fields) => {
  const { ask, requests } = await connect(preset, () => ANSWER);
  expect(await ask()).toEqual({ reading: READING });
  expect(requests[0].body).toEqual({
    model: expect.any(String),
    messages: [{ role: 'user', content: 'x' }],
    temperature: 1,
    ...fields,
  });
});

test.each([
  [
    'lists at most five',
    (body) => (body.top_logprobs > 5 ? refusal("'top_logprobs' must be at most 5") : ANSWER),
  ],
  [
    'takes a number',
    (body) => (body.logprobs === true ? refusal('logprobs must be an integer') : OLDER_SHAPE),
  ],
  [
    'knows no cache_prompt',
    (body) => ('cache_prompt' in body ? refusal('Bad input', 422) : ANSWER),
  ],
  [
    'calls the cap by another name',
    (body) => (body.max_tokens ? refusal("Unsupported parameter: 'max_tokens'") : ANSWER),
  ],
  [
    'reasons first',
    () => withLogprobs({ reasoning_content: ANSWER.body.choices[0].logprobs.content }),
  ],
])('finds its way with a server that %s, and remembers it', async (_, answer) => {
  const { ask, requests } = await connect('custom', answer);
  expect(await ask()).toEqual({ reading: READING });
  const sent = requests.length;
  expect(await ask()).toEqual({ reading: READING });
  expect(requests).toHaveLength(sent + 1);
});

test.each([
  ['an unknown field', refusal('Unknown name "logprobs": Cannot find field.'), /Cannot find field/],
  ['a 403', refusal('You are not allowed to request logprobs from this model', 403), /not allowed/],
  ['a cap too low to reason', refusal('max_tokens or model output limit was reached'), /refused/],
  ['silence', { chunks: ['Hi'] }, /answered without/],
  ['the chosen token alone', withLogprobs({ tokens: ['Hi'], token_logprobs: [-1] }), /without/],
  ['an empty list', withLogprobs({ content: [{ token: 'Hi', top_logprobs: [] }] }), /without/],
])('takes %s for a lack of log probabilities', async (_, reply, words) => {
  const { ask } = await connect('custom', () => reply);
  expect(await ask()).toMatchObject({ lacksLogprobs: true, error: expect.stringMatching(words) });
});

test.each([
  [refusal('Incorrect API key', 401), /key/],
  [refusal('Computing logprobs failed', 503), /busy/],
  [{ status: 200, body: { hello: 1 } }, /not that of an OpenAI-compatible/],
])('does not take another failure for one', async (reply, words) => {
  const { ask } = await connect('custom', () => reply);
  const { lacksLogprobs, error } = await ask();
  expect([lacksLogprobs, error]).toEqual([undefined, expect.stringMatching(words)]);
});
