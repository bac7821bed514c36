import { expect, test } from 'vitest';
import { isLive } from '../../../src/workspace/rules';
import { storeSuiteRun } from '../../../src/workspace/suites';
import { startCi1tApi } from '../../support/noisy-defaults';
import { runOf } from '../../support/runs';
import { storedRecords } from '../../support/workspace';

const unsteady = (prompt?: string) => runOf({ time: 1, prompt, answers: ['Paris', 'Lyon'] });

async function setUp() {
  const started = await startCi1tApi();
  const { store } = started.workspace;
  const live = () => store.all('series').flatMap((one) => (isLive(store, one) ? one.name : []));
  const runSuite = async (...prompts) => {
    const suite = {
      name: 'S',
      prompts: prompts.map((prompt) => ({ prompt })),
      settings: unsteady().settings,
    };
    const saved = started.api.suites.get(await started.api.suites.save(suite, 's'));
    const { models } = await storeSuiteRun(started.workspace, saved, [prompts.map(unsteady)]);
    return models[0].place.seriesId;
  };
  return { ...started, store, live, runSuite };
}

test('a probe that is run by hand is replayed until it is watched', async () => {
  const { api, store } = await setUp();
  const { seriesId } = (await api.probes.save(unsteady())).record;
  expect([await api.inbox.count(), await storedRecords(store, 'notices')]).toEqual([0, []]);
  expect((await api.rules.statuses())['starter-1'].state).toBe('critical');

  await api.watch.set(seriesId, true);
  expect(await api.inbox.count()).toBe(0);
  await api.probes.save(unsteady());
  expect(await api.inbox.count()).toBe(1);
  await api.watch.set(seriesId, false);
  await api.probes.save(unsteady());
  for (const firing of await storedRecords(store, 'firings'))
    expect(firing).toMatchObject({ from: 2, to: 3, stopped: true });
});

test('watching a suite covers its prompts, even one that was deleted, unless one was let go', async () => {
  const { api, store, live, runSuite } = await setUp();
  const suiteSeriesId = await runSuite('A?', 'B?', 'C?');
  expect([live(), await api.inbox.count()]).toEqual([[], 0]);
  const initials = () =>
    live()
      .map((name) => name[0])
      .sort()
      .join('');
  await api.watch.set(suiteSeriesId, true);
  expect(initials()).toBe('ABCS');
  const idOf = (initial) => store.all('series').find(({ name }) => name[0] === initial).id;
  await api.watch.set(idOf('B'), false);
  await api.catalogue.removeSeries([idOf('C')]);
  await runSuite('A?', 'B?', 'C?');
  expect(initials()).toBe('ACS');
  await api.watch.set(suiteSeriesId, false);
  expect([live(), store.all('watches')]).toEqual([[], []]);
});

test('a monitor makes its series live, whether it was run by hand before or not', async () => {
  const { api, live } = await setUp();
  const id = await api.endpoints.save({
    endpoint: { ...unsteady().endpoint, id: undefined },
    remember: false,
  });
  const ask = (prompt) => ({ ...unsteady(prompt), endpoint: { ...unsteady().endpoint, id } });
  const { seriesId } = (await api.probes.save(ask('A?'))).record;
  for (const { settings } of [ask('A?'), ask('B?')])
    await api.monitors.save(
      { subject: { settings }, endpointIds: [id] },
      { everyMs: 60_000, dailyCap: 100 },
    );
  expect(live()).toHaveLength(1);
  await api.probes.save(ask('B?'));
  expect([live().length, await api.inbox.count()]).toEqual([2, 1]);
  await expect(api.watch.set(seriesId, false)).rejects.toThrow('A monitor runs this series');
});

test('a probed series of an earlier release stays live', async () => {
  const { api, store } = await setUp();
  const { seriesId } = (await api.probes.save(unsteady())).record;
  await store.transact((draft) => {
    const earlier = { ...store.get('series', seriesId) };
    delete earlier.replayed;
    draft.put('series', earlier);
  });
  await api.probes.save(unsteady());
  expect(await api.inbox.count()).toBe(1);
});
