import { expect, test } from 'vitest';
import { settingsOfPrompt } from '../../../src/core/probes/suite';
import { unwatchedTask } from '../../../src/core/task';
import { storeSuiteRun } from '../../../src/workspace/suites';
import { importInto } from '../../support/episodes';
import { addSampleFleets } from '../../support/fleet';
import { BARE_KEYS } from '../../support/noisy-defaults';
import { runOf } from '../../support/runs';
import { fillableDisk, startApi, storedRecords } from '../../support/workspace';

const SUITE_ID = 'sample-suite';

async function withSample(options) {
  const started = await startApi(options);
  await started.api.sample.load();
  return { ...started, store: started.workspace.store };
}

/** The sample, with the fleets of an earlier one, whose inbox has a rule to fix. */
async function withFleets(options) {
  const started = await withSample(options);
  await addSampleFleets(started.workspace);
  return started;
}

async function snoozeAndFix({ api }) {
  const { items, bundle } = await api.inbox.view();
  const [{ ruleId, on, fix }] = bundle.flapping;
  await api.inbox.amend(
    ruleId,
    fix.change,
    on.map(({ seriesId }) => seriesId),
  );
  for (const member of items.flatMap(({ members }) => members))
    await api.inbox.snooze(member.ruleId, member.seriesId, 24);
}

test('the sample’s comparison decides between its two quantisations', async () => {
  const { api } = await withSample();
  const [{ runs }] = await api.suites.list();
  const [a, b] = [0, 1].map((column) => `suite:${runs[0].id}:${column}`);
  expect(await api.comparison.verdict({ a, b }, unwatchedTask())).toMatchObject({
    decision: 'worse',
  });
});

test('the swapped model is one event, dated to the swap, and nobody is told', async () => {
  const { api, workspace } = await startApi();
  await api.channels.save({ name: 'Me', kind: 'desktop' });
  await api.sample.load();
  const { items } = await api.inbox.view();
  expect(items).toHaveLength(1);
  const firings = await storedRecords(workspace.store, 'firings');
  expect(firings.map(({ ruleId }) => ruleId)).toContain('starter-changed');
  expect(workspace.store.get('series', items[0].seriesId).change.since).toBe(13);
  const notices = await storedRecords(workspace.store, 'notices');
  const states = notices.flatMap(({ deliveries }) => deliveries.map(({ state }) => state));
  expect([...new Set(states)]).toEqual(['not-configured']);
});

test('the sample’s monitor cannot be run or resumed, and is no stop to mend', async () => {
  const { api, store } = await withSample();
  const [{ id, isRecording, schedule }] = api.monitors.list();
  expect([isRecording, schedule.hold, store.all('endpoints')]).toEqual([true, 'paused', []]);
  await expect(api.monitors.runNow(id)).rejects.toThrow(/is a recording/);
  await expect(api.monitors.setPaused(id, false)).rejects.toThrow(/is a recording/);
  expect(api.inbox.stopped()).toEqual([]);
});

test('a monitor that the user has pointed at their own model outlasts the sample', async () => {
  const { api } = await withSample();
  const [{ id, subject, schedule }] = api.monitors.list();
  const endpoint = { ...runOf({}).endpoint, id: undefined };
  const endpointIds = [await api.endpoints.save({ endpoint, remember: false })];
  await api.monitors.save({ subject, endpointIds }, schedule, id);
  await api.sample.remove();
  expect(api.monitors.list()).toMatchObject([
    { id, isRecording: false, last: undefined, schedule: { hold: 'paused' } },
  ]);
});

test('Suggest finds a rule that catches the sample’s incidents without a false firing', async () => {
  const { api, store } = await withSample();
  const { id } = store.all('series').find(({ datasetId }) => datasetId === 'sample-fleet');
  const draft = { name: 'Slow', when: 'latency_ms > 1100' };
  const options = { everyMetric: true, budget: 5 };
  const found = await api.tuning.suggest(id, draft, options, unwatchedTask());
  const [best] = found.suggestions;
  expect(best.changes.when).toContain('usual(');
  expect(best).toMatchObject({
    score: { caught: 5, missed: 0, false: 0 },
    check: { later: { missed: 0, false: 0 } },
  });
});

test('adding the sample again adds nothing', async () => {
  const { api } = await withSample();
  const before = await api.backup.contents();
  await api.sample.load();
  expect(await api.backup.contents()).toEqual(before);
});

test('an earlier sample shows a breach, a model that went dark and a flapping rule with its fix', async () => {
  const { api, workspace } = await startApi();
  await addSampleFleets(workspace);
  const { items, bundle } = await api.inbox.view();
  expect(items.map(({ rule, series }) => `${rule} on ${series}`)).toEqual([
    'Not answering on translator',
    'Unsteady for a while on checkout-assistant',
  ]);
  expect(bundle.flapping).toMatchObject([
    { rule: 'Unsteady for a while', on: [{ series: 'faq-bot' }], fix: { after: { flaps: 0 } } },
  ]);
  const replayed = await api.inbox.view({ datasetId: 'sample-fleet', hours: 'all' });
  expect(replayed.items.map(({ rule }) => rule)).toContain('Steadily wrong');
});

test('a snooze and a fix on the sample leave the user’s own series as loud as before', async () => {
  const started = await withFleets();
  const { api, store } = started;
  const rulesBefore = api.rules.list().map(({ rule }) => rule);
  await snoozeAndFix(started);
  expect(await api.inbox.count()).toBe(0);
  expect(api.rules.list().map(({ rule }) => rule)).toEqual(rulesBefore);

  await api.channels.save({ name: 'Me', kind: 'desktop' });
  const [id] = (await importInto(api, 'ci_ema_out\n500')).seriesIds;
  await api.watch.set(id, true);
  await importInto(api, 'ci_ema_out\n50000\n50000\n50000', { target: { kind: 'series', id } });
  const own = (await storedRecords(store, 'notices')).filter(({ seriesId }) => seriesId === id);
  expect(own).toMatchObject([{ notice: { episode: 4 }, deliveries: [{ state: 'pending' }] }]);
  expect(await api.inbox.count()).toBe(1);
});

test('removal leaves nothing of the sample, nor of what was tried on it', async () => {
  const started = await withFleets();
  const { api, backend } = started;
  const [{ ruleId, seriesId }] = (await api.inbox.view()).items;
  await snoozeAndFix(started);
  await api.inbox.mark([{ kind: 'noise', ruleId, seriesId, through: 1 }]);
  await api.sample.remove();
  expect(await backend.keys('')).toEqual(BARE_KEYS);
  expect(api.rules.list()).toEqual((await startApi()).api.rules.list());
});

async function monitorSuite({ api }) {
  const endpoint = { ...runOf({}).endpoint, id: undefined };
  const endpointIds = [await api.endpoints.save({ endpoint, remember: false })];
  const subject = { suiteId: SUITE_ID, name: 'Support tickets' };
  await api.monitors.save({ subject, endpointIds }, { everyMs: 3_600_000, dailyCap: 10_000 });
}

function runSuite({ api, workspace }) {
  const suite = api.suites.get(SUITE_ID);
  const runs = suite.prompts.map((prompt) => ({
    ...runOf({ time: 5 }),
    settings: settingsOfPrompt(suite.settings, prompt),
  }));
  return storeSuiteRun(workspace, suite, [runs]);
}

function editSuite({ api }) {
  const suite = api.suites.get(SUITE_ID);
  return api.suites.save({ ...suite, prompts: [...suite.prompts, { prompt: 'Mine?' }] }, SUITE_ID);
}

test.each([
  ['monitors', monitorSuite, 0],
  ['has run', runSuite, 1],
  ['has edited', editSuite, 0],
])('a suite that the user %s stays, without the sample’s runs', async (_, adopt, runs) => {
  const started = await withSample();
  const { api, store } = started;
  await adopt(started);
  const { prompts } = api.suites.get(SUITE_ID);
  for (let round = 0; round < 2; round++) {
    await api.sample.remove();
    const [kept, ...others] = await api.suites.list();
    expect([kept.id, kept.sample, kept.runs.length, others]).toEqual([
      SUITE_ID,
      undefined,
      runs,
      [],
    ]);
    expect(api.suites.get(SUITE_ID).prompts).toEqual(prompts);
    expect(api.monitors.list().filter(({ problem }) => problem)).toEqual([]);
    expect(await store.countRuns()).toBe(runs * prompts.length);
    await api.sample.load();
    expect(await api.suites.list()).toHaveLength(2);
  }
});

test('a full disk does not keep the sample, or lose a monitored suite', async () => {
  const backend = fillableDisk();
  const started = await withFleets({ backend });
  await snoozeAndFix(started);
  await monitorSuite(started);
  backend.full = true;
  await started.api.sample.remove();
  expect(started.catalogue().datasets).toEqual([]);
  expect(await started.api.suites.list()).toMatchObject([{ id: SUITE_ID, runs: [] }]);
  expect((await started.api.inbox.view()).snoozed).toEqual([]);
});
