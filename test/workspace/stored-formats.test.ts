import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { isCanarySeries } from '../../src/core/canary';
import { readChangeState } from '../../src/workspace/changes/learnt';
import { unwatchedTask } from '../../src/core/task';
import { memoryBackend } from '../../src/io/storage/memory-backend';
import { migrate } from '../../src/io/storage/migrations/migrate';
import { isHistory } from '../../src/io/storage/indexes';
import { BLOB, RECORD, splitRecordKey } from '../../src/io/storage/layout';
import { findServedChanges, readRun } from '../../src/workspace/probes/history';
import { startImporting } from '../support/appending';
import { importInto } from '../support/episodes';
import { readRecorded } from '../support/recorded';
import { runOf } from '../support/runs';
import { fillableDisk, sharedTabs, startApi, storedRecords } from '../support/workspace';
import { startCi1tApi, watchProbe } from '../support/noisy-defaults';

/** Every key and value of a store, in the form that a browser keeps them in. */
const storeOf = (version) =>
  deserialize(gunzipSync(readFileSync(`test/fixtures/formats/indexeddb-v${version}.v8.gz`)));

const RELEASED = { series: 24, episodes: 4069, runs: 25 };
// Format 3 also holds a conversation with tools, a carried baseline, runs by meaning, changes
// and a canary.
const CONTENTS = { 1: RELEASED, 2: RELEASED, 3: { series: 32, episodes: 4089, runs: 34 } };

async function expectWhole(stored, backend, contents = RELEASED) {
  const { api, workspace, catalogue } = await startApi({ backend });
  const { store, cache } = workspace;
  expect(catalogue().storage.unreadable).toEqual([]);
  expect(await api.backup.contents()).toMatchObject(contents);
  for (const [key, record] of [...stored].filter(([key]) => key.startsWith(RECORD))) {
    const { collection, id } = splitRecordKey(key);
    const read = isHistory(collection)
      ? store.history.get(collection, id)
      : store.get(collection, id);
    // A migration may give a series more columns.
    const columns = record.columns && { columns: expect.arrayContaining(record.columns) };
    expect(await read).toMatchObject({ ...record, ...columns });
  }
  for (const series of store.all('series')) {
    const column = isCanarySeries(series) ? 'logprob_distance' : 'ci_out';
    expect((await cache.load(series.id)).columns.get(column)).toHaveLength(series.length);
  }
  const { rows } = await api.probes.history({ offset: 0, size: 100 });
  expect(rows).toHaveLength(contents.runs);
  for (const { id, seriesId, episode } of rows) {
    expect(await readRun(store, id)).toEqual(stored.get(BLOB + id));
    expect((await api.probes.open({ seriesId, episode })).record.id).toBe(id);
  }
  const imported = store.all('recorded').map(({ seriesId }) => readRecorded(store, seriesId));
  expect((await Promise.all(imported)).flat()).toContainEqual(
    expect.objectContaining({ prompt: 'Où?', responses: ['Ici', 'Là'] }),
  );
  const viewport = { axis: 'episode', range: { from: 1, to: 1e6 }, bins: 100 };
  const page = { offset: 0, size: 1 };
  const { firings } = await api.timeline.view({}, viewport, { lanes: page, firings: page });
  expect(firings.total).toBe((await storedRecords(store, 'firings')).length);
  expect(api.monitors.list().map(({ schedule }) => schedule.hold)).toEqual(
    store.all('monitors').map(({ schedule }) => schedule.hold),
  );
  return { api, store };
}

async function diskWith(stored) {
  const disk = fillableDisk();
  await disk.write(stored);
  return disk;
}

test.each([1, 2, 3])('a store of format %i opens whole', async (version) => {
  await expectWhole(storeOf(version), await diskWith(storeOf(version)), CONTENTS[version]);
});

test('what format 3 had learnt is read, and not learnt afresh', async () => {
  const { api, workspace } = await startApi({ backend: await diskWith(storeOf(3)) });
  const { store } = workspace;
  const { id } = store.all('series').find(isCanarySeries);
  expect((await api.monitors.canaryStatus(id)).sentence).toContain('2 of 10');
  const changed = store.all('series').filter(({ change }) => change);
  expect(changed).toHaveLength(2);
  for (const { id } of changed)
    expect((await readChangeState(store, id)).state.prompts).toMatchObject([{ changedSince: 6 }]);
});

test('a backup restores requests, calls, field rules, claims and carried baselines whole', async () => {
  const from = await startApi({ backend: await diskWith(storeOf(3)) });
  const to = await startApi();
  await to.api.backup.restore((await from.api.backup.write(unwatchedTask())).file, unwatchedTask());
  const contentsOf = async ({ workspace: { store } }) => {
    const runs = await storedRecords(store, 'runs');
    const byId = (records) => Object.fromEntries(records.map((record) => [record.id, record]));
    return {
      records: [runs, store.all('baselines'), store.all('suites')].map(byId),
      monitors: byId(store.all('monitors').map(({ id, subject }) => ({ id, subject }))),
      runs: await Promise.all(runs.map(({ id }) => readRun(store, id))),
      rows: await store.readBlobs(Object.keys(byId(store.all('recorded'))).sort()),
    };
  };
  const restored = await contentsOf(to);
  expect(restored).toEqual(await contentsOf(from));
  for (const name of ['messages', 'toolCalls', 'fields', 'claims', 'byMeaning', 'from'])
    expect(JSON.stringify(restored)).toContain(`"${name}":`);
});

test('a migration reports its progress before it has written anything, and never goes back', async () => {
  const disk = await diskWith(storeOf(2));
  const reports = [];
  const written = [];
  const write = (writes) => (written.push(reports.length), disk.write(writes));
  await migrate({ ...disk, write }, 2, (fraction) => reports.push(fraction));
  // The first write only clears the indexes.
  expect(written[1]).toBeGreaterThan(0);
  expect(reports.filter((fraction) => fraction > 0 && fraction < 0.5).length).toBeGreaterThan(1);
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBeLessThanOrEqual(1);
});

test('a migration that is cut short at any write is done again at the next start', async () => {
  for (let allowed = 0; ; allowed++) {
    const disk = await diskWith(storeOf(2));
    let writes = 0;
    const write = (all) =>
      writes++ < allowed ? disk.write(all) : Promise.reject(new Error('Cut'));
    const { workspace } = await startApi({ backend: { ...disk, write } });
    await expectWhole(storeOf(2), disk);
    if (!workspace.unsaved) return expect(allowed).toBeGreaterThan(3);
  }
});

test('an earlier format on a full disk opens whole, can be emptied, and is migrated then', async () => {
  const disk = Object.assign(await diskWith(storeOf(2)), { full: true });
  const { api, store } = await expectWhole(storeOf(2), disk);
  await api.sample.remove();
  const left = await api.backup.contents();
  expect(left.runs).toBeLessThan(25);
  expect(await disk.read(['meta'])).toMatchObject([{ format: 2 }]);

  disk.full = false;
  await importInto(api, 'ci_out\n5');
  expect([store.full, await disk.read(['meta'])]).toMatchObject([false, [{ format: 3 }]]);
  expect(await (await startApi({ backend: disk })).api.backup.contents()).toMatchObject({
    runs: left.runs,
    series: left.series + 1,
  });
});

test.each([1, 2])(
  'the sample of format %i is removed whole, and the rest stays',
  async (version) => {
    const { api, store } = await expectWhole(storeOf(version), await diskWith(storeOf(version)));
    const listed = () => ['datasets', 'suites', 'monitors'].flatMap((name) => store.all(name));
    expect(store.get('suites', 'sample-suite').sample).toBe(true);
    const own = listed().filter(({ sample }) => !sample);
    await api.sample.remove();
    expect(listed()).toEqual(own);
  },
);

test('before its migration, deleting everything reaches other tabs and ends the warning', async () => {
  const disk = Object.assign(await diskWith(storeOf(2)), { full: true });
  const newTab = sharedTabs();
  const first = await startApi({ backend: disk, tabs: newTab() });
  const second = await startApi({ backend: disk, tabs: newTab() });
  const { write } = disk;
  disk.write = (writes) =>
    write(writes).then(() => void (writes.has('blob/') && (disk.full = false)));
  await first.api.backup.erase();
  await expect.poll(() => second.catalogue().datasets).toEqual([]);
  expect(first.catalogue()).toMatchObject({ datasets: [], storage: { full: false } });
});

test('news of room in the middle of a transaction does not skip the migration', async () => {
  const disk = Object.assign(await diskWith(storeOf(2)), { full: true });
  const newTab = sharedTabs();
  const { workspace } = await startApi({ backend: disk, tabs: newTab() });
  const writing = workspace.store.transact((draft) => {
    disk.full = false;
    newTab().announce({ full: false, afresh: true });
    draft.put('retention', { id: 'settings', days: 9999 });
  });
  await expect(writing).rejects.toThrow('no room left');
  await workspace.store.transact(() => {});
  await expectWhole(storeOf(2), disk);
});

test('a migration finds the changes of served model, and the receivers that were readable', async () => {
  const { api, backend, workspace } = await startCi1tApi();
  await watchProbe({ workspace });
  const channelId = await api.channels.save({
    name: 'H',
    kind: 'webhook',
    url: 'http://127.0.0.1/',
  });
  const answers = ['Paris', 'Lyon'];
  for (const [time, servedModel] of ['a', undefined, 'b', 'b'].entries())
    await api.probes.save(runOf({ time, servedModel, answers }));
  const earlier = (await backend.entries(RECORD)).map(([key, record]) => [
    key,
    {
      ...record,
      served: undefined,
      servedChange: undefined,
      deliveries: [{ channelId, channel: 'H', state: 'sent', attempts: 1 }],
    },
  ]);
  await backend.write(new Map([...earlier, ['meta', { format: 2 }]]));

  const migrated = await startApi({ backend });
  await migrated.api.probes.save(runOf({ time: 9, servedModel: 'c', answers }));
  const [{ id }] = workspace.store.all('series');
  expect(await findServedChanges(migrated.workspace.store, id)).toEqual([3, 5]);
  expect((await migrated.api.episodes.row(id, 3)).note).toBe(
    'The served model changed from a to b.',
  );
  expect(migrated.workspace.store.get('channels', channelId).readable).toBe(true);
});

test('a series of format 1 keeps its values as it grows, and the store then says format 3', async () => {
  const backend = memoryBackend();
  await backend.write(storeOf(1));
  const { api, workspace } = await startApi({ backend });
  const { id } = workspace.store.all('series').find(({ name }) => name === 'Model');
  await importInto(api, 'time,ci_out\n2026-02-01,900', { target: { kind: 'series', id } });

  const reopened = (await startApi({ backend })).workspace;
  expect((await reopened.cache.load(id)).columns.get('ci_out')).toEqual(
    Float32Array.of(6554, 58982, 58982, NaN, 58982, 58982, 58982, 900),
  );
  expect(await backend.read(['meta'])).toMatchObject([{ format: 3 }]);
});

test('incidents of format 2 keep their episodes when earlier ones are merged in', async () => {
  const { api, store, put } = await startImporting({ backend: await diskWith(storeOf(2)) });
  const { id } = store.all('series').find(({ name }) => name === 'Model');
  expect(api.tuning.incidents(id)).toMatchObject([{ axis: 'episode', from: 2, to: 3 }]);
  await api.watch.set(id, false);
  await put('time,ci\n2025-12-01,10%\n2025-12-02,20%', { kind: 'series', id });
  expect(api.tuning.incidents(id)).toMatchObject([{ axis: 'episode', from: 4, to: 5 }]);
});
