import { EventEmitter, once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listModels } from '../../../src/io/models/list-models';
import { sampleMany } from '../../../src/io/models/sampling/sample-many';
import { KEY, REQUEST, sampleOf, serve, sampleModel } from './harness';

const bytes = (text: string) => Buffer.from(text);
const WHOLE = '{"choices":[{"message":{"content":"Paris"}}]}';

test('sends the settings and nothing more', async () => {
  const { sample, requests } = await serve(
    { reply: () => 'Paris' },
    { model: 'm', extraBody: { top_p: 1 } },
  );
  await sample({ system: 'Be brief.', temperature: 0 });
  expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(requests[0].body).toEqual({
    model: 'm',
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: REQUEST.prompt },
    ],
    max_tokens: 64,
    temperature: 0,
    top_p: 1,
    stream: true,
    stream_options: { include_usage: true },
  });
});

test("lists Anthropic's models with its own headers", async () => {
  const { connection, listings } = await serve({ reply: () => '' }, { preset: 'anthropic' });
  await listModels(connection);
  expect(listings[0].headers).toMatchObject({
    'x-api-key': KEY,
    'anthropic-dangerous-direct-browser-access': 'true',
  });
});

test.each([
  [[{ reasoning_content: 'Hm' }, 'Paris']],
  [[{ reasoning: 'Hm', reasoning_details: [{ text: 'Hm' }] }, 'Paris']],
  [[{ reasoning_details: [{ type: 'reasoning.summary', summary: 'Hm' }] }, 'Paris']],
  [
    [
      { content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] }] },
      { content: [{ type: 'text', text: 'Paris' }] },
    ],
  ],
  [['<thi', 'nk>Hm</th', 'ink>\n\nParis']],
  [['Hm</think>Paris']],
  [['\n[THI', 'NK]Hm[/TH', 'INK]Paris']],
  [['Hm[/THINK] Paris']],
])('keeps reasoning out of the answer in %j', async (chunks) => {
  expect(await sampleOf({ chunks })).toMatchObject({
    status: 'usable',
    text: 'Paris',
    reasoning: 'Hm',
  });
});

test.each([
  [
    { chunks: [' Use <think>x</think> tags '] },
    { status: 'usable', text: ' Use <think>x</think> tags ' },
  ],
  [
    { chunks: ['<think>Hm'], finish: 'length' },
    { status: 'empty', cutOff: true },
  ],
  [
    { chunks: ['[THINK]Hm'], finish: 'length' },
    { status: 'empty', reasoning: 'Hm' },
  ],
  [{ chunks: ['Write [THINK]x[/THINK]'] }, { text: 'Write [THINK]x[/THINK]' }],
  [{ chunks: ['It ends with `[/THINK]`.'] }, { text: 'It ends with `[/THINK]`.' }],
  [{ chunks: [' \n'] }, { status: 'empty' }],
  [
    { chunks: [{ refusal: 'I cannot.' }] },
    { status: 'refused', error: 'The model refused: I cannot.' },
  ],
  [
    { status: 200, body: { choices: [{ message: { content: null, refusal: 'I cannot.' } }] } },
    { status: 'refused', error: 'The model refused: I cannot.' },
  ],
  [
    { status: 200, body: { ...JSON.parse(WHOLE), system_fingerprint: null } },
    { status: 'usable', fingerprint: undefined },
  ],
  [{ chunks: [bytes(': keep-alive\n\n'), 'Paris'] }, { status: 'usable', text: 'Paris' }],
  [
    {
      chunks: [
        'Par',
        bytes(
          'data: {"error":{"code":502,"message":"Provider disconnected"},"choices":[{"delta":{},"finish_reason":"error"}]}\n\n',
        ),
      ],
      end: 'close',
    },
    { status: 'failed', text: 'Par', error: expect.stringMatching(/Provider disconnected/) },
  ],
  [{ chunks: ['Par'], finish: 'content_filter' }, { status: 'refused' }],
  [{ status: 400, body: { error: { code: 'content_filter' } } }, { status: 'refused' }],
  [{ chunks: ['Par'], finish: 'error' }, { status: 'failed' }],
  [
    { chunks: ['Par', 'is'], delayMs: 20, end: 'break' },
    { status: 'failed', error: expect.stringMatching(/broke/) },
  ],
  [
    { chunks: ['Par', bytes('data: [DONE]\n\n')], end: 'close' },
    { status: 'usable', text: 'Par', cutOff: false },
  ],
  [{ chunks: ['Par', bytes('data: {"cho\n\n')] }, { status: 'failed' }],
  [
    {
      chunks: [
        bytes(': OPENROUTER PROCESSING\n\ndata: {"choices":[]}\n\ndata: {"choices":[{}]}\n\n'),
        'Paris',
      ],
    },
    { status: 'usable' },
  ],
  [
    { status: 200, body: `\n\n${WHOLE}` },
    { status: 'usable', text: 'Paris' },
  ],
  [{ status: 200, body: '<html>' }, { status: 'failed' }],
  [
    { chunks: ['a'], usage: { prompt_tokens: 8, completion_tokens: 43, total_tokens: 501 } },
    { tokens: { total: 501 } },
  ],
])('judges reply %#', async (reply, expected) => {
  expect(await sampleOf(reply)).toMatchObject(expected);
});

test('joins a character split between packets', async () => {
  const event = bytes('data: {"choices":[{"delta":{"content":"東京"}}]}\r\n\r\n');
  expect(
    (await sampleOf({ chunks: [...event].map((byte) => Uint8Array.of(byte)), delayMs: 1 })).text,
  ).toBe('東京');
});

test('times out on silence, and on endless keep-alives', async () => {
  const silent = await serve({ reply: () => ({ chunks: [], end: 'hang' }) });
  expect(
    (await sampleModel(silent.connection, REQUEST, { timing: { silenceMs: 30 } })).error,
  ).toMatch(/sent nothing/);
  const chatty = await serve({
    reply: () => ({ chunks: Array(9999).fill(bytes(': keep-alive\n\n')), delayMs: 5 }),
  });
  expect(
    (await sampleModel(chatty.connection, REQUEST, { timing: { totalMs: 60 } })).error,
  ).toMatch(/had not finished/);
});

test("waits its turn in a server's queue", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const updates = new EventEmitter();
  // The first answer takes longer than the limit on silence, and the second waits for its end.
  async function* slow() {
    for (let count = 0; count < 4; count++) {
      const heard = once(updates, 'streaming');
      yield 'a';
      await heard;
      await vi.advanceTimersByTimeAsync(600);
    }
  }
  const turn = once(updates, 'usable').then(() => 'Paris');
  const { connection } = await serve({ reply: (_, index) => (index ? turn : { chunks: slow() }) });
  const samples = await sampleMany(connection, REQUEST, 2, {
    timing: { silenceMs: 1000 },
    onUpdate: (_, { status }) => updates.emit(status),
  });
  expect(samples.map(({ status }) => status)).toEqual(['usable', 'usable']);
});

test('cancels mid-stream and starts nothing more', async () => {
  const { connection, requests } = await serve({ reply: () => ({ chunks: ['Par'], end: 'hang' }) });
  const stop = new AbortController();
  const run = sampleMany(connection, REQUEST, 20, {
    signal: stop.signal,
    onUpdate: () => stop.abort(),
  });
  await expect(run).rejects.toMatchObject({ name: 'AbortError' });
  expect(requests.length).toBeLessThanOrEqual(3);
});

test('streams three at a time, and keeps the rest when one fails', async () => {
  const { connection } = await serve({
    reply: (_, index) =>
      index === 0 ? { status: 400 } : { chunks: ['Pa', 'r', 'is'], delayMs: 10 },
  });
  const open = new Set<number>();
  let most = 0;
  const samples = await sampleMany(connection, REQUEST, 8, {
    onUpdate(index, { status }) {
      open[status === 'streaming' ? 'add' : 'delete'](index);
      most = Math.max(most, open.size);
    },
  });
  expect(samples.filter(({ text }) => text === 'Paris')).toHaveLength(7);
  expect([2, 3]).toContain(most);
});

test.each([
  [401, 3],
  [400, 7],
])('stops asking a server that always answers %i', async (status, most) => {
  const { connection, requests } = await serve({ reply: () => ({ status }) });
  const samples = await sampleMany(connection, REQUEST, 20);
  expect(samples.filter(({ error }) => error?.includes(`HTTP ${status}`))).toHaveLength(20);
  expect(requests.length).toBeLessThanOrEqual(most);
});
