import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { at, dayCsv, startImporting } from '../../support/appending';
import { BARE_KEYS } from '../../support/noisy-defaults';
import { answered, asLog, CHANGED } from '../../support/recorded-log';
import { watchedSeries } from '../../support/watched-series';
import { sharedTabs, storedRecords } from '../../support/workspace';

async function everything(backend) {
  const keys = (await backend.keys('')).filter((key) => key !== 'log').sort();
  const values = await backend.read(keys);
  return structuredClone(Object.fromEntries(keys.map((key, index) => [key, values[index]])));
}

test('undoing any appends, merges and new series puts back every stored key', async () => {
  const part = fc.record({
    answer: fc.constantFrom('Paris', 'Lyon'),
    count: fc.integer({ min: 1, max: 6 }),
    from: fc.nat(20),
    models: fc.subarray(['a', 'b', 'c'], { minLength: 1 }),
    isTimed: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(part, { maxLength: 4 }), async (parts) => {
    const { put, undo, rows, backend } = await startImporting();
    const { datasetId, seriesIds } = await put(asLog(answered('Paris', 8, 5, { model: 'a' })));
    const state = async () => [await everything(backend), await rows(seriesIds[0])];
    const states = [];
    for (const { answer, count, from, models, isTimed } of parts) {
      states.push(await state());
      const more = isTimed ? {} : { time: undefined };
      const log = models.flatMap((model) => answered(answer, count, from, { model, ...more }));
      await put(asLog(log), { kind: 'dataset', id: datasetId });
    }
    for (const before of states.reverse()) {
      await undo(datasetId);
      expect(await state()).toEqual(before);
    }
  });
  await fc.assert(property, { numRuns: 25 });
});

test('live rules go back to where they stood, and raise the same again', async () => {
  const ci = fc.constantFrom(0.1, 0.9, null);
  const cis = fc.array(ci, { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(cis, cis, async (first, second) => {
    const { api, undo, backend } = await startImporting();
    const { datasetId, append } = await watchedSeries(api);
    await append(first);
    const before = await everything(backend);
    await append(second);
    await undo(datasetId);
    expect(await everything(backend)).toEqual(before);
  });
  await fc.assert(property, { numRuns: 25 });

  const { api, put, undo, store } = await startImporting();
  await api.rules.save({ id: 'changed', rule: CHANGED });
  const { datasetId, seriesIds } = await put(asLog(answered('Paris', 10)));
  await api.watch.set(seriesIds[0], true);
  const raise = async () => {
    await put(asLog(answered('Lyon', 4, 10)), { kind: 'dataset', id: datasetId });
    return (await storedRecords(store, 'notices')).map(({ notice }) => notice);
  };
  const raised = await raise();
  expect(raised.length).toBeGreaterThan(0);
  await api.inbox.mark([{ kind: 'acknowledged', seriesId: seriesIds[0], through: 14 }]);
  await undo(datasetId);
  expect([await storedRecords(store, 'notices'), store.history.current('firings')]).toEqual([
    [],
    [],
  ]);
  expect(store.all('marks')).toMatchObject([{ through: 10 }]);
  expect(await raise()).toEqual(raised);
});

test('a rule that was stopped after the append does not fire again by its undoing', async () => {
  const { api, undo, store } = await startImporting();
  const { id, datasetId, append } = await watchedSeries(api);
  await append([0.9]);
  await append([0.9, 0.9]);
  await api.watch.set(id, false);
  await undo(datasetId);
  expect(store.all('watches')).toEqual([]);
  expect(await storedRecords(store, 'firings')).toMatchObject([{ from: 2, to: 3, stopped: true }]);
  expect(store.get('series', id).watchedFrom).toBeUndefined();
});

test('a later name, watch and acceptance stay', async () => {
  const { api, put, undo, store, rows } = await startImporting();
  const log = [...answered('Paris', 10), ...answered('Lyon', 4, 10)];
  const { datasetId, seriesIds } = await put(asLog(log.map((row) => ({ ...row, model: 'm' }))));
  const [id] = seriesIds;
  const append = () =>
    put(asLog(answered('Lyon', 2, 14, { model: 'm' })), { kind: 'dataset', id: datasetId });
  await append();
  await api.catalogue.rename('series', id, 'Ours');
  await api.watch.set(id, true);
  await api.changes.accept(id);
  await undo(datasetId);
  expect(store.get('series', id)).toMatchObject({ name: 'Ours', length: 14, watchedFrom: 14 });
  expect(store.get('series', id).change).toBeUndefined();
  await append();
  expect((await rows(id)).at(-1).answers_changed).toBe(0);
});

test('an append is not undone from under later data', async () => {
  const { api, put, undo, cis } = await startImporting();
  const both = (day) => `${dayCsv(day, [day * 1000], 'a')}\n2026-03-0${day},${day * 1001},b`;
  const { datasetId, seriesIds } = await put(both(1));
  const [a, b] = seriesIds;
  const target = { kind: 'dataset', id: datasetId };
  await put(both(2), target);
  await put(dayCsv(3, [3003], 'b'), target);
  await expect(undo(datasetId, a)).rejects.toThrow('More was appended to “b” since');
  expect(await cis()).toEqual({ a: [1000, 2000], b: [1001, 2002, 3003] });
  await undo(datasetId, b);
  await api.episodes.derive(a, 0.3, unwatchedTask());
  await expect(undo(datasetId)).rejects.toThrow('The episodes of “a” were changed since');
  expect(await cis()).toEqual({ a: [1000, 2000], b: [1001, 2002] });
});

test('ten appends are kept through a reload, and deleting leaves nothing of them', async () => {
  const first = await startImporting();
  const { datasetId, seriesIds } = await first.put(dayCsv(20, [2000]));
  const target = { kind: 'dataset', id: datasetId };
  for (let day = 19; day > 7; day--) await first.put(dayCsv(day, [day * 100]), target);
  const { api, put, undo, cis, backend } = await startImporting({ backend: first.backend });
  for (let count = 0; count < 10; count++) await undo(datasetId);
  expect([api.imports.lastAppend(datasetId), await cis()]).toEqual([
    undefined,
    { Data: [1800, 1900, 2000] },
  ]);
  expect(await backend.keys('blob/')).toHaveLength(1);
  await put(dayCsv(1, [900]), target);
  await api.catalogue.removeSeries(seriesIds);
  expect(await backend.keys('')).toEqual(BARE_KEYS);
});

test('undone values show neither in this tab nor in another', async () => {
  const openTab = sharedTabs();
  const here = await startImporting({ tabs: openTab() });
  const there = await startImporting({ tabs: openTab(), backend: here.backend });
  const text = `ci_out,cost\n${'900,1\n'.repeat(100)}`;
  const { datasetId, seriesIds } = await here.put(text);
  const target = { kind: 'dataset', id: datasetId };
  const lastIn = async ({ store, rows }) => {
    await store.transact(() => {});
    return (await rows(seriesIds[0])).at(-1);
  };
  await here.put('ci_out,cost,size\n800,7,3', target);
  for (const tab of [here, there]) expect((await lastIn(tab)).cost).toBe(7);
  await here.undo(datasetId);
  expect(await lastIn(here)).toEqual({ ci_out: 900, cost: 1 });
  await here.put('ci_out\n700', target);
  for (const tab of [here, there]) expect(await lastIn(tab)).toEqual({ ci_out: 700 });
});

test('a small append to a long series, and its undoing, touch only a few chunks', async () => {
  const line = (second, ci) => `${at(1) + second * 1000},${ci}`;
  const lines = Array.from({ length: 270_000 }, (_, second) => line(second, 200 + (second % 999)));
  const first = await startImporting();
  const { datasetId, seriesIds } = await first.put(`time,ci_out\n${lines.join('\n')}`);
  const [id] = seriesIds;
  const { put, plan, undo, store, backend } = await startImporting({ backend: first.backend });
  const target = { kind: 'series', id };
  const { chunks } = store.get('series', id);

  const reads = vi.spyOn(store, 'readBlobs');
  await plan(`time,ci_out\n${line(300_000, 5000)}`, target);
  await put(`time,ci_out\n${line(300_000, 5000)}`, target);
  await undo(datasetId);
  const read = reads.mock.calls.flat(2);
  expect(chunks.filter((chunk) => read.includes(chunk.id))).toEqual([chunks[4]]);

  // One falls inside the second chunk, and one between the third and the fourth.
  await put(`time,ci_out\n${line(70_000.5, 5000)}\n${line(196_607, 6000)}`, target);
  expect(store.all('appends')[0].keptBlobs).toEqual([chunks[1].id, chunks[4].id]);
  const reloaded = async () => (await startImporting({ backend })).workspace.cache.load(id);
  const merged = (await reloaded()).columns;
  expect([5000, 6000].map((ci) => merged.get('ci_out').indexOf(ci))).toEqual([70_001, 196_609]);
  expect(merged.get('time').every((time, index, all) => time >= (all[index - 1] ?? 0))).toBe(true);
  await undo(datasetId);
  expect(store.get('series', id).chunks).toEqual(chunks);
  expect((await reloaded()).length).toBe(270_000);
});
