import { afterEach, expect, it, vi } from 'vitest';
import { testNotice } from '../../../src/core/alerts/messages';
import { sendNotice } from '../../../src/io/webhooks/send';

const HOOK = { kind: 'webhook', url: 'http://127.0.0.1/hook' };
const READABLE = { readable: true };
const TAKES_JSON = { readable: true, takesJson: true };
const RETRIED = { state: 'failed', retry: true };
const UNCONFIRMED = { state: 'unconfirmed' };

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/**
 * Sends through a stand-in for a browser's fetch, so no request leaves the process. `replies` gives
 * the status that the page can read for each kind of request, or a list of them in turn. A kind
 * without one throws, as a reply without CORS headers does. `channels.spec.ts` uses a real browser.
 */
async function send(target, { up = true, ...replies }) {
  const types = [];
  const limits = new Map();
  vi.stubGlobal('location', {});
  vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => {
    const limit = new AbortController();
    limits.set(limit.signal, limit);
    return limit.signal;
  });
  vi.stubGlobal('fetch', async (_url, { method, mode, headers, signal }) => {
    if (method === 'POST') types.push(headers ? 'json' : 'simple');
    const kind = method === 'POST' ? 'post' : headers ? 'jsonCheck' : 'check';
    const next = Array.isArray(replies[kind]) ? replies[kind].shift() : replies[kind];
    const reply = mode === 'no-cors' ? up && 200 : next;
    if (reply === 'hang') limits.get(signal).abort();
    if (reply === 'redirect') return { type: 'opaqueredirect', status: 0, text: async () => '' };
    if (typeof reply !== 'number') throw new TypeError('Failed to fetch');
    return new Response(null, { status: reply });
  });
  return { ...(await sendNotice(target, testNotice('n1', 0))), types };
}

it.each([
  ['never readable', HOOK, {}, UNCONFIRMED],
  ['never readable, and down', HOOK, { up: false }, RETRIED],
  ['never readable, and the POST hangs', HOOK, { post: 'hang' }, RETRIED],
  ['readable before', { ...HOOK, ...READABLE }, {}, RETRIED],
  ['readable in the check for JSON', HOOK, { jsonCheck: 204 }, { ...RETRIED, traits: TAKES_JSON }],
  ['readable in a plain check', HOOK, { check: 200 }, { ...RETRIED, traits: READABLE }],
  ['readable only where its gateway refuses a check', HOOK, { jsonCheck: 403 }, UNCONFIRMED],
  ['seen only to redirect', HOOK, { check: 'redirect' }, UNCONFIRMED],
  ['Slack', { kind: 'slack', url: 'https://hooks.slack.com/services/T/B/x' }, {}, RETRIED],
  ['another server that takes Slack’s format', { ...HOOK, kind: 'slack' }, {}, UNCONFIRMED],
  ['Discord', { ...HOOK, kind: 'discord' }, {}, RETRIED],
])('judges an unreadable POST to a receiver that is %s', async (_, target, replies, expected) => {
  expect(await send(target, replies)).toMatchObject(expected);
});

it.each([200, 404, 503])('learns that a receiver is readable from a %i', async (post) => {
  expect((await send(HOOK, { post })).traits).toEqual(READABLE);
});

it('keeps to JSON through an outage, and when one ends between two checks', async () => {
  expect((await send({ ...HOOK, ...TAKES_JSON }, {})).types).toEqual(['json']);
  const recovering = { jsonCheck: ['hang', 405], post: 200 };
  expect((await send({ ...HOOK, ...READABLE }, recovering)).types).toEqual(['json']);
});

it('goes on sending text/plain to a readable receiver that has never allowed JSON', async () => {
  expect(await send({ ...HOOK, ...READABLE }, { post: 200 })).toMatchObject({
    state: 'sent',
    types: ['simple'],
  });
});
