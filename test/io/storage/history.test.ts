import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexedDbBackend } from '../../../src/io/storage/backend';
import { newId } from '../../../src/io/storage/ids';
import { joinParts, numberInPart } from '../../../src/io/storage/indexes';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { migrate } from '../../../src/io/storage/migrations/migrate';
import { Store } from '../../../src/io/storage/store';
import { singleTab } from '../../../src/io/storage/tabs';

const phase = (id, seriesId, toTime) => ({
  id,
  kind: 'blind',
  ruleId: 'r',
  seriesId,
  from: 1,
  fromTime: 0,
  ...(toTime !== undefined && { to: 2, toTime }),
});
const idsOf = (records) => records.map(({ id }) => id).sort();

test('numbers in index keys sort as numbers, and read back', () => {
  const number = fc.double({ noNaN: true });
  fc.assert(
    fc.property(number, number, (a, b) => {
      expect(joinParts([a]) < joinParts([b])).toBe(a < b);
      expect(numberInPart(joinParts([a]))).toBe(a + 0);
    }),
  );
});

test('after any commits of two tabs, the indexes and what each tab holds match the records', async () => {
  const change = fc.record({
    tab: fc.nat(1),
    id: fc.constantFrom('a', 'b', 'c', 'd'),
    seriesId: fc.constantFrom('s', 's2'),
    toTime: fc.option(fc.integer({ min: -3, max: 3 }), { nil: undefined }),
    action: fc.constantFrom('put', 'put', 'remove', 'hold'),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 15 }), async (changes) => {
      const [backend, locks] = [memoryBackend(), singleTab()];
      const stores = [await Store.open(backend, locks), await Store.open(backend, locks)];
      const truth = new Map();
      for (const { tab, id, seriesId, toTime, action } of changes) {
        if (action === 'hold') await stores[tab].history.hold('spells', seriesId, toTime ?? 9);
        else if (action === 'put') truth.set(id, phase(id, seriesId, toTime));
        else truth.delete(id);
        await stores[tab].transact((draft) =>
          truth.has(id) ? draft.put('spells', truth.get(id)) : draft.remove('spells', id),
        );
      }
      const all = [...truth.values()];
      const isWanted = ({ seriesId, toTime = 9 }) => seriesId === 's' && toTime >= 0;
      for (const store of stores) {
        await store.transact(() => {});
        await store.history.hold('spells', 's', 0);
        const held = store.history.held('spells');
        expect(held).toEqual(held.map(({ id }) => truth.get(id)));
        expect(idsOf(held.filter(isWanted))).toEqual(idsOf(all.filter(isWanted)));
        expect(idsOf(store.history.current('spells'))).toEqual(idsOf(all.filter(({ to }) => !to)));
      }
      const kept = await backend.keys('index/');
      await migrate(backend, 3);
      expect(kept).toEqual(await backend.keys('index/'));
    }),
  );
});

test.each([
  ['IndexedDB', () => indexedDbBackend(newId())],
  ['memory', memoryBackend],
])('%s finds records by range, from either end and in batches', async (_, backendOf) => {
  const store = await Store.open(backendOf(), singleTab());
  await store.transact((draft) => {
    for (let time = 0; time < 10; time++) draft.put('spells', phase(`p${time}`, 's', time));
    draft.put('spells', phase('other', 's2', 5));
  });
  const batch = (lookup) => store.history.batch('spells', 'series', { under: ['s'], ...lookup });
  const times = async (lookup) => (await batch(lookup)).records.map(({ toTime }) => toTime);
  expect(await times({ from: 3, to: 6 })).toEqual([3, 4, 5]);
  expect(await times({ from: 6, to: 3 })).toEqual([]);
  expect(await times({ skip: 8 })).toEqual([8, 9]);
  expect(await times({ backwards: true, skip: 12 })).toEqual([]);
  expect(await times({ backwards: true, skip: 1, limit: 2 })).toEqual([8, 7]);
  expect(await times({ after: (await batch({ limit: 8 })).next })).toEqual([8, 9]);
  const { next } = await batch({ backwards: true, limit: 8 });
  expect(await times({ backwards: true, after: next })).toEqual([1, 0]);
  expect(await store.history.count('spells', 'series', { under: ['s'], to: 4 })).toBe(4);
});
