import fs, { readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startWebhookServer } from '../support/webhook-server';
import { HIGH, minute, runs, timed, told } from './runs';
import { waver } from './waver';

/** The pauses that the command asked for, in milliseconds. Each really lasts a twentieth of that. */
let pauses;

beforeEach(() => {
  const sleep = timers.setTimeout;
  pauses = [];
  vi.spyOn(timers, 'setTimeout').mockImplementation((ms) => (pauses.push(ms), sleep(ms / 20)));
  syncBuiltinESMExports();
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

async function receiver(kind = 'webhook') {
  const hook = await startWebhookServer({ kind });
  onTestFinished(async () => void (await hook.close()));
  return hook;
}

async function afterQuietRun() {
  const hook = await receiver();
  const all = runs([HIGH], '--webhook', hook.url);
  await all.run(timed([0]));
  return { hook, ...all };
}

test('a first run sends one notice, as bad as the firing has become', async () => {
  const hook = await receiver();
  const { run } = runs([{ ...HIGH, criticalWhen: 'value > 8' }], '--webhook', hook.url);
  expect((await run(timed([9, 0, 6, 9]))).code).toBe(2);
  expect(hook.received).toMatchObject([
    { schemaVersion: 1, reason: 'crossed', severity: 'critical', episode: 3, time: minute(2) },
  ]);
});

test('an episode without a time is stamped now', async () => {
  const { hook, run } = await afterQuietRun();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2031, 0, 1) });
  await run('value\n9\n').finally(() => vi.useRealTimers());
  expect(hook.received).toMatchObject([{ episode: 2, time: '2031-01-01T00:00:00.000Z' }]);
});

test('a breach that comes and goes while the receiver is down arrives later, in order', async () => {
  const { hook, run, path } = await afterQuietRun();
  await hook.stop();
  const firing = await run(timed([0, 9]));
  expect([firing.code, firing.status]).toEqual([3, 'warn']);
  const over = await run(timed([0, 9, 0]));
  expect([over.code, over.status]).toEqual([3, 'ok']);
  expect(over.stderr).toContain('2 notices wait for the next run.');
  expect(over.stdout + over.stderr + readFileSync(path, 'utf8')).not.toMatch(/s3cret|127\.0/);
  await hook.start();
  for (let again = 0; again < 2; again++) expect((await run(timed([0, 9, 0]))).code).toBe(0);
  expect(told(hook.received)).toEqual(['2 crossed', '3 recovered']);
});

test.each([
  ['passing faults are retried', [{ status: 503 }, { status: 429 }], 0, 4],
  ['the rest wait behind a lasting fault', Array(3).fill({ status: 500 }), 3, 3],
  ['a refusal is left to the next run', [{ status: 404 }], 3, 1],
  ['so is a long pause', [{ status: 429, headers: { 'retry-after': '600' } }], 3, 1],
])('%s', async (_, refusals, code, posts) => {
  const { hook, run } = await afterQuietRun();
  hook.refusals.push(...refusals);
  expect([(await run(timed([0, 9, 0]))).code, hook.posts.length]).toEqual([code, posts]);
  await run(timed([0]));
  expect(told(hook.received)).toEqual(['2 crossed', '3 recovered']);
});

test('retries pause for longer each time, or as long as the receiver asks', async () => {
  const { hook, run } = await afterQuietRun();
  hook.refusals.push({ status: 503 }, { status: 503 });
  await run(timed([0, 9]));
  hook.refusals.push({ status: 429, headers: { 'retry-after': '2' } });
  await run(timed([0, 9, 0]));
  expect(pauses).toEqual([250, 750, 2000]);
});

test('a notice that is always refused is given up, aloud, once a later one is taken', async () => {
  const { hook, run, path } = await afterQuietRun();
  const state = () => JSON.parse(readFileSync(path, 'utf8'));
  hook.refusals.push({ status: 422 }, { status: 422 });
  expect((await run(timed([0, 9, 0, 9]))).code).toBe(3);
  expect(hook.received).toEqual([]);
  const second = await run(timed([0]));
  expect(second.code).toBe(3);
  expect(second.stderr).toMatch(/Gave up.*422.*At episode 2: High fires on default/);
  expect(told(hook.received)).toEqual(['3 recovered', '4 crossed']);
  expect((await run(timed([0]))).code).toBe(2);
  expect([state().outbox, told(state().givenUp)]).toEqual([[], ['2 crossed']]);
});

test.each([
  ['a receiver that refuses all', [404, 404, 404, 404, 404]],
  ['a passing fault behind a refusal', [400, 400, 503, 503, 503, 400, 503, 503, 503]],
])('%s loses nothing and keeps the order', async (_, statuses) => {
  const { hook, run } = await afterQuietRun();
  hook.refusals.push(...statuses.map((status) => ({ status })));
  for (let again = 0; again < 3; again++)
    expect((await run(timed([0, 9, 0]))).stderr).toContain('2 notices wait');
  expect((await run(timed([0]))).code).toBe(0);
  expect(told(hook.received)).toEqual(['2 crossed', '3 recovered']);
});

test('a notice is on disk while it is sent, and not after', async () => {
  const { run, path } = await afterQuietRun();
  const outbox = () => told(JSON.parse(readFileSync(path, 'utf8')).outbox);
  const [seen, send] = [[], fetch];
  vi.stubGlobal('fetch', (url, init) => (seen.push(outbox()), send(url, init)));
  await run(timed([0, 9, 0]));
  expect([...seen, outbox()]).toEqual([['2 crossed', '3 recovered'], ['3 recovered'], []]);
});

test('nothing is sent if the state cannot be saved', async () => {
  const { hook, run } = await afterQuietRun();
  const full = Object.assign(new Error('No space left'), { code: 'ENOSPC' });
  vi.spyOn(fs, 'fsync').mockImplementation((_, done) => done(full));
  expect(await run(timed([0, 9]))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Cannot write'),
  });
  expect(hook.posts).toEqual([]);
});

test('overlapping runs neither lose nor double a notice', async () => {
  const { hook, run } = await afterQuietRun();
  const names = ['a', 'b', 'c', 'd'];
  await Promise.all(names.map((name) => run(timed([0, 9, 0]) + timed([9], 1, name))));
  await run(names.map((name) => timed([9], 1, name)).join(''));
  expect(hook.received.map(({ series }) => series).sort()).toEqual([
    ...names,
    'default',
    'default',
  ]);
});

test('a run without --webhook adds nothing to the outbox, and leaves what waits', async () => {
  const hook = await receiver();
  const { run } = runs();
  hook.refusals.push({ status: 404 });
  await run(timed([9]), '--webhook', hook.url);
  const { code, stderr } = await run(timed([9, 0]));
  expect([code, stderr]).toEqual([0, expect.stringContaining('holds 1 notice')]);
  await run(timed([9, 0]), '--webhook', hook.url);
  expect(told(hook.received)).toEqual(['1 crossed']);
});

test.each([
  ['slack', 'https://hooks.slack.com/services/T/B/x', 'blocks'],
  ['discord', 'https://discord.com/api/webhooks/1/x', 'allowed_mentions'],
])('a %s URL gets its own format', async (kind, url, field) => {
  const hook = await receiver(kind);
  const send = fetch;
  // Whatever the address, the request goes to loopback.
  vi.stubGlobal('fetch', (to, init) => send(hook.url + new URL(to).search, init));
  const { run } = runs([{ ...HIGH, message: '<!channel> @everyone' }]);
  expect((await run(timed([9]), '--webhook', url)).code).toBe(2);
  expect(hook.received[0]).toHaveProperty(field);
});

test.each([
  [['--rules', 'r', '--webhook', 's3cret'], '--webhook needs --state'],
  [['--state', 's'], '--state needs --rules'],
  [['--rules', 'r', '--state', ''], '--state needs the path'],
  [['--rules', 'r', '--state', 's', '--webhook', 's3cret'], 'must be a whole address'],
])('refuses %j', async (flags, message) => {
  const { code, stderr } = await waver(['check', '-', ...flags]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).not.toContain('s3cret');
});

const CHATS = [
  ['slack', 'https://hooks.slack.com/services/T/B/x'],
  ['discord', 'https://discord.com/api/webhooks/1/x'],
];

/** Sends every request to a receiver on loopback, whatever its address, and notes its User-Agent. */
async function standIn(kind) {
  const hook = await receiver(kind);
  const [send, agents] = [fetch, []];
  vi.stubGlobal('fetch', (to, init) => {
    agents.push(new Headers(init.headers).get('user-agent'));
    return send(hook.url + new URL(to).search, init);
  });
  return { hook, agents };
}

const OVERLAPPING = [
  HIGH,
  { name: 'Higher', when: 'value > 6' },
  { name: 'Highest', when: 'value > 8', severity: 'critical' },
];
const TWO_SPELLS = [0, 6, 7, 9, 7, 6, 0, 0, 7, 0];

test.each(CHATS)(
  '%s gets one message for an event, one as it turns critical and one at its end',
  async (kind, url) => {
    for (const stride of [1, 4, 9]) {
      const { hook, agents } = await standIn(kind);
      const { run } = runs(OVERLAPPING, '--webhook', url);
      for (let end = 1; end < 10 + stride; end += stride)
        await run(timed(TWO_SPELLS.slice(0, end)));
      const headings = hook.received.map(
        (body) => /Firing|Escalated|Recovered/.exec(JSON.stringify(body))[0],
      );
      expect(headings).toEqual(['Firing', 'Escalated', 'Recovered', 'Firing', 'Recovered']);
      const agent =
        kind === 'discord' ? expect.stringMatching(/^DiscordBot \(\S+, [\d.]+\)$/) : null;
      expect(agents).toEqual(Array(5).fill(agent));
      vi.unstubAllGlobals();
    }
  },
);

test('a generic webhook gets every notice, with the id of its event', async () => {
  const hook = await receiver();
  const { run } = runs(OVERLAPPING, '--webhook', hook.url);
  for (const [at, value] of TWO_SPELLS.entries()) await run(timed([value], at));
  const events = hook.received.map(({ event }) => event);
  expect(events.map((event) => events.indexOf(event))).toEqual([0, 0, 0, 0, 0, 0, 6, 6, 6, 6]);
  expect(events[0]).toEqual(expect.any(String));
});

test('an open firing does not hide a silence from a chat', async () => {
  const [kind, url] = CHATS[0];
  const { hook } = await standIn(kind);
  const { run } = runs([HIGH], '--webhook', url);
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(minute(90)) });
  onTestFinished(() => void vi.useRealTimers());
  await run(timed([9]));
  for (const input of ['', timed([9])]) await run(input, '--max-age', '1h');
  expect(hook.received.map(({ text }) => text)).toEqual([
    expect.stringContaining('High fires'),
    expect.stringContaining('default has fallen silent'),
  ]);
});

test('what starts in a snooze is announced after it, before its recovery', async () => {
  const hook = await receiver();
  const { run } = runs([{ ...HIGH, snoozedUntil: minute(3) }], '--webhook', hook.url);
  const counts = [];
  for (const [at, value] of [0, 9, 9, 9, 0].entries()) {
    await run(timed([value], at));
    counts.push(hook.received.length);
  }
  expect([counts, told(hook.received)]).toEqual([
    [0, 0, 0, 1, 2],
    ['2 crossed', '5 recovered'],
  ]);
});

test('a chat is not reminded of a firing unless its rule names a cooldown', async () => {
  const [kind, url] = CHATS[0];
  const { hook } = await standIn(kind);
  for (const more of [{}, { cooldown: '1h' }]) {
    const { run } = runs([{ ...HIGH, ...more }], '--webhook', url);
    for (const at of [0, 61]) await run(timed([9], at));
  }
  expect(hook.received.map(({ text }) => text.includes('still fires'))).toEqual([
    false,
    false,
    true,
  ]);
});
