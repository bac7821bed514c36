import { expect, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { embeddingsReply } from '../../support/model-server';
import { PACE, startMonitored } from '../../support/monitored';

const failure = (status, message) => ({ status, body: { error: { message } } });
const never = () => new Promise(() => {});
const isScorer = ({ body }) => body.model === 'scorer';
const scoring = (reply) => (request, index) => (isScorer(request) ? reply(request) : `A${index}`);

async function setUp(reply, method = 'answer') {
  const tab = await startMonitored(reply);
  const { api, endpoint, server } = tab;
  const scorerId = await tab.saveEndpoint({ name: 'Second', model: 'scorer' });
  const scorer = { endpoint: { ...endpoint, id: scorerId, name: 'Second', model: 'scorer' } };
  const suiteId = await api.suites.save({
    name: 'S',
    prompts: Array.from({ length: 20 }, (_, at) => ({ prompt: `P${at}` })),
    settings: {
      ...DEFAULT_SETTINGS,
      samples: 2,
      method,
      scorer: { endpointId: scorerId, model: 'scorer' },
    },
  });
  const cancel = new AbortController();
  const task = { signal: cancel.signal, report: () => {} };
  return {
    ...tab,
    scorerId,
    cancel,
    run: () => api.suites.run(suiteId, [{ endpoint, scorer }], task),
    grid: (id) => api.suites.grid(id, { offset: 0, size: 25 }),
    asked: () => server.requests.filter((request) => !isScorer(request)).length,
    target: { subject: { suiteId, name: 'S' }, endpointIds: [endpoint.id] },
  };
}

test.each(['judge', 'embedding'])('a rejected key of the %s stops the column', async (method) => {
  const { run, grid, api, server, asked, scorerId } = await setUp(
    scoring(() => failure(401, 'Incorrect API key')),
    method,
  );
  const { columns, counts, rows } = await grid(await run());
  expect((await api.suites.list())[0].runs[0].columns[0]).toMatchObject({
    error: expect.stringMatching(/^The scorer, scorer on Second, could not .*HTTP 401/),
    needsKey: true,
    scorerId,
  });
  expect(server.requests.filter(isScorer)).toHaveLength(2);
  expect(asked()).toBeLessThanOrEqual(12);
  expect([columns[0].failed, counts.failed]).toEqual([20, 20]);
  expect(rows[0].cells[0]).toMatchObject({ usable: 2, error: expect.stringContaining('401') });
});

test('answers that the scorer refuses cost only their cell, which says why', async () => {
  const { run, grid } = await setUp((request, index) => {
    const { body, prompt } = request;
    if (body.model !== 'scorer') return `${prompt}: ${index}`;
    return body.input[0].startsWith('P1:')
      ? failure(403, 'Forbidden')
      : embeddingsReply(request, () => [1, 0]);
  }, 'embedding');
  const { columns, counts, rows } = await grid(await run());
  expect(columns[0]).toMatchObject({ isStopped: false, failed: 1 });
  expect(counts.failed).toBe(1);
  expect(rows[0]).toMatchObject({ index: 1, cells: [{ error: expect.stringContaining('403') }] });
});

test('stores the cells behind one that hangs, each in its place', async () => {
  let release;
  const { run, grid, stored } = await setUp(({ prompt }, index) =>
    index === 1 ? new Promise((resolve) => (release = () => resolve(prompt))) : prompt,
  );
  const running = run();
  await vi.waitFor(async () => expect(await stored('runs')).toHaveLength(19), { timeout: 10_000 });
  release();
  const { rows, complete } = await grid(await running);
  expect(complete).toBe(true);
  expect(rows.map(({ index, cells }) => [index, cells[0].answers[0].text])).toEqual(
    Array.from({ length: 20 }, (_, at) => [at, `P${at}`]),
  );
});

async function untilHeld(asked) {
  await vi.waitFor(() => expect(asked()).toBeGreaterThanOrEqual(6));
  // Without a limit, the rest of the suite would be asked meanwhile.
  await new Promise((resolve) => setTimeout(resolve, 300));
}

test('asks only a few prompts ahead of a slow scorer, and a cancel keeps those', async () => {
  const { run, asked, cancel, stored } = await setUp(scoring(never), 'judge');
  const running = run();
  await untilHeld(asked);
  cancel.abort();
  await expect(running).rejects.toThrow(/abort/i);
  expect(asked()).toBeLessThanOrEqual(12);
  expect(await stored('runs')).toHaveLength(asked() / 2);
});

test('pausing a monitor that waits for its scorer stores no faults', async () => {
  const { api, target, turns, scheduler, asked, stored } = await setUp(scoring(never), 'judge');
  const id = await api.monitors.save(target, PACE);
  const going = turns(1);
  await untilHeld(asked);
  await api.monitors.setPaused(id, true);
  await scheduler.tick();
  await going;
  expect(await stored('runs')).toEqual([]);
});

test('a monitor’s cap counts the control request', async () => {
  const { api, target, turns, server, stored, workspace } = await setUp(({ prompt }) =>
    prompt === 'P0' ? failure(403, 'Forbidden') : 'A',
  );
  await api.monitors.save(target, PACE);
  await turns(1);
  expect((await stored('suiteRuns'))[0].models[0].error).toBeUndefined();
  expect(server.requests.filter(({ prompt }) => prompt === 'P19')).toHaveLength(3);
  expect(workspace.store.all('monitors')[0].schedule.spent.requests).toBe(server.requests.length);
});
