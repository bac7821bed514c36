import { expect, onTestFinished, test } from 'vitest';
import { rowAt } from '../../../src/core/episodes/columns';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { readRun } from '../../../src/workspace/probes/history';
import { storeSuiteRun } from '../../../src/workspace/suites/suite-runs';
import { startModelServer } from '../../support/model-server';
import { startApi, storedRecords } from '../../support/workspace';

const PAGE = { offset: 0, size: 20 };
const SUITE = {
  name: 'Capitals',
  prompts: [
    { prompt: 'France?', expected: 'Paris' },
    { prompt: 'Italy?', expected: 'Rome' },
    { prompt: 'Peru?' },
  ],
  settings: { ...DEFAULT_SETTINGS, samples: 2 },
};

/** Each model's answers to each prompt, given in turn. Anything else gets an empty answer. */
async function setUp(script) {
  const reply = ({ body, prompt }, index) => {
    const answers = script[body.model][prompt] ?? [''];
    return answers[index % answers.length];
  };
  const server = await startModelServer({ reply });
  onTestFinished(server.close);
  const started = await startApi();
  const connections = Object.keys(script).map((model) => ({
    endpoint: {
      id: model,
      name: 'Local',
      preset: 'custom',
      baseUrl: server.baseUrl,
      model,
      extraBody: {},
    },
  }));
  const id = await started.api.suites.save(SUITE);
  const run = (task = unwatchedTask()) => started.api.suites.run(id, connections, task);
  return { ...started, server, id, run };
}

const GOOD = { 'France?': ['Paris'], 'Italy?': ['Rome'], 'Peru?': ['Lima'] };

test('counts the answers that were cut off, with or without text', async () => {
  const cut = (...chunks) => ({ chunks, finish: 'length' });
  const { api, run, id } = await setUp({
    terse: { 'France?': ['Paris', cut('It is')], 'Italy?': [cut()], 'Peru?': ['Lima'] },
  });
  await run();
  const suiteRun = (await api.suites.list()).find((suite) => suite.id === id).runs[0].id;
  const { rows } = await api.suites.grid(suiteRun, PAGE);
  const [france, italy] = [0, 1].map((at) => rows.find(({ index }) => index === at).cells[0]);
  expect([france.cutOff, italy.cutOff]).toEqual([1, 2]);
  expect(await api.probes.cutOffs(suiteRun)).toEqual({
    runaways: 0,
    count: 3,
    samples: 6,
  });
  expect(await api.probes.cutOffs(france.address.id)).toMatchObject({ count: 1, samples: 2 });
  expect(await api.probes.cutOffs('gone')).toEqual({
    count: 0,
    samples: 0,
    runaways: 0,
  });
});

test('fills a grid with faults first, and adds the mean to a series a model', async () => {
  const { api, workspace, server, run, id } = await setUp({
    shaky: { 'France?': ['Paris'], 'Italy?': ['Rome', 'Milan'] },
    mute: {},
  });
  const suiteRunId = await run();
  expect(server.requests).toHaveLength(12);
  const { columns, rows } = await api.suites.grid(suiteRunId, PAGE);
  expect(rows).toHaveLength(3);
  expect(columns).toMatchObject([
    { ci: 32768, correct: 0.75, faults: 1 },
    { ci: undefined, faults: 3 },
  ]);
  const [shaky, mute] = await Promise.all(
    columns.map(async ({ seriesId }) => rowAt(await workspace.cache.load(seriesId), 0)),
  );
  expect(shaky).toMatchObject({ ci_out: 32768, correct: 0.75, faulty_prompts: 1, fault: false });
  expect(mute).toMatchObject({ fault: true, fault_code: 1 });
  expect(columns[0].seriesId).toMatch(/^suite-/);
  expect(await api.suites.locate(columns[0].seriesId, 1)).toEqual({ suiteId: id, suiteRunId });
  expect(await api.suites.locate(columns[0].seriesId, 2)).toBeNull();
});

test('puts the least stable prompt first, and survives the deletion of a series', async () => {
  const { api, run } = await setUp({ m: { 'France?': ['Paris'], 'Italy?': ['Rome', 'Milan'] } });
  const id = await run();
  const { rows } = await api.suites.grid(id, PAGE);
  expect(rows.map(({ prompt }) => prompt)).toEqual(['Peru?', 'Italy?', 'France?']);
  await api.catalogue.removeSeries([rows[0].cells[0].seriesId]);
  expect((await api.suites.grid(id, PAGE)).rows[2]).toMatchObject({
    prompt: 'Peru?',
    cells: ['deleted'],
  });
});

test('a cancelled run keeps its finished cells and adds no episode, even for a finished model', async () => {
  const { api, workspace, run } = await setUp({ a: GOOD, b: GOOD });
  const controller = new AbortController();
  const report = ({ fraction }) => fraction > 0.6 && controller.abort();
  await expect(run({ signal: controller.signal, report })).rejects.toThrow();
  const grid = await api.suites.grid((await api.suites.list())[0].runs[0].id, PAGE);
  expect(grid).toMatchObject({ complete: false, columns: [{ missing: 0 }, { missing: 2 }] });
  expect(workspace.store.all('series').filter(({ id }) => id.startsWith('suite-'))).toEqual([]);
});

test('a renamed suite keeps its series, other prompts start one, and deleting keeps the answers', async () => {
  const { api, workspace, run, id } = await setUp({ m: GOOD });
  const seriesOfRun = async () => (await api.suites.grid(await run(), PAGE)).columns[0].seriesId;
  const first = await seriesOfRun();
  await api.suites.save({ ...SUITE, name: 'Cities', prompts: SUITE.prompts.toReversed() }, id);
  expect(await seriesOfRun()).toBe(first);
  await api.suites.save({ ...SUITE, prompts: SUITE.prompts.slice(1) }, id);
  expect(workspace.store.get('series', await seriesOfRun()).name).toBe('Suite: Capitals (2)');
  await api.suites.remove(id);
  const left = ['suites', 'suiteRuns', 'runs'].map((name) => storedRecords(workspace.store, name));
  expect((await Promise.all(left)).map(({ length }) => length)).toEqual([0, 0, 8]);
});

test('stores runs that were taken elsewhere as a suite run', async () => {
  const source = await setUp({ m: GOOD });
  const { store } = source.workspace;
  const { runIds } = (await store.history.get('suiteRuns', await source.run())).models[0];
  const runs = await Promise.all(runIds.map((id) => readRun(store, id)));
  const { api, workspace } = await startApi();
  const suite = api.suites.get(await api.suites.save({ ...SUITE, sample: true }));
  expect(await storeSuiteRun(workspace, suite, [runs])).toMatchObject({
    sample: true,
    complete: true,
    models: [{ runIds, place: { episode: 1 } }],
  });
});

test.each([
  [{ name: ' ' }, 'Enter a name.'],
  [{ prompts: [] }, 'Add at least one prompt.'],
  [{ prompts: [{ prompt: 'a' }, { prompt: ' ' }] }, 'Prompt 2: Enter a prompt.'],
  [{ prompts: [{ prompt: 'a' }, { prompt: 'a' }] }, 'Prompt 2 repeats prompt 1.'],
  [{ prompts: Array(1001).fill({ prompt: 'a' }) }, 'at most 1,000'],
  [{ settings: { ...SUITE.settings, samples: 1 } }, 'Samples must be'],
])('refuses a bad suite (%#)', async (changes, message) => {
  const { api } = await startApi();
  await expect(api.suites.save({ ...SUITE, ...changes })).rejects.toThrow(message);
});
