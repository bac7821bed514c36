import { expect, test } from 'vitest';
import { unwatchedTask } from '../../src/core/task';
import { pruneIfDue } from '../../src/workspace/retention/retention-calls';
import { storeSuiteRun } from '../../src/workspace/suites';
import { watchProbe, watchSuite } from '../support/noisy-defaults';
import { runOf } from '../support/runs';
import { startApi, storedRecords } from '../support/workspace';

const DAY = 86_400_000;
const UNSTEADY = ['Paris', 'Lyon'];

async function setUp() {
  const clock = { day: 20 };
  const opened = await startApi({ now: () => clock.day * DAY });
  const { store } = opened.workspace;
  const days = async (collection = 'runs') =>
    (await storedRecords(store, collection)).map(({ time }) => time / DAY).sort((a, b) => a - b);
  return { ...opened, store, clock, days };
}

/** A run a day for 20 days. The one of day 4 raises a firing, and that of day 2 is the baseline. */
async function twentyDays() {
  const opened = await setUp();
  const { api } = opened;
  for (const { id } of api.rules.list()) await api.rules.remove(id);
  await api.rules.save({ id: 'r', rule: { name: 'Unsteady', when: 'ci > 50%' } });
  await watchProbe(opened);
  for (let day = 1; day <= 20; day++) {
    const run = runOf({ time: day * DAY, answers: day === 4 ? UNSTEADY : undefined });
    await api.probes.save(run);
    if (day === 2) await api.baselines.pin([run.id]);
  }
  return opened;
}

test('nothing expires unless a limit is set', async () => {
  const { api, workspace, clock, days } = await twentyDays();
  clock.day = 5000;
  await pruneIfDue(workspace);
  expect([api.retention.get(), (await days()).length]).toEqual([null, 20]);
});

test('a limit deletes older runs with their answers, but not episodes, baselines or evidence', async () => {
  const { api, backend, store, days } = await twentyDays();
  expect(await api.retention.countOlder(3)).toBe(16);
  await api.retention.limit(3, unwatchedTask());

  expect(await days()).toEqual([2, 4, 17, 18, 19, 20]);
  expect(await api.backup.contents()).toMatchObject({ runs: 6, episodes: 20 });
  const [{ id: seriesId, chunks }] = store.all('series');
  expect(await backend.keys('blob/learnt-')).toHaveLength(1);
  expect(await backend.keys('blob/')).toHaveLength(6 + chunks.length + 1);
  const { run } = await api.probes.open({ seriesId, episode: 4 });
  expect(run.samples.map(({ text }) => text)).toEqual(UNSTEADY);
  expect(await api.probes.open({ seriesId, episode: 5 })).toBeNull();
  expect((await api.probes.save(runOf({ time: 20 * DAY }))).run.drift).toMatchObject({ value: 0 });
});

test('the limit goes on applying as days pass, until it is lifted', async () => {
  const { api, workspace, clock, days } = await twentyDays();
  await api.retention.limit(3, unwatchedTask());
  clock.day = 22;
  await pruneIfDue(workspace);
  expect(await days()).toEqual([2, 4, 19, 20]);
  await api.retention.lift();
  clock.day = 40;
  await pruneIfDue(workspace);
  expect(await days()).toEqual([2, 4, 19, 20]);
});

test('a cancelled limit is not set, and deletes nothing more', async () => {
  const { api, days } = await twentyDays();
  const task = { signal: AbortSignal.abort(), report: () => {} };
  await expect(api.retention.limit(3, task)).rejects.toThrow();
  expect([api.retention.get(), (await days()).length]).toEqual([null, 20]);
});

test('a suite run that raised a firing keeps its whole grid, and the sample stays', async () => {
  const { api, workspace, days } = await setUp();
  for (const { id } of api.rules.list()) await api.rules.remove(id);
  const prompts = [{ prompt: 'A?' }, { prompt: 'B?' }];
  const { settings } = runOf({});
  const suite = api.suites.get(await api.suites.save({ name: 'S', prompts, settings }));
  await watchSuite({ workspace }, suite);
  const runOn = (day, answers) =>
    storeSuiteRun(workspace, suite, [
      [runOf({ time: day * DAY, prompt: 'A?', answers }), runOf({ time: day * DAY, prompt: 'B?' })],
    ]);
  await runOn(1);
  await api.rules.save({ id: 'r', rule: { name: 'R', when: 'ci > 20%', series: ['Suite: S'] } });
  await runOn(2, UNSTEADY);
  await runOn(3);
  await api.retention.limit(1, unwatchedTask());
  expect([await days('suiteRuns'), await days()]).toEqual([[2], [2, 2]]);

  const later = await startApi({ now: () => Date.UTC(2040, 0, 1) });
  await later.api.sample.load();
  const { runs } = await later.api.backup.contents();
  await later.api.retention.limit(1, unwatchedTask());
  expect((await later.api.backup.contents()).runs).toBe(runs);
});
