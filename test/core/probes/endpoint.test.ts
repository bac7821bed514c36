import { expect, test } from 'vitest';
import {
  checkBaseUrl,
  checkExtraBody,
  checkHeaders,
  checkKey,
  routeUrl,
  suggestBaseUrl,
} from '../../../src/core/probes/endpoint';
import { PRESETS } from '../../../src/core/probes/presets';
import { sampleWarnings, type Sample } from '../../../src/core/probes/sample';

const AZURE = 'https://r.openai.azure.com/openai/deployments/d';

test.each([
  [checkBaseUrl, ' https://a.example/v1/chat/completions/ ', 'https://a.example/v1'],
  [checkBaseUrl, 'localhost:8080/v1/', 'http://localhost:8080/v1'],
  [checkBaseUrl, 'a.example/v1#top', 'https://a.example/v1'],
  [checkBaseUrl, `${AZURE}/chat/completions?api-version=1`, `${AZURE}?api-version=1`],
  [checkKey, ' Bearer abc\n', 'abc'],
  [checkKey, '', ''],
  [checkHeaders, 'X-A: b:c\r\n\nx-d:e', { 'x-a': 'b:c', 'x-d': 'e' }],
  [checkExtraBody, '{"top_p": 1}', { top_p: 1 }],
  [checkExtraBody, ' ', {}],
])('accepts input %#', (check, text, value) => {
  expect(check(text)).toEqual({ ok: true, value });
});

test.each([
  [checkBaseUrl, '', /Enter the base URL/],
  [checkBaseUrl, 'sk-hunter2', /not a URL/],
  [checkBaseUrl, 'ftp://a.example', /must start with/],
  [checkBaseUrl, 'https://me:hunter2@a.example', /key or password/],
  [checkBaseUrl, 'https://a.example/v1?api_key=hunter2', /key or password/],
  [checkKey, '“hunter2”', /curly quote at position 1/],
  [checkKey, 'hunter2 x', /space/],
  [checkHeaders, 'a: b\nhunter2', /Line 2/],
  [checkHeaders, 'a: hunter2’', /curly quote/],
  [checkHeaders, 'Cookie: hunter2', /only the browser/],
  [checkHeaders, 'a: 1\nA: 2', /repeats/],
  [checkExtraBody, '{“a”: 1}', /curly/],
  [checkExtraBody, '[]', /one JSON object/],
  [checkExtraBody, '{"n": 3}', /Remove "n"/],
  [checkExtraBody, '{"seed": 3}', /probe's settings/],
])('refuses input %# without repeating it', (check, text, message) => {
  expect(check(text)).toEqual({ ok: false, error: expect.stringMatching(message) });
  expect(JSON.stringify(check(text))).not.toContain('hunter2');
});

test('a route goes before the query', () => {
  expect(routeUrl(`${AZURE}?api-version=1`, '/models')).toBe(`${AZURE}/models?api-version=1`);
});

test.each([
  ['http://localhost:9', 'http://localhost:9/v1'],
  ['https://api.groq.com', 'https://api.groq.com/openai/v1'],
  ['https://r.openai.azure.com', 'https://r.openai.azure.com/openai/v1'],
  [AZURE, undefined],
  ...Object.values(PRESETS).map(({ baseUrl }) => [baseUrl, undefined]),
])('for %s suggests %s', (baseUrl, suggestion) => {
  expect(suggestBaseUrl(baseUrl)).toBe(suggestion);
});

const free = { tokens: { prompt: 0, completion: 0, total: 0 } };
const seeded = { used: { seed: 0, changes: [] } };

test.each([
  [{}, {}, []],
  [{}, free, ['cache']],
  [free, { ...free, text: 'Lyon' }, []],
  [{ replyId: 'gen-abcdef' }, { replyId: 'gen-abcdef' }, ['cache']],
  [{ replyId: 'chatcmpl-145' }, { replyId: 'chatcmpl-145' }, []],
  [seeded, seeded, ['seed']],
  [free, { ...free, status: 'failed' }, []],
])('samples %j and %j warn of %j', (first, second, kinds) => {
  const plain = {
    status: 'usable',
    text: 'Paris',
    reasoning: '',
    cutOff: false,
    latencyMs: 1,
    used: { changes: [] },
  };
  const samples = [first, second].map((sample) => ({ ...plain, ...sample }) as Sample);
  expect(sampleWarnings(samples).map(({ kind }) => kind)).toEqual(kinds);
});

test('a credential is refused among the body fields, which are backed up', () => {
  const accepted = ['api_key', 'client_secret', 'prompt_cache_key', 'min_tokens'].map(
    (field) => checkExtraBody(JSON.stringify({ [field]: 1 })).ok,
  );
  expect(accepted).toEqual([false, false, true, true]);
});
