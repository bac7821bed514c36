import { describe, expect, test } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { embed } from '../../../src/io/models/scoring/embed';
import { listModels } from '../../../src/io/models/list-models';
import { waitNamedIn } from '../../../src/io/models/errors/named-wait';
import { sampleMany } from '../../../src/io/models/sampling/sample-many';
import { scoreAnswers } from '../../../src/io/models/scoring/score-answers';
import { embeddingsReply, endless } from '../../support/model-server';
import { REQUEST, sampleOf, serve } from './harness';

const event = (data: unknown) => Buffer.from(`data: ${JSON.stringify(data)}\n\n`);
const DONE = Buffer.from('data: [DONE]\n\n');
const failure = (status: number, message: string, rest = {}) => ({
  status,
  body: { error: { message, ...rest } },
});
const saying = (pattern: RegExp) => expect.stringMatching(pattern);

describe('the end of a stream', () => {
  const groq = (error: string) =>
    event({ choices: [{ delta: {}, finish_reason: 'stop' }], x_groq: { error } });

  test.each([
    [
      { chunks: ['Paris', event({ usage: { completion_tokens: 63 } }), DONE] },
      { status: 'usable', cutOff: false },
    ],
    [
      { chunks: ['Paris', event({ usage: { completion_tokens: 64 } }), DONE] },
      { status: 'usable', cutOff: true },
    ],
    [{ chunks: [DONE] }, { status: 'empty' }],
    [{ chunks: ['Paris'], end: 'close' }, { status: 'failed' }],
    [
      { chunks: ['la la la'], finish: 'repetition' },
      { status: 'usable', cutOff: true, used: { changes: [saying(/repeating itself/)] } },
    ],
    [
      { chunks: ['Par'], finish: 'model_context_window_exceeded' },
      { status: 'usable', cutOff: true, used: { changes: [saying(/context/)] } },
    ],
    [
      { chunks: ['Par', groq('over_capacity')] },
      { status: 'failed', text: 'Par', error: saying(/busy.*over_capacity/) },
    ],
    [
      { chunks: ['Par', groq('something new')] },
      { status: 'failed', error: saying(/something new/) },
    ],
    [{ chunks: ['Par'], finish: 'RECITATION' }, { status: 'refused' }],
    [
      { finish: 'function_call_filter: MALFORMED_FUNCTION_CALL' },
      { status: 'failed', error: saying(/could not read/) },
    ],
    [{ toolCalls: [{ name: '' }] }, { status: 'failed', error: saying(/could not read/) }],
  ])('is judged %#', async (reply, expected) => {
    expect(await sampleOf(reply)).toMatchObject(expected);
  });

  test("is asked for again where Groq's error came before any text", async () => {
    const { sample } = await serve({
      reply: (_, index) => (index ? 'Paris' : { chunks: [groq('over_capacity')] }),
    });
    expect((await sample()).text).toBe('Paris');
  });
});

test.each([
  [{ finish: 'length' }, {}, {}, /Raise the cap/],
  [{ chunks: [{ reasoning: 'la la' }], finish: 'repetition' }, {}, {}, /repeating itself/],
  [{ chunks: [{ reasoning: 'It is Paris.' }] }, {}, {}, /reasoning parser/],
  [{ finish: 'tool_calls' }, {}, {}, /tool-call parser/],
  [{}, { messages: [{ role: 'assistant', content: 'Hi' }] }, {}, /ends with its own message/],
  [{}, {}, { stop: ['\n'] }, /stop sequence/],
  [{ finish: 'content_filter' }, {}, {}, /Reword the prompt/],
  [{}, {}, {}, /chat model/],
])('the empty answer %j gets advice', async (reply, request, extraBody, advice) => {
  const { sample } = await serve({ reply: () => reply }, { extraBody });
  expect((await sample(request)).error).toMatch(advice);
});

describe('a limit', () => {
  test.each([
    ['Please retry after 45 seconds.', 45_000],
    ['Limit 100000, Used 97050. Please try again in 9m38.016s. Need more?', 578_016],
    ['Please try again in 250ms.', 250],
    ['Try again in 1h2m', 3_720_000],
    ['Please retry in 17.5s', 17_500],
    ['Rate limit of 2 per 60s exceeded. Please wait 12 seconds before retrying.', 12_000],
    ['Try again in 1 minute and 30 seconds', 90_000],
    ['try again in about a minute', 60_000],
    ['Retry-After: 2 min', 120_000],
    ['The limit resets in 3 hours.', 10_800_000],
    ['Please try again later.', undefined],
    ['Try again in 3 more steps, or wait a moment', undefined],
    ['Limit: 3 requests in 60 seconds', undefined],
  ])('that says "%s" asks for %s ms', (text, wait) => {
    expect(waitNamedIn(text)).toBe(wait);
  });

  test.each([
    [failure(429, 'Please retry after 45 seconds.'), 45_000],
    [failure(503, 'Warming up. Try again in 20s'), 20_000],
    [
      failure(
        429,
        'Limit on tokens per minute (TPM). Try again in 2.5s. Paid plans allow more per day.',
      ),
      2500,
    ],
    [{ ...failure(429, 'Try again in 45s'), headers: { 'retry-after': '3' } }, 3000],
  ])('is waited out: %j', async (reply, wait) => {
    const { sample, waits } = await serve({ reply: (_, index) => (index ? 'Paris' : reply) });
    expect((await sample()).text).toBe('Paris');
    expect(waits).toEqual([wait]);
  });

  test.each([
    [
      'Rate limit reached on tokens per day (TPD). Please try again in 9m38s.',
      /^The daily quota.*wait of 10 minutes/,
    ],
    ['Rate limit reached on RPD: Limit 200', /^The daily quota/],
    ['Rate limit exceeded: free-models-per-day. Add 10 credits', /^The daily quota/],
    ['Number of request tokens has exceeded your daily rate limit', /^The daily quota/],
    [
      'Rate limit of 50 per 86400s exceeded for UserByModelByDay. Please wait 80000 seconds',
      /^The daily quota.*22 hours/,
    ],
    ['You have used your 1000 calls / month', /^The monthly quota/],
    ['Too many requests. Try again in 9m38s.', /wait of 10 minutes/],
  ])('ends the run: %s', async (message, advice) => {
    const { connection, requests, timing } = await serve({ reply: () => failure(429, message) });
    const samples = await sampleMany(connection, REQUEST, 10, { timing });
    expect(samples[9].error).toMatch(advice);
    expect(samples[9].error).not.toMatch(/Wait a little/);
    expect(requests.length).toBeLessThanOrEqual(3);
  });
});

test.each([
  [
    failure(404, 'This model is only supported in v1/responses and not in v1/chat/completions.', {
      param: 'model',
    }),
    /^This model is served only on/,
  ],
  [
    failure(
      404,
      'This is not a chat model and thus not supported in the v1/chat/completions endpoint.',
    ),
    /^This is not a chat model/,
  ],
  [failure(404, 'No endpoints found for acme/big-2.'), /^No provider serves/],
  [
    failure(404, 'No allowed providers are available for the selected model.'),
    /^No provider serves/,
  ],
  [failure(404, 'model: claude-2', { type: 'not_found_error' }), /does not have this model/],
  [failure(404, 'It is gone.', { param: 'model' }), /does not have this model/],
  [
    failure(400, 'It is no longer supported.', { code: 'model_decommissioned' }),
    /does not have this model/,
  ],
  [failure(404, 'Route GET:/api/models not found'), /base URL/],
  [failure(404, 'Invalid URL (POST /v1/v1/chat/completions)'), /base URL/],
])('tells a missing model from a wrong address in %j', async (reply, advice) => {
  expect((await sampleOf(reply)).error).toMatch(advice);
});

describe('embeddings', () => {
  const vectors = (request) => embeddingsReply(request, () => [1, 0]);

  test("get none of the chat's fields", async () => {
    const kept = { dimensions: 2, provider: { order: ['a'] }, input_type: 'query', team: 'a' };
    const chat = {
      top_p: 1,
      reasoning_effort: 'low',
      stop: ['x'],
      presence_penalty: 1,
      chat_template_kwargs: {},
      response_format: {},
      tools: [],
    };
    const { connection, requests } = await serve(
      { reply: vectors },
      { model: 'm', extraBody: { ...kept, ...chat } },
    );
    await embed(connection, ['a'], {});
    expect(requests[0].body).toEqual({ ...kept, model: 'm', input: ['a'] });
  });

  test('are asked for again without a field that the server does not know', async () => {
    const unknown = failure(400, 'Unrecognized request argument supplied: mood');
    const { connection, requests } = await serve(
      { reply: (request) => ('mood' in request.body ? unknown : vectors(request)) },
      { extraBody: { mood: 'calm', dimensions: 2 } },
    );
    expect(await embed(connection, ['a'], {})).toEqual([[1, 0]]);
    expect(requests[1].body.dimensions).toBe(2);
  });
});

describe('a list of models in pages', () => {
  const NAMES = Array.from({ length: 45 }, (_, index) => `m${index}`);
  function models({ path }) {
    const query = new URLSearchParams(path.split('?')[1]);
    const from = NAMES.indexOf(query.get('after_id')) + 1;
    const page = NAMES.slice(from, from + Number(query.get('limit') ?? 20));
    const body = {
      data: page.map((id) => ({ id })),
      has_more: page.at(-1) !== NAMES.at(-1),
      last_id: page.at(-1),
    };
    return { status: 200, body };
  }

  test.each([
    ['anthropic', 1],
    ['custom', 3],
  ])('is read to its end at %s', async (preset, pages) => {
    const { connection, listings } = await serve({ reply: () => '', models }, { preset });
    expect(await listModels(connection)).toEqual(NAMES);
    expect(listings).toHaveLength(pages);
  });

  test('is left once it repeats', async () => {
    const stuck = { status: 200, body: { data: [{ id: 'a' }], has_more: true } };
    const { connection, listings } = await serve({ reply: () => '', models: stuck });
    expect(await listModels(connection)).toEqual(['a']);
    expect(listings).toHaveLength(2);
  });
});

test('names both ports of a llama.cpp that is down', async () => {
  const { sample, close } = await serve({ reply: () => '' }, { preset: 'llamacpp' });
  await close();
  expect((await sample()).error).toMatch(/9931.*8080/);
});

describe('a note', () => {
  const never = () => new Promise<never>(() => {});

  test.each([
    ['silence', never, '', /^No answer from the server for.*gives up after 2 minutes/],
    [
      'keep-alives',
      () => ({ chunks: endless(Buffer.from(': hi\n\n')), delayMs: 1 }),
      '',
      /^No answer/,
    ],
    ['a stall', () => ({ chunks: ['Par'], end: 'hang' }), 'Par', /^The answer has stalled/],
  ])('tells of %s', async (_, reply, text, note) => {
    const { connection } = await serve({ reply });
    const stop = new AbortController();
    const run = sampleMany(connection, REQUEST, 1, {
      signal: stop.signal,
      timing: { noteMs: 20 },
      onUpdate: (_index, progress) =>
        progress.note && progress.text === text && stop.abort(progress),
    });
    await expect(run).rejects.toMatchObject({ status: 'streaming', note: saying(note) });
  });

  test('tells of the wait before a retry, and goes when the answer comes', async () => {
    const limited = failure(429, 'Please retry after 45 seconds.');
    const { connection, timing } = await serve({
      reply: (_, index) => (index ? 'Paris' : limited),
    });
    const notes = [];
    await sampleMany(connection, REQUEST, 1, {
      timing: { ...timing, noteMs: 60_000 },
      onUpdate: (_index, { note }) => notes.push(note),
    });
    expect(notes).toEqual([
      'The server is limiting the rate of requests. Waiting 45 seconds before retry 1 of 3.',
      'Asking again (retry 1 of 3).',
      undefined,
      undefined,
    ]);
  });

  test.each(['embedding', 'judge'])(
    'tells of a silent server that compares by %s',
    async (method) => {
      const { connection } = await serve({ reply: never });
      const stop = new AbortController();
      const report = ({ label }) => /No answer/.test(label) && stop.abort(label);
      const task = { ...unwatchedTask(), signal: stop.signal, report, timing: { noteMs: 20 } };
      const scoring = scoreAnswers({ method, prompt: '', answers: ['a', 'b'] }, connection, task);
      await expect(scoring).rejects.toMatch(/No answer from the server/);
    },
  );
});
