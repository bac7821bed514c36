import { describe, expect, test } from 'vitest';
import { KEY, serve } from './harness';

const openai = (status: number, error: object) => ({ status, body: { error } });
const anthropic = (status: number, type: string, message: string) => ({
  status,
  body: { type: 'error', error: { type, message } },
});
const gemini = (code: number, message: string, details: object[] = []) => ({
  status: code,
  body: [{ error: { code, message, details } }],
});
const quota = (quotaId: string) =>
  gemini(429, 'You exceeded your current quota, please check your plan and billing details.', [
    { violations: [{ quotaId }] },
    { retryDelay: '17s' },
  ]);
const mistral = (field: string) => ({
  status: 422,
  body: {
    object: 'error',
    message: { detail: [{ type: 'extra_forbidden', loc: ['body', field] }] },
  },
});
const limited = (wait: string) => ({ status: 429, headers: { 'retry-after': wait } });
const STOP_CODES = [
  'insufficient_quota',
  'credit_balance_exhausted',
  'organization_spend_limit_exceeded',
  'project_spend_limit_exceeded',
  'organization_usage_limit_exceeded',
];

test.each([
  ...STOP_CODES.map((code) => [openai(429, { code }), /out of credit/]),
  [openai(429, { type: 'insufficient_quota' }), /out of credit/],
  [openai(402, { message: 'Insufficient Balance' }), /out of credit/],
  [
    anthropic(429, 'rate_limit_error', 'You have reached your monthly spend limit.'),
    /out of credit/,
  ],
  [quota('GenerateRequestsPerDayPerProjectPerModel'), /daily quota/],
  [openai(401, { code: 'invalid_api_key' }), /rejected the key/],
  [openai(401, { code: '401', message: 'Access denied' }), /rejected the key/],
  [gemini(400, 'API key not valid. Please pass a valid API key.'), /rejected the key/],
  [{ status: 401, body: { detail: 'Unauthorized' } }, /rejected the key.*Unauthorized/],
  [
    { status: 400, body: { code: 'invalid argument', error: 'Incorrect API key provided' } },
    /rejected the key/,
  ],
  [
    openai(403, { message: '`inputs` tokens + `max_new_tokens` must be <= 4097' }),
    /Shorten the prompt/,
  ],
  [{ status: 200, body: { error: 'Unexpected endpoint or method.' } }, /nothing at this address/],
  [openai(400, { message: 'max_tokens is too large: 64.', param: 'max_tokens' }), /too large/],
  [openai(400, { message: 'Argument not supported on this model: presencePenalty' }), /Penalty/],
  [openai(400, { message: '`logprobs` is not supported with this model' }), /logprobs/],
  [anthropic(401, 'authentication_error', 'invalid x-api-key'), /rejected the key/],
  [openai(200, { code: 402, message: 'Insufficient credits' }), /out of credit/],
  [limited('3600'), /wait of 60 minutes/],
])('gives up at once on %j', async (reply, message) => {
  const { sample, requests } = await serve({ reply: () => reply });
  expect(await sample()).toMatchObject({ status: 'failed', error: expect.stringMatching(message) });
  expect(requests).toHaveLength(1);
});

test.each([
  [openai(429, { code: 'rate_limit_exceeded' }), 1000, 1250],
  [openai(429, { code: 'slow_down' }), 1000, 1250],
  [openai(429, { code: 'RateLimitReached' }), 1000, 1250],
  [openai(402, { message: 'In-flight budget exhausted' }), 1000, 1250],
  [openai(200, { code: 502, message: 'Provider returned error' }), 1000, 1250],
  [anthropic(529, 'overloaded_error', 'Overloaded'), 1000, 1250],
  [{ chunks: [Buffer.from('data: {"error":{"code":429}}\n\n')], end: 'close' }, 1000, 1250],
  [anthropic(429, 'rate_limit_error', 'Too many requests this minute.'), 1000, 1250],
  [limited('7'), 7000, 7000],
  [limited('Wed, 21 Oct 2015 07:28:00 GMT'), 0, 0],
  [quota('GenerateRequestsPerMinutePerProjectPerModel'), 17_000, 17_000],
])('waits and tries again after %j', async (reply, least, most) => {
  const { sample, waits } = await serve({ reply: (_, index) => (index ? 'Paris' : reply) });
  expect(await sample()).toMatchObject({ status: 'usable', text: 'Paris' });
  expect(waits).toEqual([expect.toSatisfy((ms) => ms >= least && ms <= most)]);
});

test('backs off further each time, then stops', async () => {
  const { sample, waits, requests } = await serve({
    reply: () => ({ status: 502, body: '<html>Bad' }),
  });
  expect((await sample()).error).toMatch(/\(HTTP 502\)$/);
  expect(requests).toHaveLength(4);
  expect(waits[2]).toBeGreaterThan(waits[1]);
});

describe('a refused parameter', () => {
  const capMessage =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  test.each([
    [
      'max_tokens',
      'custom',
      openai(400, { param: 'max_tokens', message: capMessage }),
      { max_completion_tokens: 64 },
    ],
    ['max_completion_tokens', 'openai', mistral('max_completion_tokens'), { max_tokens: 64 }],
    [
      'temperature',
      'openai',
      openai(400, { param: 'temperature', code: 'unsupported_value' }),
      { seed: 1 },
    ],
    [
      'temperature',
      'anthropic',
      anthropic(400, 'invalid_request_error', '`temperature` is deprecated for this model.'),
      { seed: 1 },
    ],
    [
      'temperature',
      'openai',
      openai(400, { param: 'temperature', code: 'unsupported_parameter' }),
      { seed: 1 },
    ],
    [
      'temperature',
      'anthropic',
      anthropic(
        400,
        'invalid_request_error',
        '`temperature` and `top_p` cannot both be specified.',
      ),
      { seed: 1 },
    ],
    ['seed', 'custom', mistral('seed'), { random_seed: 1 }],
    ['stream_options', 'mistral', mistral('stream_options'), { stream: true, random_seed: 1 }],
    [
      'stream',
      'openai',
      openai(400, { param: 'stream', code: 'unsupported_value' }),
      { temperature: 0.7 },
    ],
  ] as const)(
    '%s at %s is changed, reported and remembered',
    async (field, preset, refusal, sent) => {
      const { sample, requests } = await serve(
        { reply: ({ body }) => (field in body ? refusal : 'Paris') },
        { preset },
      );
      await sample({ seed: 1 });
      const { text, used } = await sample({ seed: 1 });
      expect(text).toBe('Paris');
      expect(used.changes).toEqual([expect.stringContaining(field)]);
      expect(used.temperature).toBe(field === 'temperature' ? undefined : 0.7);
      expect(requests).toHaveLength(3);
      expect(requests[2].body).toMatchObject(sent);
    },
  );

  test('is dropped when both of its names are unknown', async () => {
    const { sample } = await serve({
      reply: ({ body }) => {
        const name = Object.keys(body).find((field) => field.endsWith('seed'));
        return name
          ? gemini(400, `Invalid JSON payload received. Unknown name "${name}"`)
          : 'Paris';
      },
    });
    expect(await sample({ seed: 1 })).toMatchObject({ text: 'Paris', used: { seed: undefined } });
  });

  test('is still sent with another temperature', async () => {
    const tooHot = openai(400, { message: 'temperature must be at most 1' });
    const { sample } = await serve({
      reply: ({ body }) => (body.temperature === 2 ? tooHot : 'Paris'),
    });
    expect((await sample({ temperature: 2 })).used.temperature).toBeUndefined();
    expect((await sample()).used.temperature).toBe(0.7);
  });
});

describe('secrets', () => {
  test.each([
    KEY,
    'sk-proj-****************9XyZ',
    'sk***yZ',
    'sk-...9XyZ',
    KEY.slice(0, 14),
    '9XyZ',
    'gate=Tok3n/77',
    'gate%3DTok3n%2F77',
  ])('the echo %s is hidden', async (echo) => {
    const reply = () => openai(401, { message: `Incorrect API key provided: ${echo} here` });
    const { sample } = await serve({ reply }, {}, { headers: { 'x-gate': 'gate=Tok3n/77' } });
    expect((await sample()).error).toContain('provided: [hidden] here');
  });

  test('go only to the origin they were entered for', async () => {
    const secrets = { origin: 'https://example.com', headers: { 'x-gate': 'open' } };
    const { sample, requests } = await serve({ reply: () => ({ status: 401 }) }, {}, secrets);
    expect((await sample()).error).toMatch(/entered for another address/);
    expect(JSON.stringify(requests)).not.toMatch(/authorization|x-gate/);
  });

  test('do not follow a redirect', async () => {
    const other = await serve({ reply: () => 'Paris' });
    const headers = { location: `${other.baseUrl}/chat/completions` };
    const { sample } = await serve({ reply: () => ({ status: 307, headers }) });
    expect((await sample()).error).toMatch(/redirects/);
    expect(other.requests).toEqual([]);
  });

  test('that cannot be sent are not quoted', async () => {
    const { sample } = await serve({ reply: () => 'Paris' }, {}, { key: `${KEY}”` });
    expect((await sample()).error).toBe(
      'The key has a curly quote at position 33. Copy it again from its source.',
    );
  });
});
