import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { ModelStore } from '../../../src/io/downloads/model-store';
import { indexedDbBackend } from '../../../src/io/storage/backend';

const INFO = { source: 'disk', bytes: 7, time: 0 };
const FILES = { model: new Blob(['weights']) };

function storeThatRefusesBlobs(errorName) {
  const backend = indexedDbBackend(`refuses-${errorName}`);
  const write = (writes) =>
    [...writes.values()].some((value) => value.model instanceof Blob)
      ? Promise.reject(new DOMException('Refused.', errorName))
      : backend.write(writes);
  return ModelStore.open({ ...backend, write }, { announce() {}, onAnnouncement() {} });
}

test('a model is kept in a private window of WebKit, which stores no Blob', async () => {
  const store = await storeThatRefusesBlobs('UnknownError');
  await store.put('meaning', INFO, FILES);
  expect(await (await store.files('meaning')).model.text()).toBe('weights');
});

test('a full disk is reported, and nothing is kept', async () => {
  const store = await storeThatRefusesBlobs('QuotaExceededError');
  await expect(store.put('meaning', INFO, FILES)).rejects.toThrow('no room');
  expect(await store.files('meaning')).toBeUndefined();
});
