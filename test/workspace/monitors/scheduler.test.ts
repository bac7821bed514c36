import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { findGaps } from '../../../src/workspace/monitors/gaps';
import { Scheduler } from '../../../src/workspace/monitors/scheduler';
import { startModelServer } from '../../support/model-server';
import { startApi, storedRecords } from '../../support/workspace';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const START = Date.UTC(2026, 0, 1, 1);
const SETTINGS = { ...DEFAULT_SETTINGS, prompt: 'Capital of France?', samples: 2 };

async function setUp({ reply = () => 'Paris', key, dailyCap = 1000, settings } = {}) {
  const server = await startModelServer({ reply });
  onTestFinished(server.close);
  const clock = { time: START };
  const secrets = key && { origin: new URL(server.baseUrl).origin, key, headers: {} };

  // A tab with locks of its own: only the stored claim keeps two of these apart.
  async function openTab(backend) {
    const opened = await startApi({ backend, now: () => clock.time });
    const scheduler = new Scheduler(opened.workspace);
    // The first tick asks for the lock, and the next may only lift a hold.
    const after = async (ms) => {
      clock.time += ms;
      for (let count = 0; count < 3; count++) await scheduler.tick();
    };
    const monitor = () => opened.workspace.store.all('monitors')[0];
    const gaps = async (seriesId = monitor().seriesIds[0]) =>
      (await findGaps(opened.workspace.store, seriesId, clock.time)).map(({ from, to, reason }) => [
        (from - START) / MINUTE,
        (to - START) / MINUTE,
        reason,
      ]);
    const runs = async () =>
      (await storedRecords(opened.workspace.store, 'runs')).sort((a, b) => a.time - b.time);
    return { ...opened, scheduler, after, monitor, gaps, runs };
  }

  const tab = await openTab();
  const endpointId = await tab.api.endpoints.save({
    endpoint: {
      name: 'Local',
      preset: 'custom',
      baseUrl: server.baseUrl,
      model: 'm',
      extraBody: {},
    },
    secrets,
    remember: false,
  });
  const keys = { secrets: { [endpointId]: secrets } };
  tab.scheduler.keys = keys;
  const target = {
    subject: { settings: { ...SETTINGS, ...settings?.(endpointId) } },
    endpointIds: [endpointId],
  };
  const id = await tab.api.monitors.save(target, { everyMs: MINUTE, dailyCap });
  return {
    ...tab,
    server,
    clock,
    id,
    endpointId,
    keys,
    target,
    reload: () => openTab(tab.backend),
  };
}

test('runs at once and then once an interval, also across a reload', async () => {
  const { after, runs, reload } = await setUp();
  await after(0);
  await after(MINUTE - 1);
  expect(await runs()).toHaveLength(1);
  const next = await reload();
  await next.after(0);
  expect(await next.runs()).toHaveLength(1);
  await next.after(1);
  expect(await next.runs()).toHaveLength(2);
  expect(await next.gaps()).toEqual([]);
});

test('a tab that has not heard of a run does not repeat it', async () => {
  const { after, reload, server } = await setUp();
  const stale = await reload();
  await after(0);
  await stale.after(0);
  expect(server.requests).toHaveLength(2);
});

test('a jump of 15 hours gives one run, a gap and no burst', async () => {
  const { after, runs, gaps } = await setUp();
  await after(0);
  await after(15 * HOUR);
  await after(MINUTE - 1);
  expect(await runs()).toHaveLength(2);
  expect(await gaps()).toEqual([[1, 900, expect.stringContaining('slept')]]);
  await after(1);
  expect(await runs()).toHaveLength(3);
});

test('a sleep in the middle of a run leaves a gap too', async () => {
  const tab = await setUp({
    reply: (_, index) => {
      if (index === 0) tab.clock.time += 15 * HOUR;
      return 'Paris';
    },
  });
  await tab.after(0);
  expect(await tab.gaps()).toEqual([[1, 900, expect.stringContaining('slept')]]);
});

test('a clock that is set back does not stall it', async () => {
  const { after, runs, gaps } = await setUp();
  await after(0);
  await after(-15 * HOUR);
  await after(MINUTE);
  expect(await runs()).toHaveLength(3);
  expect(await gaps()).toEqual([]);
});

test('a closed browser leaves a gap', async () => {
  const { after, clock, reload } = await setUp();
  await after(0);
  clock.time += HOUR;
  const next = await reload();
  await next.after(0);
  expect(await next.gaps()).toEqual([[1, 60, 'No tab was open']]);
});

test('the cap holds across a reload, and renews at midnight', async () => {
  const { after, reload, server, id } = await setUp({ dailyCap: 5 });
  await after(0);
  await after(MINUTE);
  const next = await reload();
  await next.after(9 * MINUTE);
  expect(server.requests).toHaveLength(4);
  expect(await next.gaps()).toEqual([[2, 10, 'The daily cap was spent']]);
  await expect(next.api.monitors.runNow(id)).rejects.toThrow('over today’s cap');
  await next.after(23 * HOUR - 10 * MINUTE);
  expect(server.requests).toHaveLength(6);
  expect(await next.gaps()).toEqual([[2, 23 * 60, 'The daily cap was spent']]);
});

test('the scorer’s requests are counted before anything is sent', async () => {
  const counted = [];
  const tab = await setUp({
    settings: (endpointId) => ({ method: 'embedding', scorer: { endpointId, model: 'e' } }),
    reply: () => (counted.push(tab.monitor().schedule.spent.requests), 'Paris'),
  });
  await tab.after(0);
  expect(counted[0]).toBe(3);
});

const BUSY = { status: 429, headers: { 'retry-after': '0' } };
const NO_TEMPERATURE = {
  status: 400,
  body: { error: { message: "Unsupported parameter: 'temperature'", param: 'temperature' } },
};

test.each([
  ['retries', [BUSY, BUSY], undefined, 4],
  ['a repeat without a refused parameter', [NO_TEMPERATURE], undefined, 3],
  ['the scorer’s retries', ['Paris', 'Lyon', BUSY], 'judge', 4],
  ['no judge for identical answers', [], 'judge', 2],
  ['nothing after a bad key', [{ status: 401 }], undefined, 1],
])('the count is what was really sent: %s', async (_, first, method, sent) => {
  const counted = [];
  const tab = await setUp({
    settings: (endpointId) => method && { method, scorer: { endpointId, model: 'j' } },
    reply: (_, index) => {
      counted.push(tab.monitor().schedule.spent.requests - index);
      return first[index] ?? 'Paris';
    },
  });
  await tab.after(0);
  expect(tab.server.requests).toHaveLength(sent);
  expect(tab.monitor().schedule.spent.requests).toBe(sent);
  expect(Math.min(...counted), 'each is counted before it leaves').toBeGreaterThan(0);
});

test('retries stop at the cap, and take no planned request’s place', async () => {
  const { after, server, monitor } = await setUp({ dailyCap: 3, reply: () => BUSY });
  await after(0);
  await after(MINUTE);
  expect(server.requests).toHaveLength(3);
  expect(monitor().schedule).toMatchObject({ hold: 'cap', spent: { requests: 3 } });
  expect(monitor().last.error).toMatch(/429.*no room to ask again/);
});

test('what was paid for yesterday is not given back today', async () => {
  const tab = await setUp({
    reply: (_, index) => {
      if (index > 0) return { status: 401 };
      tab.clock.time += 23 * HOUR;
      return BUSY;
    },
  });
  await tab.scheduler.tick();
  await tab.scheduler.tick();
  expect(tab.server.requests).toHaveLength(2);
  expect(tab.monitor().schedule.spent.requests).toBe(1);
});

test('without its key it sends nothing and says so, until it gets the key', async () => {
  const { after, reload, server, keys } = await setUp({ key: 'sk-test' });
  await after(0);
  const next = await reload();
  await next.after(0);
  await next.after(1000);
  expect(next.monitor().schedule.hold).toBe('key');
  await next.after(10 * MINUTE - 1000);
  expect(server.requests).toHaveLength(2);
  expect(await next.gaps()).toEqual([[1, 10, 'No open tab had the key']]);

  next.scheduler.keys = keys;
  await next.after(0);
  expect(server.requests).toHaveLength(4);
  expect(server.requests[3].headers.authorization).toBe('Bearer sk-test');
  expect(await next.gaps()).toEqual([[1, 10, 'No open tab had the key']]);
});

test('a pause is a gap that outlives the monitor, and Run now does not end it', async () => {
  const { api, id, after, runs, gaps, monitor } = await setUp();
  await after(0);
  await api.monitors.setPaused(id, true);
  await after(5 * MINUTE);
  await api.monitors.runNow(id);
  await after(0);
  await after(5 * MINUTE);
  expect(await runs()).toHaveLength(2);
  const [seriesId] = monitor().seriesIds;
  await api.monitors.remove(id);
  expect(await gaps(seriesId)).toEqual([
    [1, 5, 'The monitor was paused'],
    [6, 10, 'The monitor was paused'],
  ]);
});

test('a pause stops a run that is under way', async () => {
  const { api, id, after, runs, server, scheduler } = await setUp({
    reply: () => new Promise(() => {}),
  });
  const hanging = after(0);
  await expect.poll(() => server.requests.length).toBeGreaterThan(0);
  await api.monitors.setPaused(id, true);
  await scheduler.tick();
  await hanging;
  expect(await runs()).toEqual([]);
});

test('a model that is down gives faults, and the monitor goes on', async () => {
  let down = true;
  const { after, runs, monitor } = await setUp({ reply: () => (down ? { status: 404 } : 'Paris') });
  await after(0);
  expect(monitor().last.error).toContain('404');
  down = false;
  await after(MINUTE);
  expect((await runs()).map(({ ci }) => ci)).toEqual([undefined, 0]);
});

test('a suite is repeated until it is deleted', async () => {
  const { api, id, endpointId, after, monitor, gaps, workspace } = await setUp();
  await api.monitors.remove(id);
  const { prompt, ...settings } = SETTINGS;
  const suiteId = await api.suites.save({
    name: 'Towns',
    prompts: [{ prompt }, { prompt: 'Another?' }],
    settings,
  });
  const target = { subject: { suiteId, name: 'Towns' }, endpointIds: [endpointId] };
  await api.monitors.save(target, { everyMs: MINUTE, dailyCap: 100 });
  await after(0);
  await after(MINUTE);
  expect(monitor().seriesIds.map((each) => workspace.store.get('series', each).length)).toEqual([
    2, 2, 2,
  ]);
  expect(monitor().schedule.spent.requests).toBe(8);
  await api.suites.remove(suiteId);
  await after(0);
  await after(4 * MINUTE);
  expect(api.monitors.list()[0]).toMatchObject({
    name: 'Suite: Towns',
    problem: expect.stringContaining('suite has been deleted'),
  });
  expect(await gaps()).toEqual([[2, 5, 'The endpoint or suite was deleted']]);
});

test('a deleted endpoint stops it', async () => {
  const { api, endpointId, after, monitor, server } = await setUp();
  await api.endpoints.remove(endpointId);
  await after(0);
  expect(monitor().schedule.hold).toBe('deleted');
  expect(server.requests).toEqual([]);
});

test.each([
  [{ everyMs: 500, dailyCap: 10 }, 'from 1 second'],
  [{ everyMs: MINUTE, dailyCap: 1 }, 'Set the daily cap to 2'],
  [{ everyMs: MINUTE, dailyCap: 10 }, 'already has a monitor'],
])('refuses to save %j', async (pace, message) => {
  const { api, target } = await setUp();
  await expect(api.monitors.save(target, pace)).rejects.toThrow(message);
});
