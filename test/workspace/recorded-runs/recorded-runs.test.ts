import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { importInto } from '../../support/episodes';
import { asLog, hour } from '../../support/recorded-log';
import { ticketLog, TICKETS } from '../../support/recorded-tickets';
import { startApi } from '../../support/workspace';

const PAGE = { offset: 0, size: 25 };
const RESULTS = readFileSync('test/fixtures/formats/results-v1.jsonl', 'utf8');

async function imported(rows) {
  const started = await startApi();
  const { api } = started;
  const textOf = (given) => (typeof given === 'string' ? given : asLog(given));
  const { datasetId, seriesIds } = await importInto(api, textOf(rows));
  return {
    ...started,
    datasetId,
    seriesIds,
    outline: (choice = {}) => api.recorded.outline({ datasetId, ...choice }),
    grid: (choice = {}, request = {}) =>
      api.recorded.grid({ datasetId, ...choice }, { ...PAGE, ...request }),
    append: (more) => importInto(api, textOf(more), { target: { kind: 'dataset', id: datasetId } }),
  };
}

const row = (model, prompt, ...responses) => ({ model, prompt, responses });

/** Each prompt with what every cell shows. */
const shown = ({ rows }) =>
  Object.fromEntries(
    rows.map(({ prompt, cells }) => [
      prompt,
      cells.map(
        (cell) => cell.answers?.map(({ count, text }) => `${count} ${text}`).join() ?? cell,
      ),
    ]),
  );

test('a log of nights is a grid for each night, whose columns can be compared', async () => {
  const { api, outline, grid } = await imported(ticketLog());
  const latest = await outline();
  expect(latest).toMatchObject({ choice: { run: 3 }, runCount: 3, prompts: 6, absent: [] });
  expect(latest.runs.map(({ time }) => time)).toEqual(
    [48, 24, 0].map((at) => Date.parse(hour(at))),
  );
  expect((await grid()).columns).toMatchObject([
    { label: 'large', correct: 1 },
    { label: 'small', correct: 0.5 },
  ]);
  expect((await grid()).counts).toMatchObject({ all: 6, wrong: 3, unsteady: 1, failed: 0 });
  expect((await grid({ run: 1 })).counts.wrong).toBe(0);
  expect((await grid({}, { filter: 'wrong', search: 'REFUND' })).rows).toMatchObject([
    { prompt: 'Please refund the annual plan.', expected: 'team: billing' },
  ]);

  const [large, small] = latest.columns;
  const moved = (a, b) => api.comparison.moved({ a, b }, unwatchedTask());
  expect(await moved(small.previous, small.side)).toHaveLength(3);
  expect(await moved(large.previous, large.side)).toEqual([]);
});

test('models with different prompts and numbers of runs leave their gaps in sight', async () => {
  const { outline, grid } = await imported([
    ...['One', 'Two', 'One', 'Two'].map((prompt) => row('a', prompt, 'yes', 'yes')),
    ...['Three', 'Two'].map((prompt) => row('b', prompt, 'no', 'no')),
  ]);
  expect(await outline()).toMatchObject({ runCount: 2, absent: ['b'], columns: [{ label: 'a' }] });
  expect(shown(await grid({ run: 1 }))).toEqual({
    One: ['2 yes', 'not-run'],
    Two: ['2 yes', '2 no'],
    Three: ['not-run', '2 no'],
  });
});

test('a lone model is compared with the one whose place it took', async () => {
  const rows = RESULTS.trim().split('\n');
  const as = (model, runId, day) =>
    rows.slice(0, 1).map((line) => {
      const { waver, ...given } = JSON.parse(line);
      const origin = { ...waver.origin, runId, startedAt: day };
      return { ...given, model, time: hour(day * 24), waver: { ...waver, origin } };
    });
  const { outline } = await imported([as('a', 'x', 1), as('a', 'y', 2), as('b', 'z', 3)].flat());
  const [before, after] = [await outline({ run: 2 }), await outline()];
  expect(after.columns).toMatchObject([{ label: 'b', previous: before.columns[0].side }]);
});

test('neighbouring rows of one answer are one cell, which opens with them all', async () => {
  const { api, grid } = await imported([
    ...['Paris', 'Lyon', 'Paris'].map((answer) => row('a', 'France?', answer)),
    ...['Lima', 'Lima', 'Lima'].map((answer) => row('a', 'Peru?', answer)),
  ]);
  const page = await grid();
  expect(shown(page)).toEqual({ 'France?': ['2 Paris,1 Lyon'], 'Peru?': ['3 Lima'] });
  expect(page.counts.unsteady).toBe(1);
  const { run } = await api.recorded.open(page.rows[0].cells[0].address);
  expect(run.samples.map(({ text }) => text)).toEqual(['Paris', 'Lyon', 'Paris']);
});

test('models with system prompts of their own share a row, and two of one model do not', async () => {
  const told = (model, system, answer) => ({
    model,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: 'Hello' },
    ],
    responses: [answer, answer],
  });
  const { grid } = await imported([
    told('a', 'Speak French', 'Bonjour'),
    told('a', 'Speak German', 'Hallo'),
    told('b', 'French, please', 'Salut'),
  ]);
  const { rows } = await grid();
  expect(rows.map(({ cells }) => cells.map((cell) => cell.answers?.[0].text ?? cell))).toEqual([
    ['Bonjour', 'Salut'],
    ['Hallo', 'not-run'],
  ]);
});

test('appended rows finish a run or begin one, and rows from earlier take their place', async () => {
  const night = (at, answer, prompts = ['One', 'Two']) =>
    prompts.map((prompt) => ({ ...row('a', prompt, answer, answer), time: hour(at * 24) }));
  const { outline, grid, append } = await imported(night(5, 'five', ['One']));
  const { side } = (await outline()).columns[0];
  expect(shown(await grid())).toEqual({ One: ['2 five'] });
  await append([...night(5, 'five', ['Two']), ...night(6, 'six')]);
  expect((await outline()).columns[0].previous).toBe(side);
  expect(shown(await grid({ run: 1 }))).toEqual({ One: ['2 five'], Two: ['2 five'] });
  await append(night(4, 'four'));
  expect((await outline()).runCount).toBe(3);
  expect(shown(await grid({ run: 1 }))).toEqual({ One: ['2 four'], Two: ['2 four'] });
  expect(shown(await grid())).toEqual({ One: ['2 six'], Two: ['2 six'] });
});

test('the rules for fields that a row gives score its cell', async () => {
  const responses = [1, 2].map((id) => JSON.stringify({ team: 'billing', id }));
  const { grid } = await imported([
    { prompt: 'Ruled', responses, fields: { id: 'ignore' } },
    { prompt: 'Plain', responses },
  ]);
  expect((await grid({}, { filter: 'unsteady' })).rows).toMatchObject([{ prompt: 'Plain' }]);
});

test('results of Waver keep their run, and one that was cut short says so', async () => {
  const [first] = RESULTS.split('\n');
  const { origin } = JSON.parse(first!).waver;
  const whole = await imported(RESULTS);
  expect(await whole.outline()).toMatchObject({ runCount: 1, isNamed: true });
  const cut = await imported(first!.replace(`"prompts":${origin.prompts}`, '"prompts":9'));
  expect((await cut.outline()).columns).toMatchObject([{ prompts: 1, planned: 9 }]);
  const { settings } = whole.api.suites.get(await whole.api.recorded.makeSuite(whole));
  expect(settings).toMatchObject({
    samples: origin.settings.samples,
    maxTokens: origin.settings.maxTokens,
  });
});

test.each([1, 2])('answers that were imported in format %i have their grid', async (version) => {
  const file = readFileSync(`test/fixtures/formats/indexeddb-v${version}.v8.gz`);
  const backend = memoryBackend();
  await backend.write(deserialize(gunzipSync(file)));
  const { api, workspace } = await startApi({ backend });
  const { datasetId } = workspace.store.all('series').find(({ hasAnswers }) => hasAnswers)!;
  expect(shown(await api.recorded.grid({ datasetId }, PAGE))).toMatchObject({
    'Où?': ['1 Ici,1 Là'],
  });
});

test('a run too large for one grid comes in parts, and a search counts in them all', async () => {
  const rows = Array.from({ length: 2600 }, (_, at) => row('a', `Question ${at}?`, `word${at}`));
  const { api, datasetId, outline, grid } = await imported(rows);
  expect((await outline()).parts).toEqual([
    { start: 0, end: 2500 },
    { start: 2500, end: 2600 },
  ]);
  expect((await grid({ part: 2 })).total).toBe(100);
  expect(await api.recorded.matches({ datasetId }, 'question WORD259')).toEqual([1, 10]);
  await expect(api.recorded.makeSuite({ datasetId })).rejects.toThrow('at most 1,000');
});

test('many models come in groups, and of many runs only some are offered', async () => {
  const many = await imported([...'abcdefg'].map((model) => row(model, 'One', 'yes')));
  expect((await many.grid({ group: 2 })).columns).toMatchObject([{ label: 'f' }, { label: 'g' }]);
  const long = await imported(Array.from({ length: 400 }, () => row('a', 'One', 'yes', 'yes')));
  const { runs } = await long.outline({ run: 200 });
  expect(runs).toHaveLength(103);
  expect([runs[0].number, runs.at(-1).number]).toEqual([400, 1]);
  for (const run of [0, 401, 1.5, NaN]) expect((await long.outline({ run })).choice.run).toBe(400);
  expect(await long.api.recorded.hasSeveralPrompts(long.seriesIds)).toBe(false);
});

test('the prompts of a run become a suite', async () => {
  const { api, datasetId } = await imported(ticketLog());
  const made = [];
  for (let count = 0; count < 2; count++)
    made.push(api.suites.get(await api.recorded.makeSuite({ datasetId })));
  expect(made[0].prompts).toEqual(
    TICKETS.map(([prompt, team]) => ({ prompt, expected: { team } })),
  );
  expect(made[1].name).not.toBe(made[0].name);
});

test('a failed read is tried again, and a deleted dataset has no grid', async () => {
  const { api, workspace, seriesIds, outline, grid } = await imported(ticketLog());
  const { store } = workspace;
  const [{ id }] = store.all('recorded');
  const [blob] = await store.readBlobs([id]);
  await store.transact((draft) => draft.putBlob(id, 'damaged'));
  await expect(grid()).rejects.toThrow('cannot be read from storage');
  await store.transact((draft) => draft.putBlob(id, blob));
  const { address } = (await grid()).rows[0].cells[0];
  await api.catalogue.removeSeries(seriesIds);
  expect([await outline(), await grid(), await api.recorded.open(address)]).toEqual([
    null,
    null,
    null,
  ]);
});
