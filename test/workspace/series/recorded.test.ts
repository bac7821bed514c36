import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measureRun, sharesOf } from '../../../src/core/probes/run';
import { unwatchedTask } from '../../../src/core/task';
import { recordedRun } from '../../../src/workspace/series/recorded';
import { removeSeries } from '../../../src/workspace/series/removal';
import { importInto, rowsOf } from '../../support/episodes';
import { readRecorded } from '../../support/recorded';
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
      const forUndoing = store.all('appends').flatMap(({ id, keptBlobs }) => [id, ...keptBlobs]);
      expect(await backend.keys('blob/')).toHaveLength(
        store.all('recorded').length +
          store.get('series', target.id).chunks.length +
          forUndoing.length,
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

test('a row opens with its conversation, calls and rules after a reload', async () => {
  const { api, backend } = await startApi();
  const messages = [{ role: 'user', content: 'Where is my order?' }];
  const calling = (id) => ({ tool_calls: [{ name: 'lookup', arguments: { id } }] });
  const asked = { messages, expected: ['lookup', 'search'], fields: { id: 'ignore' } };
  const responses = [calling(1), calling(2), { refusal: 'No.' }];
  const [id] = (await importInto(api, lines([{ ...asked, responses }]))).seriesIds;
  const { store, cache } = (await startApi({ backend })).workspace;
  const run = await recordedRun(store, id, 1);
  expect(run.settings).toMatchObject({ ...asked, prompt: 'Where is my order?' });
  expect(run.samples).toMatchObject([
    { toolCalls: [{ name: 'lookup', arguments: '{"id":1}' }] },
    { status: 'usable' },
    { status: 'refused' },
  ]);
  expect(measureRun(run).ci).toBe(0);
  expect(rowsOf(await cache.load(id))).toMatchObject([{ ci_out: 0, ...sharesOf(run) }]);
});

const PROSE = lines(
  Array(3).fill({
    prompt: 'Why do leaves change colour?',
    responses: [
      'The green pigment breaks down in autumn, so that the other pigments in the leaves show.',
      'As the days shorten, trees stop making chlorophyll and the leaves reveal what lay beneath it.',
    ],
  }),
);
const BY_MEANING = { method: 'meaning' };
const previewByMeaning = (api, task = unwatchedTask()) =>
  api.imports.preview([{ blob: new Blob([PROSE]) }], BY_MEANING, task);

test('rows scored by meaning ask nothing twice, and keep their scores without the model', async () => {
  const { api, backend, workspace } = await startApi();
  const asked = [];
  workspace.entailer = async () => async (premise, hypothesis) => {
    asked.push(JSON.stringify([premise, hypothesis]));
    return { entails: 0.98, contradicts: 0.01, neutral: 0.01 };
  };
  await previewByMeaning(api);
  const [id] = (await importInto(api, PROSE, { choices: BY_MEANING })).seriesIds;
  expect(asked.length).toBeGreaterThan(0);
  expect(new Set(asked).size).toBe(asked.length);

  const { store, cache } = (await startApi({ backend })).workspace;
  const run = await recordedRun(store, id, 3);
  expect(run.pairs).toMatchObject({ method: 'meaning', normalized: [0], unassessed: [] });
  expect(rowsOf(await cache.load(id))[2]).toMatchObject({ ci_out: 0, unassessed: 0 });
});

test.each([
  ['absent', undefined, /not installed/],
  ['broken', async () => () => Promise.reject(new Error('Out of memory')), /Out of memory/],
])('an import by meaning is refused if the model is %s', async (_, entailer, message) => {
  const { api, workspace } = await startApi();
  workspace.entailer = entailer;
  expect((await previewByMeaning(api)).refusal.message).toMatch(message);
});

test('an import by meaning reports its row, and stops while the model is at work', async () => {
  const { api, workspace } = await startApi();
  const controller = new AbortController();
  const labels = [];
  workspace.entailer = async () => () => new Promise(() => controller.abort());
  const task = { signal: controller.signal, report: ({ label }) => labels.push(label) };
  await expect(previewByMeaning(api, task)).rejects.toThrow(/abort/);
  expect(labels.at(-1)).toBe('Checking meaning, row 1 of 3');
});

test('a steady prompt is not shown or alerted on with the trend of an erratic one', async () => {
  const { api } = await startApi();
  const steady = { prompt: 'What is 6 × 7?', responses: ['42', '42'] };
  const log = lines([{ prompt: 'Capital of Peru?', responses: ['Lima', 'Cusco'] }, steady]);
  const columnsOf = async (text) =>
    (await api.imports.preview([{ blob: new Blob([text]) }], {}, unwatchedTask())).preview.columns;
  expect(await columnsOf(log)).not.toContain('ci_ema_out');
  expect(await columnsOf(lines([steady, steady]))).toContain('ci_ema_out');

  const [id] = (await importInto(api, log)).seriesIds;
  const alerted = async () =>
    (await api.check.page(id, { offset: 0, size: 25 })).alerts.map(({ episode }) => episode);
  expect(await alerted()).toEqual([1, 1, 1]);
  await importInto(api, lines([steady]), { target: { kind: 'series', id } });
  expect(await alerted()).toEqual([1, 1, 1]);
});
