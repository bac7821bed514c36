import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measureRun } from '../../../src/core/probes/run';
import { readRecorded, recordedRun } from '../../../src/workspace/series/recorded';
import { removeSeries } from '../../../src/workspace/series/removal';
import { importInto, rowsOf } from '../../support/episodes';
import { startApi } from '../../support/workspace';

const START = 1_800_000_000;
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
// Three of these fill a blob.
const LONG = 'x'.repeat(150_000);
const longRows = (count) =>
  lines(Array.from({ length: count }, (_, n) => ({ prompt: `${n}`, responses: [LONG] })));

test('answers stay with their episodes through sorting, appends and a reload', async () => {
  const batch = fc.record({
    hasAnswers: fc.boolean(),
    times: fc.array(fc.option(fc.nat(20)), { minLength: 1, maxLength: 6 }),
  });
  const property = fc.asyncProperty(
    fc.array(batch, { minLength: 1, maxLength: 4 }),
    async (all) => {
      const { api, backend } = await startApi();
      let target;
      let count = 0;
      for (const { hasAnswers, times } of all) {
        const rows = times.map((time) => ({
          time: time === null ? null : START + time,
          ...(hasAnswers
            ? { tag: ++count, prompt: `${count}`, responses: [LONG] }
            : { ci_out: 500 }),
        }));
        const { seriesIds } = await importInto(api, lines(rows), { target });
        target = { kind: 'series', id: seriesIds[0] };
      }
      const { store, cache } = (await startApi({ backend })).workspace;
      const tagged = rowsOf(await cache.load(target.id)).flatMap(({ tag }, index) =>
        tag ? [[index + 1, `${tag}`]] : [],
      );
      const kept = await readRecorded(store, target.id);
      expect(kept.map(({ episode, prompt }) => [episode, prompt])).toEqual(tagged);
      expect(store.get('series', target.id).hasAnswers).toBe(count > 0 || undefined);
      expect(await backend.keys('blob/')).toHaveLength(
        store.all('recorded').length + store.get('series', target.id).chunks.length,
      );
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test('a row opens as a run with the CI of its episode', async () => {
  const { api, workspace } = await startApi();
  const responses = ['It is Paris', '', 'Paris'];
  const text = lines([{ prompt: 'Where?', responses, expected: 7, model: 'm', time: START }]);
  const [id] = (await importInto(api, text, { choices: { method: 'length' } })).seriesIds;
  const run = await recordedRun(workspace.store, id, 1);
  expect(run).toMatchObject({
    time: START * 1000,
    endpoint: { model: 'm' },
    settings: { prompt: 'Where?', expected: '7', method: 'length' },
    samples: [{ status: 'usable' }, { status: 'empty' }, { text: 'Paris' }],
  });
  expect(measureRun(run).ci).toBe(rowsOf(await workspace.cache.load(id))[0].ci_out);
  expect(await recordedRun(workspace.store, id, 2)).toBeUndefined();
});

test('answers are split into blobs, which go with their series', async () => {
  const { api, backend, workspace } = await startApi();
  const { store } = workspace;
  const [id] = (await importInto(api, longRows(7))).seriesIds;
  expect(store.all('recorded').map(({ last }) => last)).toEqual([3, 6, 7]);
  expect((await recordedRun(store, id, 4)).settings.prompt).toBe('3');
  await removeSeries(store, [id]);
  expect(await backend.keys('blob/')).toEqual([]);
});

test('an import that is cancelled while it saves keeps no answers', async () => {
  const { api, backend } = await startApi();
  const controller = new AbortController();
  const task = {
    signal: controller.signal,
    report: ({ fraction }) => fraction > 0 && controller.abort(),
  };
  const text = lines(['a', 'b'].map((model) => ({ model, prompt: 'p', responses: ['x', 'y'] })));
  await expect(importInto(api, text, { task })).rejects.toThrow();
  expect(await backend.keys('')).toEqual([]);
});
