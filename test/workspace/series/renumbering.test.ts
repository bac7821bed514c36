import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { recordKey } from '../../../src/io/storage/layout';
import { writeSeries } from '../../../src/workspace/series/writing';
import { at, dayCsv, startImporting } from '../../support/appending';
import { storedRecords } from '../../support/workspace';

/** Each episode has a label of its own, by which it is found again. */
const csv = (hours, firstLabel) =>
  [
    'time,label',
    ...hours.map((hour, n) => `${new Date(at(2, hour)).toISOString()},${firstLabel + n}`),
  ].join('\n');

async function started(text) {
  const importing = await startImporting();
  const {
    datasetId,
    seriesIds: [id],
  } = await importing.put(text);
  return {
    ...importing,
    id,
    add: (more) => importing.put(more, { kind: 'series', id }),
    undo: () => importing.undo(datasetId),
    mark: (list) => importing.api.tuning.importIncidents(id, `start,end\n${list}`),
    incidents: () => importing.api.tuning.incidents(id).map(({ from, to }) => [from, to]),
  };
}

test('incidents keep their episodes through any merges, and through undoing them', async () => {
  const hours = fc.array(fc.nat(12), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(fc.array(hours, { maxLength: 3 }), async (parts) => {
    const { id, add, undo, mark, incidents, rows } = await started(csv([3, 5, 5, 7, 9], 0));
    await mark('1,1\n2,4\n3,5');
    const expectSameEpisodes = async () => {
      const labels = (await rows(id)).map(({ label }) => label);
      expect(
        incidents()
          .flat()
          .map((episode) => labels[episode - 1]),
      ).toEqual([0, 0, 1, 3, 2, 4]);
    };
    for (const [n, part] of parts.entries()) {
      await add(csv(part, 100 * (n + 1)));
      await expectSameEpisodes();
    }
    for (let left = parts.length; left > 0; left--) {
      await undo();
      await expectSameEpisodes();
    }
  });
  await fc.assert(property, { numRuns: 30 });
});

test('an undo trims an incident, and keeps one that loses every episode by its times', async () => {
  const { add, undo, mark, incidents } = await started(csv([5, 6, 7], 0));
  await add(csv([1, 2, 3], 100));
  await mark('1,2\n3,4\n5,8');
  await undo();
  expect(incidents()).toEqual([
    [at(2, 1), at(2, 2)],
    [1, 1],
    [2, 5],
  ]);
});

test('an incident of an undone append without times does not pass to the next append', async () => {
  const { add, undo, mark, incidents } = await started('label\n1\n2\n3');
  await add('label\n4\n5\n6');
  await mark('3,4\n5,6');
  await undo();
  await add('label\n7\n8\n9');
  expect(incidents()).toEqual([[3, 3]]);
});

test('incidents keep their episodes when Restore time axis sorts them', async () => {
  const { api, workspace, store, id, mark, incidents } = await started(csv([1, 2, 3, 4, 5], 0));
  // Only an earlier release stored episodes out of order.
  const times = Float64Array.of(at(2, 5), at(2, 6), NaN, at(2, 1), at(2, 2));
  const episodes = { length: 5, columns: new Map([['time', times]]) };
  const series = store.get('series', id);
  await writeSeries(workspace, [{ series, episodes, replace: true }], unwatchedTask());
  await mark('2,3\n4,5');
  await api.imports.restoreTimeAxis(id, unwatchedTask());
  expect(incidents().sort()).toEqual([
    [1, 2],
    [4, 5],
  ]);
});

test('incidents from a backup keep their episodes through a merge', async () => {
  const { api, id, mark } = await started(csv([5, 6, 7], 0));
  await mark('2,3');
  const to = await startImporting();
  await to.api.backup.restore((await api.backup.write(unwatchedTask())).file, unwatchedTask());
  await to.put(csv([1, 2], 100), { kind: 'series', id });
  expect(to.api.tuning.incidents(id)).toMatchObject([{ from: 4, to: 5 }]);
});

test('a merge that cannot be saved moves no incident', async () => {
  const { id, add, mark, incidents, backend } = await started(csv([5, 6, 7], 0));
  await mark('2,3');
  const write = backend.write.bind(backend);
  vi.spyOn(backend, 'write').mockImplementation((writes, ...rest) =>
    [...writes].some(([key]) => key === recordKey('series', id))
      ? Promise.reject(new Error('Disk fault'))
      : write(writes, ...rest),
  );
  await expect(add(csv([1], 100))).rejects.toThrow();
  expect(incidents()).toEqual([[2, 3]]);
});

test('what was raised while a series was watched keeps its episodes too', async () => {
  const { api, store, id, add, undo } = await started(dayCsv(2, [0.1, 0.1]));
  await api.rules.save({ id: 'high', rule: { name: 'High', when: 'ci > 50%', for: 2 } });
  await api.watch.set(id, true);
  await add(dayCsv(3, [0.9, 0.95, 0.1, 0.9, 0.9]));
  await api.watch.set(id, false);
  await api.inbox.mark([{ kind: 'acknowledged', seriesId: id, ruleId: 'high', through: 5 }]);
  const episodes = async () => [
    ...(await storedRecords(store, 'firings')).flatMap((one) =>
      [one.pendingFrom, one.from, one.to, one.peak?.episode ?? []].flat(),
    ),
    ...(await storedRecords(store, 'spells')).flatMap(({ from, to }) => [from, to]),
    ...(await storedRecords(store, 'notices')).map(({ notice }) => notice.episode),
    ...store.all('marks').map(({ through }) => through),
  ];
  const before = await episodes();
  expect(before.length).toBeGreaterThan(12);
  await add(dayCsv(1, [0.1, 0.2, 0.3]));
  expect(await episodes()).toEqual(before.map((episode) => episode + 3));
  await undo();
  expect(await episodes()).toEqual(before);
});
