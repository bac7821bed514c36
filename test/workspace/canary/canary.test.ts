import { expect, test, vi } from 'vitest';
import { CANARY_PACE, CANARY_PROMPTS, canarySeriesId } from '../../../src/core/canary';
import { seededRandom } from '../../../src/core/random';
import { learntBlobId } from '../../../src/io/storage/records/changes';
import { logprobsReply } from '../../support/model-server';
import { startMonitored } from '../../support/monitored';
import { modelOf, shifted, topTokens } from '../../support/simulated-servers';
import { startApi } from '../../support/workspace';

vi.setConfig({ testTimeout: 60_000 });
const task = { signal: new AbortController().signal, report: () => {} };
const DOWN = { status: 401, body: { error: { message: 'Incorrect API key' } } };

async function setUp({ noise = 0, instead } = {}) {
  const random = seededRandom(1);
  const usual = modelOf(random);
  const served = { backends: [usual], instead };
  const tab = await startMonitored(({ prompt }) => {
    const model = served.backends[Math.floor(random() * served.backends.length)];
    const top = topTokens(model[CANARY_PROMPTS.indexOf(prompt)], noise, random);
    return served.instead?.(prompt) ?? logprobsReply(top);
  });
  const seriesId = canarySeriesId(tab.endpoint);
  return {
    ...tab,
    served,
    usual,
    seriesId,
    other: (by) => shifted(usual, by, random),
    start: () => tab.api.monitors.startCanary({ endpoint: tab.endpoint }, task),
    rounds: (count) => tab.turns(count, CANARY_PACE.everyMs),
    kind: async () => (await tab.api.monitors.canaryStatus(seriesId)).kind,
    column: async (name) => [...(await tab.workspace.cache.load(seriesId)).columns.get(name)],
    messages: async () => (await tab.stored('notices')).map(({ notice }) => notice.message),
  };
}

async function setUpChanged() {
  const tab = await setUp();
  await tab.start();
  await tab.rounds(10);
  tab.served.backends = [tab.other(0.1)];
  await tab.rounds(3);
  return tab;
}

test('one call makes one monitor, whose series has a distance and no CI', async () => {
  const { api, start, rounds, kind, server, workspace, seriesId, column } = await setUp();
  expect([await start(), await start()]).toEqual([{}, {}]);
  expect(api.monitors.list()).toMatchObject([{ name: 'Canary', schedule: CANARY_PACE }]);
  await rounds(2);
  expect(server.requests).toHaveLength(1 + 16);
  expect(api.monitors.list()[0].schedule.spent.requests).toBe(16);
  expect(await kind()).toBe('learning');
  expect(await column('logprob_distance')).toEqual([NaN, 0]);
  expect(workspace.store.get('series', seriesId).columns).not.toContain('ci_out');
});

test('it is quiet for 100 rounds on a noisy server with two backends', async () => {
  const { start, rounds, served, other, column, stored } = await setUp({ noise: 0.08 });
  served.backends.push(other(0.3));
  await start();
  await rounds(100);
  expect(await column('answers_changed')).toEqual(Array(100).fill(0));
  expect(await stored('firings')).toEqual([]);
});

test('a swap fires with its sentence, and the model’s return ends it', async () => {
  const { served, usual, rounds, column, messages, workspace, seriesId } = await setUpChanged();
  expect(workspace.store.get('series', seriesId).change.since).toBe(11);
  served.backends = [usual];
  await rounds(2);
  expect((await column('answers_changed')).join('')).toBe('000000000000110');
  expect(await messages()).toEqual([
    expect.stringContaining('Since run 11, the model or its serving has changed'),
    expect.stringContaining('usual ones again'),
  ]);
});

test('a change is accepted at once, and that outlives a reload and an outage', async () => {
  const { api, seriesId, served, backend, rounds, kind, column } = await setUpChanged();
  await api.changes.accept(seriesId);
  const reloaded = await startApi({ backend });
  expect((await reloaded.api.monitors.canaryStatus(seriesId)).kind).toBe('unchanged');
  served.instead = () => DOWN;
  await rounds(1);
  served.instead = undefined;
  await rounds(4);
  expect([await kind(), (await column('answers_changed')).slice(12).join('')]).toEqual([
    'unchanged',
    '100000',
  ]);
});

test('a lost state is learnt again, and is not called a return', async () => {
  const { workspace, seriesId, rounds, kind, messages } = await setUpChanged();
  await workspace.store.transact((draft) => draft.putBlob(learntBlobId(seriesId), 'torn'));
  await rounds(1);
  expect([await kind(), (await messages()).at(-1)]).toEqual([
    'learning',
    expect.stringContaining('could not be read'),
  ]);
});

test.each([
  ['is down', () => DOWN, 'down', /key/],
  ['stops giving log probabilities', () => 'Hi', 'no-logprobs', /without log probabilities/],
])('a server that %s gives faults, and the change stands', async (_, instead, fault, words) => {
  const { served, rounds, kind, column, messages } = await setUpChanged();
  served.instead = instead;
  await rounds(2);
  expect(await kind()).toBe(fault);
  expect((await column('fault')).slice(-3)).toEqual([0, 1, 1]);
  expect((await column('answers_changed')).slice(-3)).toEqual([1, 1, 1]);
  expect(await messages()).toContainEqual(expect.stringMatching(words));
});

test('a round in which a few prompts fail is judged by the rest', async () => {
  const instead = (prompt) => (CANARY_PROMPTS.indexOf(prompt) < 3 ? 'Hi' : undefined);
  const { start, rounds, kind, column } = await setUp({ instead });
  await start();
  await rounds(11);
  expect([await kind(), (await column('failed')).at(-1)]).toEqual(['unchanged', 3 / 8]);
});

test('no canary starts without log probabilities, or on a server that is down', async () => {
  const { api, start, served } = await setUp({ instead: () => 'Hi' });
  expect(await start()).toEqual({ lack: 'The server answered without log probabilities.' });
  served.instead = () => DOWN;
  await expect(start()).rejects.toThrow(/key/);
  expect(api.monitors.list()).toEqual([]);
});
