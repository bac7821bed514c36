import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { COLLECTIONS } from '../../../src/io/storage/records';
import { blobsOf } from '../../../src/workspace/backup/snapshot';
import { queueOf } from '../../../src/workspace/outbox/queues';
import { Scheduler } from '../../../src/workspace/monitors/scheduler';
import { importInto } from '../../support/episodes';
import { startModelServer } from '../../support/model-server';
import { BARE_KEYS } from '../../support/noisy-defaults';
import { runOf } from '../../support/runs';
import { watchedSeries } from '../../support/watched-series';
import { startApi, storedRecords } from '../../support/workspace';

const KEY = 'sk-never-in-a-backup';
const HOOK = 'http://127.0.0.1/hook-never-in-a-backup';
const task = () => ({ signal: new AbortController().signal, report: () => {} });
const named = (...parts) => new File(parts, 'mine.waver');

async function busyWorkspace() {
  const server = await startModelServer({ reply: () => 'Paris' });
  onTestFinished(server.close);
  const opened = await startApi();
  const { api, workspace } = opened;
  const { baseUrl } = server;
  await api.channels.save({ name: 'Hook', kind: 'webhook', url: HOOK });
  const endpointId = await api.endpoints.save({
    endpoint: { name: 'Local', preset: 'custom', baseUrl, model: 'm', extraBody: {} },
    secrets: { origin: new URL(baseUrl).origin, key: KEY, headers: {} },
    remember: true,
  });
  const settings = { ...DEFAULT_SETTINGS, prompt: 'Capital of France?', samples: 2 };
  const pace = { everyMs: 3_600_000, dailyCap: 100 };
  await api.monitors.save({ subject: { settings }, endpointIds: [endpointId] }, pace);
  const scheduler = new Scheduler(workspace);
  for (let count = 0; count < 3; count++) await scheduler.tick();
  await (await watchedSeries(api)).append([0.9, 0.9, null, 0.9, 0.9, 0.9]);
  await importInto(api, '[{"prompt":"Où?","responses":["Ici","Là"]}]');
  const file = named((await api.backup.write(task())).file);
  return { ...opened, store: workspace.store, file };
}

const busyChannels = (store) =>
  store.all('channels').filter(({ id }) => queueOf(store, id).length > 0).length;
const byId = (a, b) => a.id.localeCompare(b.id);
async function blobIds(store) {
  const ids = [];
  for (const name of ['series', 'runs', 'recorded', 'learnt']) {
    for (const record of (await storedRecords(store, name)).sort(byId))
      ids.push(...blobsOf(name, record).map(({ id }) => id));
  }
  return ids;
}
const blobs = async (store) => store.readBlobs(await blobIds(store));
async function dump(backend) {
  const keys = (await backend.keys('')).sort();
  return structuredClone([keys, await backend.read(keys)]);
}

test('every record and blob comes back, without keys or URLs', async () => {
  const { store, file } = await busyWorkspace();
  expect(await file.text()).not.toContain('never-in-a-backup');
  const { api, workspace, backend } = await startApi();
  await api.backup.restore(file, task());

  expect(await blobs(workspace.store)).toEqual(await blobs(store));
  expect(await backend.keys('unfinished/')).toEqual([]);
  const changed = ['secrets', 'permits', 'channels', 'notices', 'monitors', 'appends'];
  for (const collection of COLLECTIONS.filter((name) => !changed.includes(name)))
    expect((await storedRecords(workspace.store, collection)).sort(byId)).toEqual(
      (await storedRecords(store, collection)).sort(byId),
    );
  expect(api.endpoints.list()).toMatchObject([{ usesSecrets: true, remembered: undefined }]);
  expect(await api.channels.list()).toMatchObject([{ name: 'Hook', maskedUrl: '' }]);
});

test('a restore neither sends old notices nor starts monitors', async () => {
  const { store, file } = await busyWorkspace();
  expect(busyChannels(store)).toBe(1);
  const { api, workspace } = await startApi();
  await api.backup.restore(file, task());
  await api.channels.save({ ...(await api.channels.list())[0], url: HOOK });
  expect(await storedRecords(workspace.store, 'notices')).toHaveLength(
    (await storedRecords(store, 'notices')).length,
  );
  expect(busyChannels(workspace.store)).toBe(0);
  expect((await api.channels.fresh(0, 3)).shown).toEqual([]);
  expect(api.monitors.list()).toMatchObject([{ schedule: { hold: 'paused' } }]);
});

test('restoring in place drops newer data, and keeps this browser’s keys and URLs', async () => {
  const { api, store, backend, file } = await busyWorkspace();
  const before = await blobs(store);
  await importInto(api, 'ci_out\n5');
  await api.backup.restore(file, task());
  expect(await blobs(store)).toEqual(before);
  expect((await backend.keys('')).filter((key) => key.includes('blob/'))).toHaveLength(
    before.length,
  );
  expect(store.all('secrets')).toMatchObject([{ key: KEY }]);
  expect(store.all('channels')).toMatchObject([{ url: HOOK }]);
});

test.each([
  ['is not a Waver backup', () => named('{"episodes":[]}')],
  ['is not a Waver backup', () => named()],
  ['was made by a newer version', (file) => named('Waver backup 2', file.slice(14))],
  ['is cut short', (file) => named(file.slice(0, 30))],
  ['is cut short', (file) => named(file.slice(0, -1))],
  ['is damaged', (file) => named(file.slice(0, -3), '#', file.slice(-2))],
])('a file that %s is refused and changes nothing', async (cause, spoil) => {
  const { api, backend, file } = await busyWorkspace();
  const before = await dump(backend);
  await expect(api.backup.restore(spoil(file), task())).rejects.toThrow(`“mine.waver” ${cause}`);
  expect(await dump(backend)).toEqual(before);
});

test('a restore cancelled at its last piece changes nothing', async () => {
  const { api, backend, file } = await busyWorkspace();
  const before = await dump(backend);
  const stop = new AbortController();
  const report = ({ fraction }) => fraction > 0.6 && stop.abort();
  await expect(api.backup.restore(file, { signal: stop.signal, report })).rejects.toThrow();
  expect(await dump(backend)).toEqual(before);
});

test('a lost blob is reported, and the rest is still backed up', async () => {
  const { api, backend, store } = await busyWorkspace();
  await backend.write(new Map([[`blob/${(await blobIds(store))[0]}`, undefined]]));
  const { file, leftOut } = await api.backup.write(task());
  expect([leftOut, (await api.backup.inspect(named(file))).leftOut]).toEqual([1, 1]);
  const other = await startApi();
  await other.api.backup.restore(named(file), task());
  expect(await blobs(other.workspace.store)).toEqual(await blobs(store));
});

test('deleting everything leaves not even an unreadable record', async () => {
  const { backend } = await busyWorkspace();
  await backend.write(new Map([['record/secrets/broken', { key: KEY }]]));
  await (await startApi({ backend })).api.backup.erase();
  expect(await backend.keys('')).toEqual(BARE_KEYS);
});

test('a backup of version 1 restores whole', async () => {
  const file = named(readFileSync('test/fixtures/formats/backup-v1.waver'));
  const { api, workspace } = await startApi();
  await api.backup.restore(file, task());
  const { store, cache } = workspace;
  expect(await api.backup.contents()).toEqual((await api.backup.inspect(file)).contents);
  expect(await api.backup.contents()).toMatchObject({
    series: 3,
    episodes: 9,
    runs: 1,
    monitors: 1,
  });
  const { columns } = await cache.load(store.all('series').find(({ name }) => name === 'Model').id);
  expect(columns.get('ci_out')).toEqual(
    Float32Array.of(6554, 58982, 58982, NaN, 58982, 58982, 58982),
  );
  expect(columns.get('time')[1]).toBe(Date.UTC(2026, 0, 1, 1));
  expect((await blobs(store)).slice(-2)).toMatchObject([
    { samples: [{ text: 'Paris' }, { text: 'Paris' }] },
    [{ prompt: 'Où?', responses: ['Ici', 'Là'] }],
  ]);
});

test('restoring keeps a blob that the backup lacks', async () => {
  const { api, store, backend } = await busyWorkspace();
  const { id } = (await storedRecords(store, 'runs'))[0];
  const [blob] = await store.readBlobs([id]);
  await backend.write(new Map([[`blob/${id}`, undefined]]));
  const incomplete = named((await api.backup.write(task())).file);
  await backend.write(new Map([[`blob/${id}`, blob]]));
  await api.backup.restore(incomplete, task());
  expect(await store.readBlobs([id])).toEqual([blob]);
});

test.each([
  [{ state: 'failed', error: 'It answered 404.' }, 'failed'],
  [{ state: 'failed', dueAt: 5 }, 'failed'],
  [{ state: 'pending', dueAt: 5 }, 'failed'],
  [{ state: 'unconfirmed', dueAt: 5 }, 'unconfirmed'],
  [{ state: 'sent' }, 'sent'],
  [{ state: 'suppressed' }, 'suppressed'],
])('a delivery %o is restored as %s, and never sent', async (before, state) => {
  const { api, store } = await busyWorkspace();
  const [{ id: channelId }] = store.all('channels');
  const deliveries = [{ channelId, channel: 'Hook', attempts: 1, ...before }];
  const notices = await storedRecords(store, 'notices');
  await store.transact((draft) =>
    notices.forEach((one) => draft.put('notices', { ...one, deliveries })),
  );
  await api.backup.restore(named((await api.backup.write(task())).file), task());
  await api.channels.retry(channelId);
  const states = (await storedRecords(store, 'notices')).map((one) => one.deliveries[0].state);
  expect([states, busyChannels(store)]).toEqual([notices.map(() => state), 0]);
});

test('runs are stored while a backup is written, which holds the workspace as it was at its start', async () => {
  const { api, backend, workspace } = await startApi();
  const unsteady = ['Paris', 'Lyon'];
  for (const time of [1, 2]) await api.probes.save(runOf({ time, answers: unsteady }));
  const dumpOf = ({ store }) =>
    Promise.all(
      ['series', 'runs', 'firings', 'watches'].map(async (name) =>
        (await storedRecords(store, name)).sort(byId),
      ),
    );
  const before = await dumpOf(workspace);

  // Each read of the backup lets a run in. They close the open firings and raise others.
  let [time, isBackingUp] = [2, false];
  const entries = async (...args) => {
    if (isBackingUp)
      await api.probes.save(runOf({ time: ++time, answers: time % 3 ? undefined : unsteady }));
    return backend.entries(...args);
  };
  const backingUp = await startApi({ backend: { ...backend, entries }, tabs: workspace.tabs });
  isBackingUp = true;
  const { file, leftOut } = await backingUp.api.backup.write(task());
  expect([time > 5, leftOut]).toEqual([true, 0]);

  const other = await startApi();
  await other.api.backup.restore(named(file), task());
  expect(await dumpOf(other.workspace)).toEqual(before);
  expect((await other.api.probes.save(runOf({ time: 99 }))).record.episode).toBe(3);
});

test('an import that a restore overtakes stores nothing, and says why', async () => {
  const { api, store, file } = await busyWorkspace();
  const importing = store.staging(
    async (stage) => {
      await stage('chunk', 1);
      await api.backup.restore(file, task());
    },
    (draft) => draft.keepStaged('chunk'),
  );
  await expect(importing).rejects.toThrow('restored meanwhile');
});

test('a restored series shows nothing of the longer one that was in memory', async () => {
  const { api, workspace } = await startApi();
  const [id] = (await importInto(api, `ci_out,cost\n${'5,1\n'.repeat(100)}`)).seriesIds;
  const append = (text) => importInto(api, text, { target: { kind: 'series', id } });
  const file = named((await api.backup.write(task())).file);
  await append('ci_out,cost\n7,999');
  await workspace.cache.load(id);
  await api.backup.restore(file, task());
  await append('ci_out\n8');
  expect((await api.episodes.row(id, 101)).values).toEqual({ ci_out: 8 });
});

test('a restore keeps unreadable records, and its workspace opens even without its meta', async () => {
  const { backend, file } = await busyWorkspace();
  await backend.write(new Map([['record/rules/broken', 7]]));
  const { api } = await startApi({ backend });
  await api.backup.restore(file, task());
  await backend.write(new Map([['meta', 'garbled']]));
  const reopened = await startApi({ backend });
  expect(await reopened.api.backup.contents()).toEqual((await api.backup.inspect(file)).contents);
  expect(reopened.catalogue().storage.unreadable).toEqual([
    expect.stringContaining('rules/broken'),
  ]);
});
