import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/probes/settings';
import { unwatchedTask } from '../../src/core/task';
import { findGaps } from '../../src/workspace/monitors/gaps';
import { Scheduler } from '../../src/workspace/monitors/scheduler';
import { importInto } from '../support/episodes';
import { startModelServer } from '../support/model-server';
import { runOf } from '../support/runs';
import { fillableDisk, sharedTabs, startApi } from '../support/workspace';

const MINUTE = 60_000;

/** A monitor that has run twice with a gap between, on a disk that then fills during its third run. */
async function monitorOnFullDisk() {
  const backend = fillableDisk();
  const clock = { time: Date.UTC(2026, 0, 1), fillsDisk: false };
  const server = await startModelServer({
    reply: () => ((backend.full ||= clock.fillsDisk), 'Paris'),
  });
  onTestFinished(server.close);
  const newTab = sharedTabs();
  const open = () => startApi({ backend, tabs: newTab(), now: () => clock.time });
  const tab = await open();
  const endpointId = await tab.api.endpoints.save({
    endpoint: { name: 'L', preset: 'custom', baseUrl: server.baseUrl, model: 'm', extraBody: {} },
    remember: false,
  });
  const settings = { ...DEFAULT_SETTINGS, prompt: 'Capital?', samples: 2 };
  const target = { subject: { settings }, endpointIds: [endpointId] };
  const id = await tab.api.monitors.save(target, { everyMs: MINUTE, dailyCap: 1000 });
  const scheduler = new Scheduler(tab.workspace);
  const pass = async (minutes) => {
    for (let tick = 0; tick <= minutes * 12 + 2; tick++) {
      await scheduler.tick();
      if (tick < minutes * 12) clock.time += 5000;
    }
  };
  await pass(0);
  clock.time += 10 * MINUTE;
  await pass(0);
  clock.fillsDisk = true;
  await pass(1);
  clock.fillsDisk = false;
  const [{ id: seriesId }] = tab.workspace.store.all('series');
  return { ...tab, backend, clock, id, seriesId, open, pass, server };
}

test('a monitor that cannot store says so in every tab, and the inbox is not called clear', async () => {
  const { api, open, pass } = await monitorOnFullDisk();
  const other = await open();
  await pass(1);
  for (const { monitors, inbox } of [api, other.api]) {
    expect(monitors.list()).toMatchObject([
      { stalled: true, schedule: { runningSince: undefined } },
    ]);
    expect(await inbox.view()).toMatchObject({ storageFull: true, idle: 1 });
  }
});

test('once there is room the monitor goes on, and the gap names the full disk', async () => {
  const { api, workspace, backend, pass, seriesId, clock } = await monitorOnFullDisk();
  await pass(5);
  backend.full = false;
  await pass(2);
  expect(api.monitors.list()).toMatchObject([{ stalled: false }]);
  expect(await api.inbox.view()).toMatchObject({ storageFull: false, idle: 0 });
  expect((await findGaps(workspace.store, seriesId, clock.time)).at(-1).reason).toBe(
    'Storage was full',
  );
});

test('a pause holds through a reload and after room is made', async () => {
  const { api, backend, id, open, pass, server } = await monitorOnFullDisk();
  await api.monitors.setPaused(id, true);
  const paused = [{ stalled: false, schedule: { hold: 'paused' } }];
  expect((await open()).api.monitors.list()).toMatchObject(paused);
  await expect(api.monitors.setPaused(id, false)).rejects.toThrow('no room left');

  backend.full = false;
  const asked = server.requests.length;
  await pass(3);
  expect([api.monitors.list(), server.requests.length]).toMatchObject([paused, asked]);
  await api.monitors.setPaused(id, false);
  await pass(1);
  expect(server.requests.length).toBeGreaterThan(asked);
});

test.each([
  ['a series', ({ api, seriesId }) => api.catalogue.removeSeries([seriesId]), /^(blob|index)\//],
  ['a monitor', ({ api, id }) => api.monitors.remove(id), /monitors|permits/],
  ['everything', ({ api }) => api.backup.erase(), /\//],
])('%s can be deleted, and another tab sees it', async (_, remove, gone) => {
  const full = await monitorOnFullDisk();
  const other = await full.open();
  const sizes = ({ store }) => ['series', 'monitors'].map((name) => store.all(name).length);
  await remove(full);
  expect((await full.backend.keys('')).filter((key) => gone.test(key))).toEqual([]);
  await other.workspace.store.transact(() => {});
  expect(sizes(other.workspace)).toEqual(sizes(full.workspace));
  expect(sizes(full.workspace)).toContain(0);
  expect(full.catalogue().storage.full).toBe(true);

  full.backend.full = false;
  await importInto(other.api, 'ci_out\n5');
  await full.workspace.store.transact(() => {});
  expect(sizes(full.workspace)).toEqual(sizes(other.workspace));
  expect(full.catalogue().storage.full).toBe(false);
});

test('limiting old answers makes room even when the limit itself cannot be saved', async () => {
  const { api, clock } = await monitorOnFullDisk();
  clock.time += 3 * 24 * 60 * MINUTE;
  await expect(api.retention.limit(1, unwatchedTask())).rejects.toThrow('no room left');
  expect((await api.backup.contents()).runs).toBe(0);
});

test('a change that would lose more than deletions is refused whole', async () => {
  const { api, backend } = await monitorOnFullDisk();
  const before = await backend.keys('');
  await expect(api.rules.remove('starter-changed')).rejects.toThrow('no room left');
  expect(await backend.keys('')).toEqual(before);
});

test('a series with more history than one commit holds is deleted whole, and alone', async () => {
  const backend = fillableDisk();
  const { api } = await startApi({ backend });
  const { record: other } = await api.probes.save(runOf({ time: 0, prompt: 'Other?' }));
  const before = await backend.keys('');
  let seriesId;
  for (let time = 1; time <= 250; time++) {
    const answers = time % 2 ? ['Paris', 'Lyon'] : undefined;
    ({ seriesId } = (await api.probes.save(runOf({ time, answers }))).record);
  }
  backend.full = true;
  await api.catalogue.removeSeries([seriesId]);
  expect(await backend.keys('')).toEqual(before.filter((key) => key !== 'log'));
  expect(await api.probes.history({ offset: 0, size: 5 })).toMatchObject({
    rows: [other],
    total: 1,
  });
});
