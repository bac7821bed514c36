import { expect, onTestFinished, test } from 'vitest';
import { rowAt } from '../../../src/core/episodes/columns';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { startModelServer } from '../../support/model-server';
import { startApi } from '../../support/workspace';

const KEY = 'sk-very-secret-0123456789';
const ALL = { offset: 0, size: 20 };

async function setUp(reply, options) {
  const server = await startModelServer({ reply });
  onTestFinished(server.close);
  const started = await startApi(options);
  const { baseUrl } = server;
  const endpoint = { id: 'e', name: 'Local', preset: 'custom', baseUrl, model: 'm', extraBody: {} };
  const secrets = { origin: new URL(baseUrl).origin, key: KEY, headers: {} };
  const run = (changes, task = unwatchedTask()) =>
    started.api.probes.run(
      { endpoint, secrets },
      { ...DEFAULT_SETTINGS, prompt: 'Capital?', samples: 2, ...changes },
      task,
    );
  const stored = async () =>
    JSON.stringify(await started.backend.read(await started.backend.keys('')));
  return { ...started, server, endpoint, secrets, run, stored };
}

test('runs become the episodes of one series, in order although the clock goes back', async () => {
  const replies = ['a', 'b', '', '', 'a', 'a'];
  let clock = 5000;
  const { run, backend } = await setUp((_, index) => replies[index], { now: () => clock });
  const outcomes = [];
  for (; outcomes.length < 3; clock -= 10) outcomes.push(await run());

  const { api, workspace } = await startApi({ backend });
  const { seriesId } = outcomes[0].record;
  const episodes = await workspace.cache.load(seriesId);
  const rows = [0, 1, 2].map((index) => rowAt(episodes, index));
  expect(rows).toMatchObject([
    { time: 5000, ci_out: 65535, ci_ema_out: 65535, tokens: 22, latency_ms: expect.any(Number) },
    { time: 5000, fault: true, fault_code: 1 },
    { time: 5000, ci_out: 0, ci_ema_out: 45875 },
  ]);
  expect(rows[1].ci_out).toBeUndefined();
  expect((await api.probes.open({ seriesId, episode: 3 })).run.samples).toEqual(
    outcomes[2].run.samples,
  );
  expect(await api.probes.open({ seriesId, episode: 4 })).toBeNull();
});

test('runs that end together get an episode each', async () => {
  const { run } = await setUp(() => 'a');
  const outcomes = await Promise.all([run(), run(), run()]);
  expect(outcomes.map(({ record }) => record.episode).sort()).toEqual([1, 2, 3]);
});

test('other settings start another series in the same dataset', async () => {
  const { run, catalogue } = await setUp(() => 'a');
  await run({ system: 'Be brief.' });
  await run({ system: 'Be kind.' });
  const name = 'Capital? · 2 samples, system prompt';
  expect(catalogue().datasets).toMatchObject([
    { name: 'm on Local', origin: 'probe', series: [{ name }, { name: `${name} (2)` }] },
  ]);
});

test('streams text in batches, and stores nothing when cancelled', async () => {
  const { run, backend } = await setUp(() => ({ chunks: Array(200).fill('x'), end: 'hang' }));
  const controller = new AbortController();
  let reports = 0;
  const report = (changes) => {
    reports++;
    if (changes.some(([, { text }]) => text.length === 200)) controller.abort();
  };
  await expect(run({}, { signal: controller.signal, report })).rejects.toThrow();
  expect(reports).toBeLessThan(200);
  expect(await backend.keys('')).toEqual([]);
});

test('refuses bad settings before any request', async () => {
  const { run, server } = await setUp(() => 'a');
  await expect(run({ samples: 51 })).rejects.toThrow('from 2 to 50');
  expect(server.requests).toEqual([]);
});

test('a run that cannot be saved is returned whole, and can be saved later, once', async () => {
  const { run, backend, api, catalogue } = await setUp(() => 'a');
  const { write } = backend;
  backend.write = () => Promise.reject(new DOMException('', 'QuotaExceededError'));
  const outcome = await run();
  expect(outcome).toEqual({
    run: expect.anything(),
    saveError: expect.stringContaining('no room'),
  });
  expect(await backend.keys('')).toEqual([]);

  backend.write = write;
  await api.probes.save(outcome.run);
  await api.probes.save(outcome.run);
  expect(catalogue().datasets[0].series[0].length).toBe(1);
});

test('removing a series removes its runs and no others', async () => {
  const { run, api, stored } = await setUp(({ prompt }) => `About ${prompt}`);
  const { record } = await run({ prompt: 'doomed' });
  await run({ prompt: 'kept' });
  await api.catalogue.removeSeries([record.seriesId]);
  expect(await stored()).not.toContain('doomed');
  expect((await api.probes.history(ALL)).rows).toMatchObject([{ promptStart: 'kept' }]);
});

test('a damaged run is reported', async () => {
  const { run, api, backend } = await setUp(() => 'a');
  const { id } = (await run()).record;
  await backend.write(new Map([[`blob/${id}`, { samples: 3 }]]));
  await expect(api.probes.open({ id })).rejects.toThrow('cannot be read');
});

test('the history is searched and paged, newest first', async () => {
  let clock = 0;
  const { run, api } = await setUp(({ prompt }) => (prompt === 'France' ? 'Paris' : 'Other'), {
    now: () => ++clock,
  });
  for (const prompt of ['France', 'Spain', 'Italy']) await run({ prompt });
  const prompts = async (request) =>
    (await api.probes.history({ ...ALL, ...request })).rows.map((row) => row.promptStart);
  expect(await prompts({ size: 2 })).toEqual(['Italy', 'Spain']);
  expect(await prompts({ size: 2, offset: 40 })).toEqual(['France']);
  expect(await prompts({ size: 1, offset: 1 })).toEqual(['Spain']);
  expect((await api.probes.search('local PARIS')).found).toMatchObject([{ promptStart: 'France' }]);
  expect(await api.probes.search('Peru')).toEqual({ found: [], searched: 3 });
});

test('the search reads whole prompts and answers, and what a run gains', async () => {
  const filler = 'word '.repeat(200);
  const { run, api, backend, endpoint } = await setUp((_, index) => `${filler}Ärger${index}(x)`);
  const first = await run({ prompt: `${filler}needle`, system: 'Be terse', samples: 7 });
  const damaged = await run({ prompt: 'Damaged' });
  await backend.write(new Map([[`blob/${damaged.run.id}`, 3]]));
  const found = async (search) => (await api.probes.search(search)).found;

  expect(await found('ärger6(X) local')).toMatchObject([
    { id: first.run.id, excerpt: expect.stringMatching(/^…[a-z ]+Ärger6\(x\)$/) },
  ]);
  expect(await found('NEEDLE terse')).toHaveLength(1);
  expect(await found('damaged')).toEqual([damaged.record]);
  expect(await found('needle damaged')).toEqual([]);
  expect(await found('n.edle')).toEqual([]);
  expect(await found('Ärger12')).toEqual([]);

  await api.probes.sampleMore({ endpoint }, first.run, unwatchedTask());
  expect(await found('Ärger12')).toHaveLength(1);
});

test('a key is stored only while it is to be remembered, and only for its origin', async () => {
  const body = { error: { message: `Incorrect API key ${KEY}` } };
  const { run, api, endpoint, secrets, stored } = await setUp(() => ({ status: 401, body }));
  await run();
  await api.endpoints.save({ endpoint, secrets, remember: false });
  expect(api.endpoints.list()).toEqual([{ endpoint, usesSecrets: true }]);
  expect(await stored()).not.toContain(KEY);

  const moved = { ...endpoint, baseUrl: 'https://other.invalid/v1' };
  for (const forget of [
    () => api.endpoints.save({ endpoint, secrets, remember: false }),
    () => api.endpoints.save({ endpoint: moved, secrets, remember: true }),
    () => api.endpoints.remove(endpoint.id),
  ]) {
    await api.endpoints.save({ endpoint, secrets, remember: true });
    expect(api.endpoints.list()[0].remembered).toMatchObject(secrets);
    await forget();
    expect(await stored()).not.toContain(KEY);
  }
});

test('deleting a series with a damaged run leaves no row and no count behind', async () => {
  const { run, api, backend } = await setUp(() => 'Paris');
  const { record } = await run();
  await backend.write(new Map([[`record/runs/${record.id}`, 3]]));
  await api.catalogue.removeSeries([record.seriesId]);
  expect([await api.probes.history(ALL), await backend.keys('index/')]).toEqual([
    { rows: [], offset: 0, total: 0 },
    [],
  ]);
});
