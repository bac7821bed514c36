import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { embed } from '../../../src/io/models/scoring/embed';
import { listModels } from '../../../src/io/models/list-models';
import { requestJson } from '../../../src/io/models/request';
import { sampleOf, serve } from './harness';

function captured(name: string) {
  const text = readFileSync(new URL(`../../fixtures/wire/${name}.txt`, import.meta.url), 'utf8');
  const [head, ...body] = text.split(/\r?\n\r?\n/);
  return {
    status: Number(head.split(' ')[1]),
    headers: { 'content-type': /content-type: (.*)/i.exec(head)![1] },
    body: body.join('\n\n').replace(/^\[\.\.\. .*$/m, ''),
  };
}

const BOTH = ['chat', 'logprobs', 'max-completion-tokens-3', 'max-tokens-3', 'n3', 'think'];

test.each([
  ...BOTH.flatMap((name) => [`llamacpp-${name}`, `ollama-${name}`]),
  ...[
    'llamacpp-missing-v1',
    'llamacpp-n3-seed',
    'llamacpp-unknown-model',
    'ollama-bad-key',
    'ollama-context-overflow',
  ],
])('reads the whole reply %s', async (name) => {
  const reply = captured(name);
  const { choices, model, system_fingerprint, id, usage } = JSON.parse(reply.body);
  const { message, finish_reason } = choices[0];
  expect(await sampleOf(reply)).toMatchObject({
    status: 'usable',
    text: message.content,
    reasoning: message.reasoning_content ?? message.reasoning ?? '',
    cutOff: finish_reason === 'length',
    servedModel: model,
    fingerprint: system_fingerprint,
    replyId: id,
    tokens: { total: usage.total_tokens },
  });
});

const failed = (error: RegExp, rest = {}) => ({
  status: 'failed',
  error: expect.stringMatching(error),
  ...rest,
});
const words = expect.stringMatching(/^ ?[a-z]+( [a-z]+)+$/);
const spent = {
  status: 'empty',
  cutOff: true,
  reasoning: words,
  error: expect.stringMatching(/Raise the cap/),
};

test.each([
  ['llamacpp-stream', { status: 'usable', text: words, cutOff: true, tokens: undefined }],
  ['ollama-stream', { status: 'usable', text: words, cutOff: true, tokens: undefined }],
  ['llamacpp-stream-usage', { status: 'usable', tokens: { completion: 2 } }],
  [
    'ollama-stream-usage',
    { text: ' blue sleeps', tokens: { prompt: 36, completion: 2, total: 38 } },
  ],
  ['llamacpp-think-stream', { status: 'usable', reasoning: expect.stringMatching(/hmm wait/) }],
  ['llamacpp-think-inline', { text: 'no slow yes', reasoning: 'hmm wait so then perhaps check' }],
  ['llamacpp-think-length', spent],
  ['ollama-think-length', spent],
  ['llamacpp-bad-utf8-stream', failed(/Failed to parse input/, { text: ' moon' })],
  ['llamacpp-bad-utf8', failed(/HTTP 500: Failed to parse input/)],
  ['llamacpp-stream-killed', failed(/ended before/, { text: ' cat bird blue stone dog' })],
  ['ollama-stream-runner-killed', failed(/ended before/, { servedModel: 'tiny-endless' })],
  ['llamacpp-bad-json', failed(/parse error/)],
  ['ollama-bad-json', failed(/unexpected EOF/)],
  ['llamacpp-bad-key', failed(/rejected the key/)],
  ['llamacpp-context-overflow', failed(/Shorten the prompt.*2820 tokens/)],
  ['llamacpp-context-overflow-stream', failed(/Shorten the prompt/)],
  ['llamacpp-loading-503', failed(/Loading model/)],
  ['llamacpp-n10', failed(/number of slots/)],
  ['ollama-load-crash-500', failed(/runner process has terminated/)],
  ['ollama-missing-v1', failed(/nothing at this address/)],
  ['ollama-unknown-model', failed(/does not have this model.*'nope'/)],
])('reads %s', async (name, expected) => {
  expect(await sampleOf(captured(name))).toMatchObject(expected);
});

test.each([
  [captured('llamacpp-models'), ['tiny-words.gguf']],
  [captured('ollama-models'), expect.arrayContaining(['tiny-words:latest'])],
  [captured('llamacpp-models-bad-key'), ['tiny-words.gguf']],
  [captured('ollama-models-bad-key'), expect.arrayContaining(['tiny-words:latest'])],
  [{ status: 200, body: [{ id: 'm10' }, { id: 'm9' }] }, ['m9', 'm10']],
  [{ status: 200, body: { object: 'list', data: null } }, []],
])('lists models %#', async (models, expected) => {
  const { connection } = await serve({ reply: () => '', models });
  expect(await listModels(connection)).toEqual(expected);
});

test.each([
  [captured('llamacpp-loading-models'), /Loading model/],
  [{ status: 200, body: '<!doctype html>' }, /not that of an OpenAI-compatible API/],
])('explains a missing model list %#', async (models, message) => {
  const { connection } = await serve({ reply: () => '', models });
  await expect(listModels(connection)).rejects.toThrow(message);
});

test('does not retry a route that the server lacks', async () => {
  const { connection, requests } = await serve({
    reply: () => captured('llamacpp-embeddings-chat-model'),
  });
  await expect(requestJson(connection, '/embeddings', { input: 'a' })).rejects.toThrow(
    /--embeddings/,
  );
  expect(requests).toHaveLength(1);
});

test.each(['llamacpp-embeddings', 'ollama-embeddings-chat-model'])(
  'reads the vector in %s',
  async (name) => {
    const reply = captured(name);
    const { connection } = await serve({ reply: () => reply });
    expect(await embed(connection, ['hi'], {})).toEqual([JSON.parse(reply.body).data[0].embedding]);
  },
);
