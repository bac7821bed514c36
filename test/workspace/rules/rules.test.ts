import { describe, expect, test, vi } from 'vitest';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { singleTab } from '../../../src/io/storage/tabs';
import { importInto, THREE_ALERTS } from '../../support/episodes';
import { startApi } from '../../support/workspace';
import { startCi1tApi } from '../../support/noisy-defaults';

const DRIFT = { name: 'Drift', when: 'ema > 30%', for: 3 };
const names = (api) => api.rules.list().map(({ rule }) => rule.name);
const fileOf = (...rules) => JSON.stringify({ format: 'waver-rules', version: 1, rules });
async function twoTabs() {
  const shared = { backend: memoryBackend(), tabs: singleTab() };
  return [await startCi1tApi(shared), await startApi(shared)];
}

describe('starter rules', () => {
  test('are there without a write', async () => {
    const { api, backend } = await startApi();
    expect(api.rules.list()).toHaveLength(4);
    await api.rules.statuses();
    expect(await backend.keys('')).toEqual([]);
  });

  test('stay deleted, and two tabs do not double them', async () => {
    const [one, two] = await twoTabs();
    const [first, second] = one.api.rules.list();
    await Promise.all([
      one.api.rules.remove(first.id),
      two.api.rules.save({ id: second.id, rule: DRIFT, base: 1 }),
    ]);
    const { api } = await startApi({ backend: one.backend });
    expect(names(api)).toEqual(['Drift', 'Raised authority level', 'Ghost', 'Fault']);
    for (const { id } of api.rules.list()) await api.rules.remove(id);
    expect(names((await startApi({ backend: one.backend })).api)).toEqual([]);
  });
});

describe('saving', () => {
  test('makes a version for each change, and a restore is one more', async () => {
    const { api, workspace } = await startCi1tApi();
    for (const wait of [3, 3, 5]) await api.rules.save({ id: 'a', rule: { ...DRIFT, for: wait } });
    await api.rules.restore('a', 1);
    const waits = api.rules.versions('a').map(({ version, rule }) => [version, rule.for]);
    expect(waits).toEqual([
      [3, 3],
      [2, 5],
      [1, 3],
    ]);
    await api.rules.remove('a');
    expect(workspace.store.all('ruleVersions')).toEqual([]);
  });

  test.each([
    [{ when: 'ci >' }, /“when”/],
    [{ when: 'latency > 3' }, /latency/],
    [{ clearWhen: '1 < ci < 2' }, /“clearWhen”/],
    [{ for: 'soon' }, /“for”/],
    [{ name: ' ' }, /name/],
    [{ name: ' Ghost ' }, /Another rule is called “Ghost”/],
  ])('refuses %j and stores nothing', async (changes, message) => {
    const { api, backend } = await startCi1tApi();
    const before = await backend.entries('');
    await expect(api.rules.save({ id: 'a', rule: { ...DRIFT, ...changes } })).rejects.toThrow(
      message,
    );
    expect(await backend.entries('')).toEqual(before);
  });

  test('over another tab’s newer version loses neither', async () => {
    const [one, two] = await twoTabs();
    await one.api.rules.save({ id: 'starter-1', rule: { ...DRIFT, for: 7 }, base: 1 });
    const { overtaken } = await two.api.rules.save({ id: 'starter-1', rule: DRIFT, base: 1 });
    expect(overtaken).toBe(2);
    expect(two.api.rules.versions('starter-1').map(({ rule }) => rule.for)).toEqual([
      3,
      7,
      undefined,
    ]);
  });

  test('a new rule that replaces a duplicate becomes its next version', async () => {
    const { api } = await startCi1tApi();
    const rule = { name: 'Ghost', when: 'ghost' };
    const { record } = await api.rules.save({ id: 'a', rule, replacing: 'starter-4' });
    expect(record).toMatchObject({ id: 'starter-4', version: 2, rule });
    await api.rules.save({ id: 'starter-5', rule, replacing: 'starter-4' });
    expect(api.rules.list().slice(3)).toMatchObject([{ id: 'starter-5', rule }]);
  });
});

describe('a rules file', () => {
  const file = fileOf(
    { name: 'Ghost', when: 'ghost AND ci < 5%' },
    { name: 'Broken', when: 'FAULT', severity: 'critical' },
    { ...DRIFT, channels: ['ops'] },
  );

  test.each([
    ['skip', ['Ghost', 'Fault', 'Drift']],
    ['replace', ['Ghost', 'Broken', 'Drift']],
    ['keep-both', ['Ghost', 'Fault', 'Ghost (2)', 'Broken', 'Drift']],
  ])('with duplicates set to %s', async (choice, expected) => {
    const { api, backend } = await startCi1tApi();
    const before = await backend.entries('');
    const { steps } = api.rules.previewImport(file, choice);
    expect(steps.map(({ twin }) => twin?.by)).toEqual(['name', 'meaning', undefined]);
    expect(await backend.entries('')).toEqual(before);
    await api.rules.import(file, choice);
    expect(names(api).slice(3)).toEqual(expected);
    expect(api.rules.list().at(-1).rule.channels).toEqual(['ops']);
  });

  test('with one bad rule changes nothing, and says where', async () => {
    const { api, backend } = await startCi1tApi();
    const before = await backend.entries('');
    const bad = fileOf(DRIFT, { name: 'Bad', when: 'ci > > 3' });
    await expect(api.rules.import(bad, 'skip')).rejects.toThrow(/Bad.*(column|character) 6/is);
    expect(await backend.entries('')).toEqual(before);
  });

  test('may come before its data, and its rules can still be edited', async () => {
    const { api } = await startCi1tApi();
    const rule = { name: 'Slow', when: 'latency_ms > 2000' };
    expect(api.rules.previewImport(fileOf(rule), 'skip').withoutData.join()).toMatch(/latency_ms/);
    const [id] = await api.rules.import(fileOf(rule), 'skip');
    const { record } = await api.rules.save({ id, rule: { ...rule, enabled: false } });
    expect(record.version).toBe(2);
  });
});

describe('the state of a rule', () => {
  const timed = (...values) =>
    `time,value,other\n${values.map((value, day) => `2030-01-0${day + 1}T00:00:00Z,${value},1`).join('\n')}`;

  test.each([
    [[1, 1, 1], {}, { state: 'quiet' }],
    [[1, 1, 9], {}, { state: 'firing', seriesIds: [expect.any(String)], snoozed: false }],
    [[1, 1, 9], { criticalWhen: 'value > 8' }, { state: 'critical' }],
    [[1, 1, 9], { for: 2 }, { state: 'pending' }],
    [[1, '', '', ''], {}, { state: 'blind' }],
    [[1, 1, 9], { when: 'avg(value, 50) > 5' }, { state: 'no-data' }],
    [[1, 1, 9], { series: ['elsewhere'] }, { state: 'no-data' }],
    [[1, 1, 9], { enabled: false }, { state: 'disabled' }],
    [[1, 1, 9], { snoozedUntil: '2030-02-01' }, { state: 'firing', snoozed: true }],
    [[1, 1, 9], { validUntil: '2030-01-02' }, { state: 'expired' }],
  ])('on %j with %j', async (values, changes, expected) => {
    const { api } = await startCi1tApi();
    await importInto(api, timed(...values));
    await api.rules.save({ id: 'a', rule: { name: 'A', when: 'value > 5', ...changes } });
    expect((await api.rules.statuses()).a).toMatchObject(expected);
  });

  test('is worked out again only for what has changed', async () => {
    const { api, workspace } = await startCi1tApi();
    const { seriesIds } = await importInto(api, THREE_ALERTS);
    expect((await api.rules.statuses())['starter-5'].state).toBe('critical');
    const load = vi.spyOn(workspace.cache, 'load');
    await api.rules.save({ id: 'a', rule: DRIFT });
    await api.rules.statuses();
    expect(load).toHaveBeenCalledTimes(1);

    const calm = JSON.stringify([{ ci_out: 900, ci_ema_out: 900, al_out: 0, fault: false }]);
    await importInto(api, calm, { target: { kind: 'series', id: seriesIds[0] } });
    expect((await api.rules.statuses())['starter-5'].state).toBe('quiet');
  });
});

test.each([
  ['caf\u00e9', 'cafe\u0301'],
  ['cafe\u0301', 'caf\u00e9'],
])('a rule that names %s reads a series that was stored as %s', async (inRule, stored) => {
  const { api, workspace } = await startCi1tApi();
  await importInto(api, 'ci\n90%');
  const [series] = workspace.store.all('series');
  await workspace.store.transact((draft) => draft.put('series', { ...series, name: stored }));
  const rule = { name: 'High', when: `ci(${inRule}) > 50%`, series: [inRule] };
  await api.rules.save({ id: 'high', rule });
  expect((await api.rules.statuses()).high).toMatchObject({ seriesIds: [series.id] });
  await api.catalogue.rename('series', series.id, 'shop');
  expect(api.rules.list().at(-1).rule).toMatchObject({ when: 'ci(shop) > 50%', series: ['shop'] });
});

describe('renaming a series', () => {
  const FLEET = 'series,ci\na,10%\nab,20%';
  const GAP = {
    name: 'Gap',
    when: 'ci( "a" )  -ci(ab)>avg(ci(a), 2)',
    clearWhen: 'NOT fault(a)',
    series: ['a', 'ab'],
  };
  async function renamed(copies) {
    const { api, workspace } = await startCi1tApi();
    for (let copy = 0; copy < copies; copy++) await importInto(api, FLEET);
    await api.rules.save({ id: 'gap', rule: GAP });
    const { id } = workspace.store.all('series').find(({ name }) => name === 'a');
    await api.catalogue.rename('series', id, 'my "model"');
    return api.rules.list();
  }

  test('gives the rules that name it a new version, and no others', async () => {
    const rules = await renamed(1);
    expect(rules.map(({ version }) => version)).toEqual([1, 1, 1, 1, 1, 2]);
    expect(rules.at(-1).rule).toEqual({
      name: 'Gap',
      when: String.raw`ci("my \"model\"")  -ci(ab)>avg(ci("my \"model\""), 2)`,
      clearWhen: String.raw`NOT fault("my \"model\"")`,
      series: ['my "model"', 'ab'],
    });
  });

  test('leaves them alone while another series has the old name', async () => {
    expect((await renamed(2)).at(-1)).toMatchObject({ version: 1, rule: GAP });
  });
});
