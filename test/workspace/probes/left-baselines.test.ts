import { expect, test } from 'vitest';
import { seriesIdOf } from '../../../src/core/probes/identity';
import { unwatchedTask } from '../../../src/core/task';
import { pruneRuns } from '../../../src/workspace/retention/pruning';
import { BODY, chat } from '../../support/requests';
import { runOf } from '../../support/runs';
import { startApi } from '../../support/workspace';

const DAY = 86_400_000;
const PACE = { everyMs: DAY, dailyCap: 100 };

async function withBaseline() {
  const opened = await startApi({ now: () => 100 * DAY });
  const { api } = opened;
  const pinned = runOf({ time: 1 });
  await api.endpoints.save({ endpoint: pinned.endpoint });
  await api.probes.save(pinned);
  await api.baselines.pin([pinned.id]);
  const edit = (settings, endpoint) => ({
    endpoint: { ...pinned.endpoint, ...endpoint },
    settings: { ...pinned.settings, ...settings },
  });
  const runLyon = async (probe) => {
    const run = { ...runOf({ time: 100 * DAY, answers: ['Lyon', 'Lyon'] }), ...probe };
    return (await api.probes.save(run)).run;
  };
  return { ...opened, pinned, edit, runLyon };
}

test.each([
  [{ prompt: 'Capital?\n' }, {}, 'spaces or line breaks in the prompt', true],
  [{ expected: 'Paris' }, {}, 'the expected answer', true],
  [{ samples: 9 }, {}, 'the number of samples', true],
  [{ temperature: 0 }, {}, 'the temperature', false],
  [{ system: 'Be brief.' }, {}, 'the system prompt', false],
  [{ tools: BODY.tools }, {}, 'the tools', false],
  [{}, { model: 'other' }, 'the model', false],
])('tells of the baseline that %j %j leaves', async (settings, endpoint, change, asksTheSame) => {
  const { api, pinned, edit, runLyon } = await withBaseline();
  const to = edit(settings, endpoint);
  const left = await api.baselines.leftBy([{ to }]);
  expect(left).toMatchObject([{ runId: pinned.id, changes: [change], asksTheSame }]);
  await api.baselines.carry(left);
  expect(await api.baselines.leftBy([{ to }])).toEqual([]);
  expect((await runLyon(to)).drift).toMatchObject({ value: 1, baselineId: pinned.id });
});

test('says nothing of the same series, of field rules or of an unrelated prompt', async () => {
  const { api, pinned, edit } = await withBaseline();
  const other = edit({ prompt: 'Other?' });
  const moves = [{ to: edit({ fields: { id: 'ignore' } }), from: pinned }, { to: other }];
  expect(await api.baselines.leftBy(moves)).toEqual([]);
  expect(await api.baselines.leftBy([{ to: other, from: pinned }])).toMatchObject([
    { changes: ['the prompt'], asksTheSame: false },
  ]);
});

test('a carried baseline outlasts pruning, and goes with the series of its run', async () => {
  const { api, workspace, pinned, edit, runLyon } = await withBaseline();
  const to = edit({ expected: 'Paris' });
  await api.baselines.carry(await api.baselines.leftBy([{ to }]));
  await api.baselines.unpin(seriesIdOf(pinned));
  await pruneRuns(workspace, 1, { isWanted: () => true });
  expect((await runLyon(to)).drift.value).toBe(1);

  expect(api.baselines.countCarriedFrom([seriesIdOf(pinned)])).toBe(1);
  await api.catalogue.removeSeries([seriesIdOf(pinned)]);
  expect(workspace.store.all('baselines')).toEqual([]);
});

test('an edited suite leaves baselines, also when it is edited twice before a run', async () => {
  const { api, pinned } = await withBaseline();
  const suite = { name: 'S', settings: pinned.settings, prompts: [{ prompt: 'Capital?' }] };
  const id = await api.suites.save(suite);
  expect(await api.suites.baselinesLeft({ ...suite, id }, [0])).toEqual([]);
  for (const prompt of ['The capital?', 'Which capital?']) {
    const edited = { ...suite, id, prompts: [{ prompt }] };
    const left = await api.suites.baselinesLeft(edited, [0]);
    expect(left).toMatchObject([{ runId: pinned.id, changes: ['the prompt'] }]);
    await api.baselines.carry(left);
    await api.suites.save(edited, id);
  }
});

test('so does an edited column, but not a renamed one', async () => {
  const { api, pinned } = await withBaseline();
  const column = { id: 'c', endpointId: pinned.endpoint.id };
  const prompts = [{ prompt: 'Capital?' }];
  const id = await api.suites.save({
    name: 'S',
    settings: pinned.settings,
    prompts,
    columns: [column],
  });
  const leftBy = (changes) => api.suites.baselinesLeftByColumns(id, [{ ...column, ...changes }]);
  expect(await leftBy({ name: 'Other' })).toEqual([]);
  expect(await leftBy({ model: 'big' })).toMatchObject([{ runId: pinned.id }]);
});

test('so do an edited endpoint, and a monitor that gets another for a deleted one', async () => {
  const { api, pinned } = await withBaseline();
  const { endpoint, settings } = pinned;
  expect(await api.baselines.leftByEndpoint({ ...endpoint, name: 'Renamed' })).toEqual([]);
  expect(await api.baselines.leftByEndpoint({ ...endpoint, extraBody: { a: 1 } })).toMatchObject([
    { changes: ['the extra body fields'] },
  ]);
  const id = await api.monitors.save({ subject: { settings }, endpointIds: ['e'] }, PACE);
  await api.endpoints.save({ endpoint: { ...endpoint, id: 'new' } });
  await api.endpoints.remove('e');
  const target = { subject: { settings }, endpointIds: ['new'] };
  expect(await api.monitors.baselinesLeft(target, id)).toMatchObject([
    { runId: pinned.id, changes: ['the endpoint'] },
  ]);
});

test('a backup keeps whole requests in runs, suites and monitors, and carried baselines', async () => {
  const { api, pinned, edit, runLyon } = await withBaseline();
  const own = {
    prompt: 'Yes, please',
    messages: chat('Refund me'),
    tools: BODY.tools,
    toolChoice: 'required',
    responseFormat: BODY.response_format,
    expected: { name: 'issue_refund' },
    fields: { score: 0.1 },
  };
  const to = edit(own);
  await api.baselines.carry(await api.baselines.leftBy([{ to, from: pinned }]));
  const run = await runLyon(to);
  const suiteId = await api.suites.save({ name: 'S', settings: to.settings, prompts: [own] });
  const target = { subject: { settings: to.settings }, endpointIds: ['e'] };
  await api.monitors.save(target, PACE, await api.monitors.save(target, PACE));
  const { file } = await api.backup.write(unwatchedTask());

  const { api: restored } = await startApi();
  await restored.backup.restore(new File([file], 'mine.waver'), unwatchedTask());
  expect((await restored.probes.open({ id: run.id })).run.settings).toEqual(to.settings);
  expect(restored.suites.get(suiteId)).toMatchObject({
    prompts: [own],
    settings: { tools: own.tools },
  });
  expect(restored.monitors.list()[0].subject.settings).toEqual(to.settings);
  expect((await restored.baselines.view(run.id)).pinned.id).toBe(pinned.id);
  expect((await restored.probes.search('refund')).found).toMatchObject([{ id: run.id }]);
});
