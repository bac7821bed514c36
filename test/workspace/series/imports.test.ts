import { expect, test } from 'vitest';
import { fromRows } from '../../../src/core/episodes/columns';
import { unwatchedTask } from '../../../src/core/task';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { appendEpisodes } from '../../../src/io/storage/chunks';
import { importInto, rowsOf, THREE_ALERTS } from '../../support/episodes';
import { startApi } from '../../support/workspace';
import { BARE_KEYS } from '../../support/noisy-defaults';

const longCsv = (length) =>
  `ci_out\n${Array.from({ length }, (_, index) => 200 + (index % 60000)).join('\n')}`;
const reloaded = async (backend, id) =>
  rowsOf(await (await startApi({ backend })).workspace.cache.load(id));

test('a series of several chunks is the same after a reload', async () => {
  const { api, backend } = await startApi();
  const { seriesIds } = await importInto(api, longCsv(140_000));
  const rows = await reloaded(backend, seriesIds[0]);
  expect(rows).toHaveLength(140_000);
  expect(rows.findIndex(({ ci_out }, index) => ci_out !== 200 + (index % 60000))).toBe(-1);
});

test('a cancelled import stores nothing', async () => {
  const { api, backend } = await startApi();
  const controller = new AbortController();
  const task = {
    signal: controller.signal,
    report: ({ fraction }) => fraction > 0 && controller.abort(),
  };
  await expect(importInto(api, longCsv(140_000), { task })).rejects.toThrow();
  expect(await backend.keys('')).toEqual([]);
});

test('a full disk in the middle of an import leaves the earlier data whole', async () => {
  const disk = memoryBackend();
  let room = Infinity;
  const write = (writes) =>
    [...writes.values()].some(Boolean) && room-- <= 0
      ? Promise.reject(new DOMException('', 'QuotaExceededError'))
      : disk.write(writes);
  const { api, catalogue } = await startApi({ backend: { ...disk, write } });
  await importInto(api, THREE_ALERTS);
  const before = await disk.keys('');
  room = 1;
  await expect(importInto(api, longCsv(140_000))).rejects.toThrow(/no room left/);
  expect(await disk.keys('')).toEqual(before);
  expect(catalogue().storage.full).toBe(true);
});

test('appending merges by time, and keeps columns that one side lacks missing', async () => {
  const { api, backend } = await startApi();
  const [id] = (await importInto(api, 'time,ci_out\n2026-01-01,1000\n2026-01-03,3000')).seriesIds;
  await importInto(api, 'time,cost\n2026-01-02,7', { target: { kind: 'series', id } });
  await importInto(api, 'time,cost\n2026-01-04,9', { target: { kind: 'series', id } });
  const rows = await reloaded(backend, id);
  expect(rows.map(({ ci_out, cost }) => [ci_out, cost])).toEqual([
    [1000, undefined],
    [undefined, 7],
    [3000, undefined],
    [undefined, 9],
  ]);
  // Two chunks, a note for undoing each append, and the chunk that the merge replaced.
  expect(await backend.keys('blob/')).toHaveLength(5);
});

test('appended scores carry on the EMA', async () => {
  const { api, workspace } = await startApi();
  const [id] = (await importInto(api, '45000, 32000, 51000')).seriesIds;
  await importInto(api, '48000, 29000, 55000', { target: { kind: 'series', id } });
  expect(rowsOf(await workspace.cache.load(id)).map((row) => row.ci_ema_out)).toEqual([
    19000, 21100,
  ]);
});

test('episodes added one at a time are read the same from the cache and from storage', async () => {
  const { api, workspace, backend } = await startApi();
  const { store, cache } = workspace;
  const [id] = (await importInto(api, longCsv(1020))).seriesIds;
  for (let step = 0; step < 80; step++) {
    const added = fromRows([step % 7 === 3 ? { cost: step } : { ci_out: step }]);
    await store.transact((draft) => appendEpisodes(store, draft, store.get('series', id), added));
    await cache.load(id);
  }
  expect(rowsOf(await cache.load(id))).toEqual(await reloaded(backend, id));
  expect(store.get('series', id).chunks.map(({ length }) => length)).toEqual([1024, 76]);
});

test('several files make one dataset, and a refusal names its file', async () => {
  const { api } = await startApi();
  const file = (name, text) => ({ name, blob: new Blob([text]) });
  const preview = (...files) => api.imports.preview(files, {}, unwatchedTask());
  const good = await preview(file('east.csv', 'ci_out\n900'), file('west.csv', 'ci_out\n800'));
  expect(good.preview.series.map(({ name }) => name)).toEqual(['east', 'west']);
  const bad = await preview(file('east.csv', 'ci_out\n900'), file('west.csv', 'ci_out\n70000'));
  expect(bad.refusal.message).toMatch(/^west\.csv: .*line 2/i);
});

test('removing the sample leaves the rest, and deleting that leaves nothing behind', async () => {
  const { api, backend, catalogue } = await startApi();
  const { seriesIds } = await importInto(api, THREE_ALERTS);
  await Promise.all([api.sample.load(), api.sample.load()]);
  expect((await api.probes.search('parcel')).found.length).toBeGreaterThan(0);
  await api.sample.remove();
  expect(catalogue().datasets.map(({ name }) => name)).toEqual(['Data']);
  await api.catalogue.removeSeries(seriesIds);
  expect(await backend.keys('')).toEqual(BARE_KEYS);
});

test('a ghost streak goes on across appended rounds, and a back-dated EMA starts afresh', async () => {
  const { api, workspace, catalogue } = await startApi();
  const round = '{"nodes":[[0.1,0.1,0.1],[0.1,0.1,0.1],[0.9,0.9,0.9]]}';
  const target = { kind: 'dataset', id: (await importInto(api, round)).datasetId };
  await importInto(api, round, { target });
  await importInto(api, round, { target });
  expect(catalogue().datasets[0].series.map(({ latest }) => latest.ghost)).toEqual([
    false,
    false,
    true,
  ]);

  const result = (day, score) => `{"time":"2026-01-0${day}","scores":[${score}],"method":"length"}`;
  const [id] = (await importInto(api, result(2, 60000))).seriesIds;
  await importInto(api, result(1, 0), { target: { kind: 'series', id } });
  expect(rowsOf(await workspace.cache.load(id)).map((row) => row.ci_ema_out)).toEqual([0, 60000]);
});
