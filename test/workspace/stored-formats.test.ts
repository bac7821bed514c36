import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { memoryBackend } from '../../src/io/storage/backend';
import { RECORD, splitRecordKey } from '../../src/io/storage/layout';
import { readRecorded } from '../../src/workspace/series/recorded';
import { readRun } from '../../src/workspace/probes/runs';
import { importInto } from '../support/episodes';
import { startApi } from '../support/workspace';

/** Every key and value of a store, in the form that a browser keeps them in. */
const storeOf = (version) =>
  deserialize(gunzipSync(readFileSync(`test/fixtures/formats/indexeddb-v${version}.v8.gz`)));

test.each([1, 2])('a store of format %i opens whole', async (version) => {
  const stored = storeOf(version);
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

test('a series of format 1 keeps its values as it grows, and the store then says format 2', async () => {
  const backend = memoryBackend();
  await backend.write(storeOf(1));
  const { api, workspace } = await startApi({ backend });
  const { id } = workspace.store.all('series').find(({ name }) => name === 'Model');
  await importInto(api, 'time,ci_out\n2026-02-01,900', { target: { kind: 'series', id } });

  const reopened = (await startApi({ backend })).workspace;
  expect((await reopened.cache.load(id)).columns.get('ci_out')).toEqual(
    Float32Array.of(6554, 58982, 58982, NaN, 58982, 58982, 58982, 900),
  );
  expect(await backend.read(['meta'])).toMatchObject([{ format: 2 }]);
});
