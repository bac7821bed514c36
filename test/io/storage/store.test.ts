import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { indexedDbBackend } from '../../../src/io/storage/backend';
import { newId } from '../../../src/io/storage/ids';
import { NewerFormatError } from '../../../src/io/storage/disk';
import { Store } from '../../../src/io/storage/store';
import { singleTab } from '../../../src/io/storage/tabs';
import { BARE_KEYS } from '../../support/noisy-defaults';

const dataset = (id) => ({ id, name: id, origin: 'import', createdAt: 0 });
const put = (store, id) => store.transact((draft) => draft.put('datasets', dataset(id)));
const idsIn = (store) =>
  store
    .all('datasets')
    .map(({ id }) => id)
    .sort();

function browser() {
  const [backend, tabs] = [indexedDbBackend(newId()), singleTab()];
  return { backend, tabs, open: () => Store.open(backend, tabs) };
}

test('a value that cannot be stored takes the whole transaction with it', async () => {
  const { open } = browser();
  const store = await open();
  await put(store, 'kept');
  const failing = store.transact((draft) => {
    draft.put('datasets', dataset('lost'));
    draft.putBlob('blob', () => {});
  });
  await expect(failing).rejects.toThrow();
  expect([idsIn(store), idsIn(await open())]).toEqual([['kept'], ['kept']]);
});

test.each([3, 40])('a tab that is %i commits behind catches up before it writes', async (count) => {
  const { open } = browser();
  const [first, second] = [await open(), await open()];
  await put(second, 'gone');
  for (let index = 1; index < count; index++) await put(first, `first ${index}`);
  await first.transact((draft) => draft.remove('datasets', 'gone'));
  await put(second, 'second');
  expect(idsIn(second)).toHaveLength(count);
  expect(idsIn(second)).toEqual(idsIn(await open()));
});

test('an unreadable record is reported and never overwritten, and the rest opens', async () => {
  const { backend, open } = browser();
  await put(await open(), 'good');
  await backend.write(new Map([['record/datasets/bad', { name: 7 }]]));
  const store = await open();
  expect([idsIn(store), [...store.unreadable]]).toEqual([['good'], ['record/datasets/bad']]);
  await put(store, 'bad');
  expect(await backend.read(await backend.keys('aside/'))).toEqual([{ name: 7 }]);
  const moved = ['aside/2/record/datasets/bad'];
  expect([store.aside, (await open()).aside]).toEqual([moved, moved]);
});

test('a newer format is left untouched, even by a tab that was open before', async () => {
  const { backend, open } = browser();
  const store = await open();
  await backend.write(new Map([['meta', { format: 99 }]]));
  await expect(open()).rejects.toThrow(NewerFormatError);
  await expect(put(store, 'late')).rejects.toThrow(/newer version/);
  expect(await backend.keys('')).toEqual(['meta']);
});

test('staged blobs that nothing kept are swept at the next start', async () => {
  const { backend, tabs, open } = browser();
  const store = await open();
  await store.staging(
    async (stage) => {
      await stage('kept', 1);
      await stage('left over', 2);
    },
    (draft) => draft.keepStaged('kept'),
  );
  await Store.open(backend, { ...tabs, ifAlone: (_lock, work) => work() });
  await expect.poll(() => backend.keys('')).toEqual(['blob/kept', ...BARE_KEYS]);
});

test.each([0, 5, 9])('no room for staged blob %i of ten keeps none, and says so', async (place) => {
  const { backend, tabs } = browser();
  const write = async (writes) => {
    if (writes.get(`blob/${place}`)) throw new DOMException('', 'QuotaExceededError');
    await backend.write(writes);
  };
  const store = await Store.open({ ...backend, write }, tabs);
  const staging = store.staging(
    async (stage) => {
      for (let id = 0; id < 10; id++) await stage(String(id), 'chunk');
    },
    (draft) => draft.put('datasets', dataset('partial')),
  );
  await expect(staging).rejects.toThrow('no room left');
  expect([await backend.keys(''), store.full]).toEqual([[], true]);
});
