import { expect, test } from 'vitest';
import { importInto } from '../../support/episodes';
import { alternating, watchedSeries } from '../../support/watched-series';
import { startApi, storedRecords } from '../../support/workspace';

const BREACH = [0.6, 0.6, 0.6, 0.1];

async function start() {
  const started = await startApi({ now: () => Date.UTC(2026, 0, 1) });
  return { ...started, series: await watchedSeries(started.api) };
}

test('0.46 and 0.44 in turn give one P3 item, whose fix ends the flapping', async () => {
  const { api, workspace, series } = await start();
  await series.append(alternating(5));
  const { total, items, bundle } = await api.inbox.view();
  expect([total, items, bundle.flapping.length]).toEqual([1, [], 1]);
  const [{ ruleId, fix }] = bundle.flapping;
  expect(fix).toMatchObject({ before: { flaps: 5, firings: 5 }, after: { flaps: 0, firings: 1 } });

  const undo = await api.inbox.amend(ruleId, fix.change);
  await series.append(alternating(5));
  expect(await storedRecords(workspace.store, 'firings')).toHaveLength(6);
  expect(await api.inbox.count()).toBe(0);
  await api.inbox.undo(undo);
  expect(await api.inbox.count()).toBe(1);
});

test('an acknowledgement outlasts a reload, until the rule fires again', async () => {
  const { api, backend, series } = await start();
  await series.append(BREACH);
  const [{ ruleId, seriesId, latest }] = (await api.inbox.view()).items;
  await api.inbox.mark([{ kind: 'acknowledged', ruleId, seriesId, through: latest }]);
  expect(await (await startApi({ backend })).api.inbox.count()).toBe(0);
  await series.append(BREACH);
  expect((await api.inbox.view()).items).toMatchObject([
    { priority: 1, count: 2, reopened: 'acknowledged' },
  ]);
});

test.each([
  ['acknowledged', BREACH],
  ['addressed', BREACH],
  ['known', alternating(3)],
])('what was marked %s is set aside only until it comes back', async (kind, values) => {
  const { api, series } = await start();
  await series.append(values);
  const through = values.length + 1;
  await api.inbox.mark([{ kind, ruleId: 'starter-1', seriesId: series.id, through }]);
  expect(await api.inbox.view()).toMatchObject({ total: 0, marks: [{ kind }] });
  await series.append(values);
  expect(await api.inbox.view()).toMatchObject({ total: 1, marks: [] });
});

test('a snoozed rule is absent until its snooze has passed', async () => {
  const { api, series } = await start();
  await series.append(BREACH);
  await api.inbox.snooze('starter-1', series.id, 2);
  expect(api.rules.list()[0]).toMatchObject({
    version: 2,
    rule: { snoozedUntil: '2026-01-01T06:00:00Z' },
  });
  expect(await api.inbox.view()).toMatchObject({ total: 0, leftOut: { snoozed: 1 } });
  await series.append([0.1, 0.1]);
  expect(await api.inbox.count()).toBe(1);
});

test('the window follows the data, and can be widened', async () => {
  const { api, series } = await start();
  await series.append([...BREACH, ...Array(30).fill(0.1)]);
  expect(await api.inbox.view()).toMatchObject({ total: 0, watched: 1 });
  expect((await api.inbox.view({ hours: 168 })).total).toBe(1);
});

test('a rule without values to judge is listed as blind', async () => {
  const { api, series } = await start();
  await series.append([0.1, null, null, null, null]);
  expect((await api.inbox.view()).bundle.blind).toMatchObject([{ rule: 'High CI', open: true }]);
});

test.each([
  ['ci > 45%', [null, null, null], 'ci is unknown: this episode has no value.'],
  ['1 / ci > 99', [0, 0, 0], 'ci is 0, so the ratio is unknown.'],
  [
    'avg(ci, 2) > 45%',
    [null, null, null, null],
    expect.stringMatching(/every value in the window is missing|no value/),
  ],
])('the inbox says why %s is blind', async (when, values, cause) => {
  const { api, series } = await start();
  await api.rules.save({ id: 'own', rule: { name: 'Own', when } });
  await series.append([0.1, 0.1, ...values]);
  const { blind } = (await api.inbox.view()).bundle;
  expect(blind.find(({ rule }) => rule === 'Own').cause).toEqual(cause);
});

test('an imported dataset ranks its 100,000 replayed firings without priorities', async () => {
  const { api } = await startApi();
  const { datasetId } = await importInto(api, `cost\n${'10.5\n9.5\n'.repeat(99_999)}20\n30\n20\n1`);
  await api.rules.save({ id: 'cost', rule: { name: 'Cost', when: 'cost > 10' } });
  const { items, bundle } = await api.inbox.view({ datasetId });
  expect(items).toMatchObject([
    {
      priority: undefined,
      factors: { told: undefined },
      worst: { from: 199_999, peak: { value: 30, episode: 200_000 } },
    },
  ]);
  expect(bundle.flapping).toMatchObject([
    { on: [{ flaps: 99_999 }], fix: { after: { flaps: 0 } } },
  ]);
  expect(await api.inbox.count()).toBe(0);
});
