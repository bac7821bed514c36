import { expect, test } from 'vitest';
import { endpointLabel } from '../../../src/core/probes/identity';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { PACE, startMonitored } from '../../support/monitored';

const SHARED = { ...DEFAULT_SETTINGS, samples: 4 };
const SUITE = {
  name: 'Capitals',
  prompts: [{ prompt: 'France?' }, { prompt: 'Peru?', rewordings: ['Capital of Peru?'] }],
  settings: SHARED,
};
const REJECTED = { status: 401, body: { error: { message: 'Incorrect API key' } } };

function reply({ body, prompt }) {
  if (body.model === 'locked') return REJECTED;
  return { 'France?': 'Paris', 'Peru?': 'Cusco' }[prompt] ?? 'Lima';
}

async function setUp(variants) {
  const tab = await startMonitored(reply);
  const { api, endpoint, workspace } = tab;
  const columnsOf = (list) =>
    list.map((own, index) => ({ id: `c${index}`, endpointId: endpoint.id, ...own }));
  const columns = columnsOf(variants);
  const suiteId = await api.suites.save({ ...SUITE, columns });
  const run = async (asked = columns) => {
    const connected = asked.map((column) => ({ endpoint, column }));
    return workspace.store.history.get(
      'suiteRuns',
      await api.suites.run(suiteId, connected, unwatchedTask()),
    );
  };
  const target = {
    subject: { suiteId, name: SUITE.name, followsColumns: true },
    endpointIds: [endpoint.id],
  };
  const series = () => workspace.store.all('series');
  return { ...tab, columns, columnsOf, suiteId, run, target, series };
}

const VARIANTS = [
  {},
  { settings: { system: 'Be terse.', temperature: 0 } },
  { model: 'big', settings: { samples: 2 } },
  {},
];

test('each variant is asked in its own way, with its own label and series', async () => {
  const { run, server, series, api, stored } = await setUp(VARIANTS);
  const { models } = await run();
  expect(models.map(({ label }) => label)).toEqual([
    'm on Local',
    'm on Local · temperature 0, “Be terse.”',
    'big on Local · 2 samples',
    'm on Local · copy 2',
  ]);
  const asked = server.requests.map(
    ({ body }) => `${body.model} ${body.temperature} ${body.messages.length}`,
  );
  expect(asked).toEqual([
    ...Array(12).fill('m 0.7 1'),
    ...Array(12).fill('m 0 2'),
    ...Array(6).fill('big 0.7 1'),
    ...Array(12).fill('m 0.7 1'),
  ]);
  expect((await api.suites.list())[0].requests).toEqual({ model: 42, scorer: 0 });
  expect(series().map(({ length }) => length)).toEqual(Array(12).fill(1));
  expect(new Set(series().map(({ datasetId, name }) => datasetId + name)).size).toBe(12);
  const records = await stored('runs');
  const wordingOf = (id) => records.find((record) => record.id === id).wording;
  expect(models[0].runIds.map(wordingOf)).toEqual([undefined, 'moves']);
  expect(models[2].runIds.map(wordingOf)).toEqual([undefined, 'unassessed']);
});

test('a plain column, named or not, goes on in the series of its endpoint', async () => {
  const { run, series } = await setUp([{ name: 'Today', settings: { temperature: 0.7 } }]);
  await run([undefined]);
  await run();
  expect(series().map(({ length }) => length)).toEqual([2, 2, 2]);
});

test('a bad column is refused by name, and an edit of the prompts keeps the columns', async () => {
  const { api, suiteId, columns, columnsOf } = await setUp(VARIANTS);
  await expect(
    api.suites.setColumns(suiteId, columnsOf([{ name: 'Many', settings: { samples: 30 } }])),
  ).rejects.toThrow('Column “Many”: Prompt 2: 30 samples of 2 wordings make 60');
  await api.suites.save(SUITE, suiteId);
  expect(await api.suites.columns(suiteId)).toEqual(columns);
});

test('a rejected key is one request, one cell and one message on its column', async () => {
  const { run, server, series } = await setUp([{ model: 'locked' }, {}]);
  const { models, complete } = await run();
  expect(server.requests).toHaveLength(13);
  expect(complete).toBe(true);
  expect(models.map(({ runIds }) => runIds.length)).toEqual([1, 2]);
  expect(models[0]).toMatchObject({ needsKey: true, error: expect.stringContaining('Enter one') });
  expect(models[1].error).toBeUndefined();
  expect(series().find(({ id }) => id === models[0].place.seriesId).latest?.ci).toBeUndefined();
});

test('a monitor asks the columns, feeds the series of a run by hand, and follows their edits', async () => {
  const { api, target, turns, run, series, server, suiteId, columnsOf, workspace } =
    await setUp(VARIANTS);
  const { models } = await run();
  expect(api.monitors.cost(target)).toBe(42);
  const id = await api.monitors.save(target, { ...PACE, dailyCap: 60 });
  await turns(1);
  expect(server.requests).toHaveLength(84);
  expect(series().map(({ length }) => length)).toEqual(Array(12).fill(2));
  expect(api.monitors.list()[0].models).toMatchObject(
    models.map(({ label, place }) => ({ label, seriesId: place.seriesId })),
  );

  const effectOf = (list) =>
    api.monitors.effectOf({
      collection: 'suites',
      id: suiteId,
      changes: { columns: columnsOf(list) },
    });
  expect(effectOf([...VARIANTS, {}])).toEqual({
    ...{ moved: [], stopped: [], doubled: [], series: 0, firings: 0 },
    burdens: [{ name: 'Suite: Capitals', ...PACE, dailyCap: 60, before: 42, after: 54, keys: [] }],
  });
  expect(effectOf(VARIANTS.slice(1)).burdens).toEqual([]);
  expect(effectOf([{}])).toMatchObject({ moved: ['Suite: Capitals'], series: 9 });
  expect(effectOf([]).stopped).toEqual(['Suite: Capitals']);
  await api.suites.setColumns(suiteId, columnsOf([{ model: 'big', name: 'Big' }]));
  expect(api.monitors.list()[0].models).toMatchObject([{ label: 'Big' }]);
  expect(workspace.store.get('monitors', id).seriesIds).toHaveLength(3);
});

test('a monitor that has only endpoints keeps its series when the suite gains columns', async () => {
  const { api, endpoint, suiteId, turns, series, columnsOf } = await setUp([]);
  await api.monitors.save(
    { subject: { suiteId, name: SUITE.name }, endpointIds: [endpoint.id] },
    PACE,
  );
  await turns(1);
  await api.suites.setColumns(suiteId, columnsOf([{ model: 'big' }]));
  await turns(1);
  expect(series().map(({ length }) => length)).toEqual([2, 2, 2]);
});

test('a monitored column that is stopped costs one request a run, and is not answering', async () => {
  const { api, target, turns, server, stored, series } = await setUp([{ model: 'locked' }, {}]);
  await api.monitors.save(target, PACE);
  await turns(3);
  expect(server.requests.filter(({ body }) => body.model === 'locked')).toHaveLength(3);
  expect(series().map(({ length }) => length)).toEqual(Array(6).fill(3));
  const [{ last, schedule }] = api.monitors.list();
  expect(last.error).toMatch(/^locked on Local: The server needs a key/);
  expect(schedule.spent.requests).toBe(39);
  expect((await stored('notices')).map(({ notice }) => notice.rule)).toContain('Not answering');
});

test('endpoints of one model get different labels, those stored earlier too', async () => {
  const { api, saveEndpoint, workspace, endpoint } = await setUp([]);
  const labels = () => api.endpoints.list().map((each) => endpointLabel(each.endpoint));
  await saveEndpoint({});
  await saveEndpoint({ baseUrl: 'http://gpu.invalid:81/v1' });
  await saveEndpoint({ id: endpoint.id });
  const { store } = workspace;
  await store.transact((draft) =>
    draft.put('endpoints', { ...store.get('endpoints', endpoint.id), id: 'old', createdAt: 2e12 }),
  );
  expect(labels()).toEqual([
    'm on Local',
    'm on Local (2)',
    'm on Local (gpu.invalid:81)',
    'm on Local (3)',
  ]);
});

test('cells that come faster than they are stored share commits, and keep names of their own', async () => {
  const { api, endpoint, workspace, series, server } = await setUp([{}]);
  const prompts = Array.from({ length: 60 }, (_, at) => ({
    prompt: `${'Alike. '.repeat(20)}${at}`,
  }));
  const id = await api.suites.save({ name: 'Long', prompts, settings: { ...SHARED, samples: 2 } });
  const { store } = workspace;
  const transact = store.transact.bind(store);
  let commits = 0;
  store.transact = async (work) => {
    commits++;
    await expect.poll(() => server.requests.length, { timeout: 50_000 }).toBe(120);
    return transact(work);
  };
  await api.suites.run(id, [{ endpoint }], unwatchedTask());
  expect(commits).toBeLessThan(40);
  for (const field of ['name', 'position'])
    expect(new Set(series().map((one) => one[field])).size).toBe(61);
}, 60_000);

test('a column that needs a key which is not remembered is foretold', async () => {
  const { api, target, suiteId, columns, saveEndpoint, endpoint } = await setUp([{}]);
  await api.monitors.save(target, PACE);
  const secrets = { origin: new URL(endpoint.baseUrl).origin, key: 'k', headers: {} };
  const changes = {
    columns: [{ ...columns[0], endpointId: await saveEndpoint({ name: 'Paid' }, secrets) }],
  };
  expect(
    api.monitors.effectOf({ collection: 'suites', id: suiteId, changes }).burdens,
  ).toMatchObject([{ before: 12, after: 12, keys: ['Paid'] }]);
});

test('two monitors that come to feed one series are foretold, and can still be edited', async () => {
  const { api, target, suiteId, columnsOf } = await setUp([{ model: 'big' }]);
  const plain = { ...target, subject: { suiteId, name: SUITE.name } };
  const ids = [await api.monitors.save(plain, PACE), await api.monitors.save(target, PACE)];
  const columns = columnsOf([{ model: 'big' }, {}]);
  const edit = { collection: 'suites', id: suiteId, changes: { columns } };
  expect(api.monitors.effectOf(edit).doubled).toHaveLength(2);
  await api.suites.setColumns(suiteId, columns);
  expect(api.monitors.effectOf(edit).doubled).toEqual([]);
  await api.monitors.save(plain, { ...PACE, dailyCap: 900 }, ids[0]);
  await api.monitors.save(target, { ...PACE, dailyCap: 900 }, ids[1]);
  expect(api.monitors.list().map(({ schedule }) => schedule.dailyCap)).toEqual([900, 900]);
  await expect(api.monitors.save(target, PACE)).rejects.toThrow('already has a monitor');
});

test('a copy keeps its series when it moves, or when its original goes', async () => {
  const { api, run, suiteId, columns, target } = await setUp([{ name: 'Old' }, {}]);
  const [old, copy] = columns;
  const placesOf = ({ models }) => models.map(({ label, place }) => [label, place.seriesId]);
  const first = placesOf(await run());
  await api.monitors.save(target, PACE);
  const changes = { columns: [copy, old] };
  expect(api.monitors.effectOf({ collection: 'suites', id: suiteId, changes }).moved).toEqual([]);
  await api.suites.setColumns(suiteId, [copy, old]);
  expect(placesOf(await run([copy, old]))).toEqual(first.toReversed());
  await api.suites.setColumns(suiteId, [copy]);
  await api.suites.save({ ...SUITE, name: 'Renamed' }, suiteId);
  expect(placesOf(await run([copy]))).toEqual([first[1]]);
  expect(api.monitors.list()[0].models).toMatchObject([{ seriesId: first[1][1] }]);

  const other = { ...copy, model: 'big' };
  await api.suites.setColumns(suiteId, [other]);
  expect((await run([other])).models[0].label).toBe('big on Local');
});
