import { expect, onTestFinished, test } from 'vitest';
import { samplesOf } from '../../../src/core/formats/scoring/recorded-samples';
import { columnLabels } from '../../../src/core/probes/columns';
import { readSuiteFile } from '../../../src/core/suite-file';
import { unwatchedTask } from '../../../src/core/task';
import { startModelServer } from '../../support/model-server';
import { readRecorded } from '../../support/recorded';
import { startApi } from '../../support/workspace';

const KEY = 'sk-stored-0123456789abcdef';
const HEADER = 'header-secret';
const PROMPTS = [{ prompt: 'Peru?', expected: 'Lima', rewordings: ['And Peru?'] }, 'Long?'];

async function setUp() {
  const server = await startModelServer({
    reply: ({ prompt }) => (prompt === 'Long?' ? { chunks: ['It is'], finish: 'length' } : 'Lima'),
  });
  onTestFinished(server.close);
  const started = await startApi();
  const { baseUrl } = server;
  const secrets = { origin: new URL(baseUrl).origin, key: KEY, headers: { 'x-team': HEADER } };
  const endpoint = { name: 'Mine', preset: 'custom', baseUrl, model: 'a', extraBody: {} };
  const endpointId = await started.api.endpoints.save({ endpoint, secrets, remember: true });
  const add = (models, rest = {}) => {
    const file = { name: 'Capitals', models, settings: { samples: 2 }, prompts: PROMPTS, ...rest };
    return addFile(started.api, JSON.stringify(file));
  };
  const exported = async (id, syntax = 'json') =>
    (await started.api.suiteFiles.exportSuite(id, syntax)).text();
  return { ...started, server, baseUrl, secrets, endpoint, endpointId, add, exported };
}

function addFile(api, content, name = 'file.json') {
  return api.suiteFiles.add({ name, blob: new Blob([content]) }, unwatchedTask());
}

test('a model joins the endpoint at its address, and any other gets one without a key', async () => {
  const { api, add, server, baseUrl, endpointId } = await setUp();
  const before = api.endpoints.list();
  const elsewhere = 'https://example.com/v1';
  const added = await add([
    { baseUrl: `${baseUrl}/`, model: 'b' },
    { name: 'Mine', baseUrl: elsewhere, model: 'a' },
    { baseUrl: elsewhere, model: 'c', settings: { temperature: 0 } },
  ]);
  const other = api.endpoints.list().find(({ endpoint }) => endpoint.id !== endpointId);
  expect(api.endpoints.list()).toHaveLength(2);
  expect(api.endpoints.list()).toContainEqual(before[0]);
  expect(other).toMatchObject({ endpoint: { name: 'example.com' }, remembered: undefined });
  expect(api.suites.get(added.id).columns).toMatchObject([
    { importedLabel: 'b', endpointId, model: 'b' },
    { name: 'Mine', endpointId: other.endpoint.id },
    { importedLabel: 'c', endpointId: other.endpoint.id, model: 'c', settings: { temperature: 0 } },
  ]);
  expect(added.servers.map(({ isNew }) => isNew)).toEqual([false, true]);
  expect([...server.requests, ...server.listings]).toEqual([]);
});

test('a second import adds to the first, and a bad file adds nothing', async () => {
  const { api, add, baseUrl } = await setUp();
  await add([{ baseUrl, model: 'a' }]);
  await add([{ baseUrl, model: 'a' }]);
  const bad = await add([{ baseUrl: 'https://example.com', model: 'a' }], { prompts: ['a', 'a'] });
  expect(bad).toMatchObject({ kind: 'refused', message: expect.stringContaining('repeats') });
  expect((await api.suites.list()).map(({ name }) => name).sort()).toEqual([
    'Capitals',
    'Capitals (2)',
  ]);
  expect(api.endpoints.list()).toHaveLength(1);
});

test.each(['json', 'yaml'])(
  'a suite returns as it came, with its variables, in %s',
  async (syntax) => {
    const { api, backend, baseUrl } = await setUp();
    const text = JSON.stringify({
      name: 'Capitals',
      models: ['ONE', 'TWO'].map((keyEnv) => ({ baseUrl, model: 'a', keyEnv })),
      scorer: { baseUrl: 'https://example.com/v1', model: 'judge', keyEnv: 'JUDGE' },
      settings: { method: 'judge' },
      prompts: PROMPTS,
    });
    const { id } = await addFile(api, Buffer.from(`\uFEFF${text}`, 'utf16le'));
    const { name, prompts, settings } = api.suites.get(id);
    await api.suites.save({ name, prompts, settings }, id);
    const reloaded = await startApi({ backend });
    const again = await (await reloaded.api.suiteFiles.exportSuite(id, syntax)).text();
    expect(readSuiteFile(again)).toEqual(readSuiteFile(text));
  },
);

test('a variable does not follow an endpoint to another server', async () => {
  const { api, add, exported, baseUrl, endpoint, endpointId } = await setUp();
  const { id } = await add([{ baseUrl, model: 'a', keyEnv: 'MY_KEY' }]);
  const moved = { ...endpoint, id: endpointId, baseUrl: 'https://example.com/v1' };
  await api.endpoints.save({ endpoint: moved, remember: false });
  expect(await exported(id)).not.toContain('keyEnv');
  await api.endpoints.remove(endpointId);
  await expect(exported(id)).rejects.toThrow('endpoint of column 1 has been deleted');
});

test("results reach a teammate's workspace whole, and no export holds a key or header", async () => {
  const { api, add, exported, baseUrl, secrets, endpoint, endpointId } = await setUp();
  const { id } = await add(['a', 'b'].map((model) => ({ baseUrl, model })));
  const connection = { endpoint: { ...endpoint, id: endpointId }, secrets };
  const columns = api.suites.get(id).columns.map((column) => ({ ...connection, column }));
  const runId = await api.suites.run(id, columns, unwatchedTask());
  const { file, missing } = await api.suiteFiles.exportResults(runId, unwatchedTask());
  expect(missing).toBe(0);
  for (const text of [await file.text(), await exported(id), await exported(id, 'yaml')])
    expect(text).not.toMatch(new RegExp(`${KEY}|${HEADER}|x-team`));
  expect(readSuiteFile(await exported(id)).models[0].keyEnv).toMatch(
    /^WAVER_127_0_0_1_\d+_\w{6}_API_KEY$/,
  );

  const { api: theirs, workspace } = await startApi();
  const first = await addFile(theirs, file, 'night.jsonl');
  expect(first).toMatchObject({ kind: 'results', name: 'night', models: ['a', 'b'], warnings: [] });
  expect(await addFile(theirs, file, 'night.jsonl')).toMatchObject({ name: 'night (2)' });
  const series = workspace.store.all('series').find(({ name }) => name === 'b');
  const [peru, long] = await readRecorded(workspace.store, series.id);
  expect(peru).toMatchObject({
    rewordings: ['And Peru?'],
    responses: ['Lima', 'Lima', 'Lima', 'Lima'],
    origin: { suite: 'Capitals', runId, model: 'b', index: 0, prompts: 2 },
  });
  expect(samplesOf(long).map(({ cutOff }) => cutOff)).toEqual([true, true]);
});

test.each([
  ['time,ci\n2026-03-01,5%', 'a.csv', { kind: 'other' }],
  ['[{"ci_out": 5}]', 'a.json', { kind: 'other' }],
  ['{"evalId": "e", "results": {"prompts": [], "results": []}}', 'a.json', { kind: 'other' }],
  ['{"data": {"prompts": ["A?"], "responses": ["a"]}}', 'uqlm.json', { kind: 'other' }],
  [`PK\x03\x04${'\0'.repeat(26)}_journal/start.json`, 'a.eval', { kind: 'other' }],
  ['prompts: [Hi?]', 'night.yml', { kind: 'suite', name: 'night', servers: [] }],
  ['{"format": "waver-suite", "promts": []', 'a.json', { kind: 'refused' }],
  [
    '{"prompts": [{"prompt": "A?", "expected": {"responses": ["a"]}}]}',
    'a.json',
    { kind: 'suite' },
  ],
  [
    '{"prompt": "A?", "responses": ["a"]}\n{"prompt": "B',
    'a.jsonl',
    { kind: 'refused', hasChoice: true },
  ],
])('tells what %s is', async (text, name, outcome) => {
  expect(await addFile((await startApi()).api, text, name)).toMatchObject(outcome);
});

test('a variable is named after its origin, whatever the columns are', async () => {
  const { api, add, exported, endpoint } = await setUp();
  const { id } = await add([]);
  const columns = [];
  for (const baseUrl of [
    'https://api.openai.com/v1',
    'https://a.b.example/v1',
    'https://a.b.example/other/v1',
    'https://a-b.example/v1',
    'http://a.b.example/v1',
    'https://one.openai.azure.com/openai/v1',
    'https://0123456789abcdef0123456789.openai.azure.com/openai/v1',
  ]) {
    const secrets = { origin: new URL(baseUrl).origin, key: KEY, headers: {} };
    const saved = { endpoint: { ...endpoint, baseUrl }, secrets, remember: false };
    columns.push({ id: baseUrl, endpointId: await api.endpoints.save(saved) });
  }
  const variablesOf = async (chosen) => {
    await api.suites.setColumns(id, chosen);
    return readSuiteFile(await exported(id)).models.map(({ keyEnv }) => keyEnv);
  };
  const all = await variablesOf(columns);
  expect(all[0]).toBe('OPENAI_API_KEY');
  expect(new Set(all).size).toBe(7);
  expect(all.filter((name) => name.endsWith('_2'))).toHaveLength(1);
  expect(await variablesOf(columns.toReversed())).toEqual(all.toReversed());
  for (const [index, column] of columns.entries())
    expect(await variablesOf([column])).toEqual([all[index]]);
});

test('keys and headers inside the extra body are sent, but never exported', async () => {
  const { api, add, exported, server, baseUrl, endpoint, endpointId } = await setUp();
  const { id } = await add([{ baseUrl, model: 'a' }]);
  const harmless = {
    prompt_cache_key: 'tickets',
    add_header: true,
    guided_json: { properties: { password: { type: 'string' } } },
  };
  const extraBody = {
    ...harmless,
    extra_headers: { 'x-team': 'HIDDEN' },
    fallbacks: [
      { model: 'b', apiKey: 'HIDDEN', via: 'Bearer HIDDEN' },
      'https://me:HIDDEN@a.example',
    ],
    metadata: { user: { token: 'HIDDEN', note: `sk-HIDDEN${'a1'.repeat(10)}` } },
  };
  const edited = { ...endpoint, id: endpointId, extraBody };
  await api.endpoints.save({ endpoint: edited, remember: false });
  const [column] = api.suites.get(id).columns;
  const runId = await api.suites.run(id, [{ endpoint: edited, column }], unwatchedTask());
  expect(server.requests[0].body).toMatchObject(extraBody);
  const { file } = await api.suiteFiles.exportResults(runId, unwatchedTask());
  for (const text of [await file.text(), await exported(id), await exported(id, 'yaml')])
    expect(text).not.toMatch(/HIDDEN|x-team/);
  expect(readSuiteFile(await exported(id)).models[0].extraBody).toEqual({
    ...harmless,
    fallbacks: [{ model: 'b' }],
    metadata: { user: {} },
  });
  expect((await addFile(api, await exported(id))).servers).toMatchObject([{ endpointId }]);
});

test('a label that Waver made travels with the file, and lasts only while it is true', async () => {
  const { api, add, exported, endpointId } = await setUp();
  const { id } = await add([]);
  const variants = [{}, { settings: { temperature: 0 } }, {}, { name: 'Cheap' }];
  await api.suites.setColumns(
    id,
    variants.map((own, index) => ({ id: `c${index}`, endpointId, ...own })),
  );
  const { api: theirs } = await startApi();
  const suite = theirs.suites.get((await addFile(theirs, await exported(id))).id);
  const [{ endpoint }] = theirs.endpoints.list();
  const labelsWith = (changes) =>
    columnLabels(
      suite,
      suite.columns.map((column) => ({ ...column, ...changes })),
      [{ ...endpoint, name: 'Theirs' }],
    );
  expect(labelsWith({})).toEqual([
    'a on Mine',
    'a on Mine · temperature 0',
    'a on Mine · copy 2',
    'Cheap',
  ]);
  expect(labelsWith({ model: 'b' })).toEqual([
    'b on Theirs',
    'b on Theirs · temperature 0',
    'b on Theirs · copy 2',
    'Cheap',
  ]);
  expect(labelsWith({ settings: { temperature: 1 } })[1]).toBe(
    'a on Theirs · temperature 1, copy 2',
  );
});
