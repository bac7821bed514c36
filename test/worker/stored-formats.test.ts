import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { memoryBackend } from '../../src/io/storage/backend';
import { RECORD, splitRecordKey } from '../../src/io/storage/layout';
import { readRecorded } from '../../src/worker/recorded';
import { readRun } from '../../src/worker/runs';
import { startApi } from '../support/workspace';

/** Every key and value of a store, in the form that a browser keeps them in. */
const storeOf = (version) =>
  deserialize(gunzipSync(readFileSync(`test/fixtures/formats/indexeddb-v${version}.v8.gz`)));

test('a store of format 1 opens whole', async () => {
  const stored = storeOf(1);
  const backend = memoryBackend();
  await backend.write(stored);
  const { api, workspace, catalogue } = await startApi({ backend });
  const { store, cache } = workspace;

  expect(catalogue().storage.unreadable).toEqual([]);
  expect(api.backup.contents()).toMatchObject({ series: 24, episodes: 4069, runs: 25 });
  for (const [key, record] of [...stored].filter(([key]) => key.startsWith(RECORD))) {
    const { collection, id } = splitRecordKey(key);
    expect(store.get(collection, id)).toMatchObject(record);
  }
  for (const { id, length } of store.all('series'))
    expect((await cache.load(id)).columns.get('ci_out')).toHaveLength(length);
  for (const { id } of store.all('runs'))
    expect((await readRun(store, id)).samples.length).toBeGreaterThan(1);
  expect(await readRecorded(store, store.all('recorded')[0].seriesId)).toMatchObject([
    { prompt: 'Où?', responses: ['Ici', 'Là'] },
  ]);
});
