import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { indexedDbBackend } from '../../../src/io/storage/backend';

// WebKit reports a refused write on its request, where Chromium aborts the transaction.
test('a write whose request fails rejects with the cause, and keeps nothing', async () => {
  const backend = indexedDbBackend('failing-request');
  await backend.write(new Map([['taken', 1]]));
  const put = vi.spyOn(IDBObjectStore.prototype, 'put');
  put.mockImplementation(IDBObjectStore.prototype.add);
  const writing = backend.write(new Map().set('new', 2).set('taken', 3));
  await expect(writing.finally(() => put.mockRestore())).rejects.toMatchObject({
    name: 'ConstraintError',
  });
  expect(await backend.read(['new', 'taken'])).toEqual([undefined, 1]);
});
