import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { settingsOfPrompt } from '../../../src/core/probes/suite';
import { unwatchedTask } from '../../../src/core/task';
import { Scheduler } from '../../../src/workspace/monitors/scheduler';
import { startModelServer } from '../../support/model-server';
import { startApi, storedRecords } from '../../support/workspace';

const SHARED = { ...DEFAULT_SETTINGS, samples: 2 };
const ASKED = { prompt: 'Route it.' };

async function setUp() {
  const server = await startModelServer({
    reply: (_, id) => JSON.stringify({ team: 'billing', id }),
  });
  onTestFinished(server.close);
  const { api, workspace } = await startApi();
  const { baseUrl } = server;
  const fields = { name: 'Local', preset: 'custom', baseUrl, model: 'm', extraBody: {} };
  const endpoint = { ...fields, id: await api.endpoints.save({ endpoint: fields }) };
  const keep = (rule) =>
    api.fieldRules.keep({ endpoint, settings: { ...SHARED, ...ASKED } }, 'id', rule);
  const scores = async () => (await storedRecords(workspace.store, 'runs')).map(({ ci }) => ci);
  return { api, workspace, endpoint, keep, scores };
}

test('a rule reaches the monitor of its series, and no other', async () => {
  const { api, workspace, endpoint, keep, scores } = await setUp();
  for (const prompt of [ASKED.prompt, 'Route another.']) {
    const target = { subject: { settings: { ...SHARED, prompt } }, endpointIds: [endpoint.id] };
    await api.monitors.save(target, { everyMs: 3_600_000, dailyCap: 100 });
  }
  expect(await keep('ignore')).toEqual(['its monitor']);
  const scheduler = new Scheduler(workspace);
  for (let count = 0; count < 4; count++) await scheduler.tick();
  await expect.poll(async () => (await scores()).toSorted()).toEqual([0, 65_535]);
});

test("a rule reaches a suite's next run, which stays in its series", async () => {
  const { api, workspace, endpoint, keep, scores } = await setUp();
  const id = await api.suites.save({ name: 'Desk', prompts: [ASKED], settings: SHARED });
  await api.suites.save({ name: 'Other', prompts: [{ prompt: 'Hello?' }], settings: SHARED });
  await api.suites.run(id, [{ endpoint }], unwatchedTask());
  const series = workspace.store.all('series').length;
  expect(await keep('ignore')).toEqual(['the suite “Desk”']);
  await api.suites.run(id, [{ endpoint }], unwatchedTask());
  expect((await scores()).toSorted()).toEqual([0, 65_535]);
  expect(workspace.store.all('series')).toHaveLength(series);
});

test('a rule chosen in one cell scores the rest of its grid again', async () => {
  const { api, workspace, endpoint, scores } = await setUp();
  const prompts = [ASKED, { prompt: 'Route another.' }];
  await api.suites.run(
    await api.suites.save({ name: 'Desk', prompts, settings: SHARED }),
    [{ endpoint }],
    unwatchedTask(),
  );
  const [{ id }] = await storedRecords(workspace.store, 'runs');
  await api.fieldRules.keep((await api.probes.open({ id })).run, 'id', 'ignore');
  expect((await scores()).toSorted()).toEqual([0, 65_535]);
  expect((await api.probes.open({ id })).record.ci).toBe(65_535);
});

test.each([
  [
    'set',
    undefined,
    { at: 1 },
    'ignore',
    'this prompt of the suite “Desk”',
    { at: 1, id: 'ignore' },
  ],
  [
    'taken from the prompt',
    undefined,
    { id: 1 },
    undefined,
    'this prompt of the suite “Desk”',
    undefined,
  ],
  ['taken from the suite', { id: 1 }, { at: 1 }, undefined, 'the suite “Desk”', { at: 1 }],
  ['taken from both', { id: 1 }, { id: 2 }, undefined, 'the suite “Desk”', undefined],
])(
  'where a prompt has rules of its own, a rule is %s',
  async (_, shared, own, rule, place, left) => {
    const { api, workspace, keep } = await setUp();
    const id = await api.suites.save({
      name: 'Desk',
      prompts: [{ ...ASKED, fields: own }],
      settings: { ...SHARED, fields: shared },
    });
    expect(await keep(rule)).toEqual([place]);
    const { settings, prompts } = workspace.store.get('suites', id);
    expect(settingsOfPrompt(settings, prompts[0]).fields).toEqual(left);
  },
);
