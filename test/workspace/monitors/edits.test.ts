import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { stoppedMonitors } from '../../../src/workspace/monitors';
import { PACE, startMonitored } from '../../support/monitored';
import { fillableDisk } from '../../support/workspace';

const SETTINGS = { ...DEFAULT_SETTINGS, prompt: 'Capital of France?', samples: 2 };
const SUITE = { name: 'Capitals', prompts: [{ prompt: 'France?' }], settings: SETTINGS };
const DOWN = { status: 401, body: { error: { message: 'Incorrect API key' } } };
const task = { signal: new AbortController().signal, report: () => {} };

async function setUp({ reply = () => DOWN, ofSuite, pace = PACE, ...options } = {}) {
  const tab = await startMonitored(reply, options);
  const suiteId = await tab.api.suites.save(SUITE);
  const subject = ofSuite ? { suiteId, name: SUITE.name } : { settings: SETTINGS };
  const target = { subject, endpointIds: [tab.endpoint.id] };
  const id = await tab.api.monitors.save(target, pace);
  const open = async () => (await tab.stored('firings')).filter(({ to }) => to === undefined);
  const stopped = () => stoppedMonitors(tab.workspace.store, tab.clock.time);
  return { ...tab, id, suiteId, target, open, stopped };
}

function save({ api, saveEndpoint, target }, { collection, id, changes }) {
  if (!changes) return api[collection].remove(id);
  if (collection === 'endpoints') return saveEndpoint({ id, ...changes });
  if (collection === 'suites') return api.suites.save({ ...SUITE, ...changes }, id);
  return api.monitors.save({ ...target, ...changes }, PACE, id);
}

const ofEndpoint = (changes) => (tab) => ({
  collection: 'endpoints',
  id: tab.endpoint.id,
  changes,
});
const ofSuite = (changes) => (tab) => ({ collection: 'suites', id: tab.suiteId, changes });

describe('an edit that leaves a series without its monitor', () => {
  test.each([
    ['another model', ofEndpoint({ model: 'other' }), 'moved'],
    ['another base URL', (tab) => ofEndpoint({ baseUrl: `${tab.server.baseUrl}/b` })(tab), 'moved'],
    ['another extra body', ofEndpoint({ extraBody: { top_p: 0.5 } }), 'moved'],
    ['a deleted endpoint', ofEndpoint(), 'stopped'],
    ['other prompts', ofSuite({ prompts: [{ prompt: 'Spain?' }] }), 'moved'],
    ['other settings', ofSuite({ settings: { ...SETTINGS, temperature: 0 } }), 'moved'],
    ['a deleted suite', ofSuite(), 'stopped'],
    ['a deleted monitor', ({ id }) => ({ collection: 'monitors', id }), 'stopped'],
    [
      'another endpoint for the monitor',
      async ({ id, saveEndpoint }) => {
        const endpointIds = [await saveEndpoint({ model: 'other' })];
        return { collection: 'monitors', id, changes: { endpointIds } };
      },
      'moved',
    ],
  ])('is foretold, and stops its firings, even in a pause: %s', async (_, editOf, fate) => {
    const tab = await setUp({ ofSuite: true });
    await tab.turns(2);
    await tab.api.monitors.setPaused(tab.id, true);
    const edit = await editOf(tab);
    const { length: firings } = await tab.open();
    expect(firings).toBeGreaterThan(0);
    expect(tab.api.monitors.effectOf(edit)).toEqual({
      moved: [],
      stopped: [],
      burdens: [],
      doubled: [],
      [fate]: ['Suite: Capitals'],
      series: 2,
      firings,
    });
    await save(tab, edit);
    const ended = await tab.stored('firings');
    expect(ended.map(({ stopped }) => stopped)).toEqual(Array(firings).fill(true));
    const reasons = (await tab.stored('notices')).map(({ notice }) => notice.reason);
    expect(reasons).not.toContain('recovered');
  });

  test('is not one that only renames, or that leaves the series to another monitor', async () => {
    const tab = await setUp({ ofSuite: true });
    const subject = { settings: { ...SETTINGS, prompt: 'Spain?' } };
    const id = await tab.api.monitors.save({ ...tab.target, subject }, PACE);
    await tab.api.suites.save({ ...SUITE, prompts: [{ prompt: 'Spain?' }] }, tab.suiteId);
    await tab.turns(2);
    const before = await tab.open();
    for (const edit of [ofEndpoint({ name: 'Other' })(tab), { collection: 'monitors', id }]) {
      expect(tab.api.monitors.effectOf(edit)).toMatchObject({ moved: [], series: 0, firings: 0 });
      await save(tab, edit);
    }
    expect(await tab.open()).toEqual(before);
  });

  test('drops the last result, and leaves nothing open by a run that it overtook', async () => {
    let isEditing = false;
    const tab = await setUp({
      async reply() {
        if (!isEditing) return 'Paris';
        await tab.saveEndpoint({ id: tab.endpoint.id, model: 'other' });
        return DOWN;
      },
    });
    await tab.api.rules.save({ id: 'fault', rule: { name: 'Fault', when: 'fault' } });
    await tab.turns(1);
    isEditing = true;
    await tab.turns(1);
    expect(await tab.stored('firings')).toMatchObject([{ stopped: true }]);
    expect(tab.api.monitors.list()[0].last).toBeUndefined();
  });
});

test('a series that was run by hand is live once a monitor feeds it, also after an edit', async () => {
  const { api, endpoint, saveEndpoint, workspace } = await startMonitored(() => 'Paris');
  for (const model of ['m', 'other'])
    await api.probes.run({ endpoint: { ...endpoint, model } }, SETTINGS, task);
  const replayed = () => workspace.store.all('series').filter((series) => series.replayed).length;
  expect(replayed()).toBe(2);
  await api.monitors.save({ subject: { settings: SETTINGS }, endpointIds: [endpoint.id] }, PACE);
  expect(replayed()).toBe(1);
  await saveEndpoint({ id: endpoint.id, model: 'other' });
  expect(replayed()).toBe(0);
});

describe('the list of stopped monitors', () => {
  const reply = () => 'Paris';

  test('has one at its cap until midnight, and none that runs or is paused', async () => {
    const { api, id, turns, stopped } = await setUp({ reply, pace: { ...PACE, dailyCap: 4 } });
    await turns(1);
    expect(stopped()).toEqual([]);
    await turns(2);
    expect(stopped()).toMatchObject([{ id, cause: 'cap' }]);
    await api.monitors.setPaused(id, true);
    expect(stopped()).toEqual([]);
  });

  test('has one without its key until a tab has that', async () => {
    const { endpoint, saveEndpoint, scheduler, turns, stopped } = await setUp({ reply });
    const secrets = { origin: new URL(endpoint.baseUrl).origin, key: 'k', headers: {} };
    await saveEndpoint({ id: endpoint.id }, secrets);
    await turns(2, 2000);
    expect(stopped()).toMatchObject([{ cause: 'key', name: expect.stringContaining('Capital') }]);
    scheduler.keys = { secrets: { [endpoint.id]: secrets } };
    await turns(1);
    expect(stopped()).toEqual([]);
  });

  test('follows a full disk, where a deleted endpoint’s firing ends once there is room', async () => {
    const backend = fillableDisk();
    const { api, endpoint, clock, turns, stopped, open } = await setUp({ backend });
    await turns(2);
    const since = clock.time;
    backend.full = true;
    await turns(1);
    expect(stopped()).toMatchObject([{ cause: 'storage', since }]);
    await api.endpoints.remove(endpoint.id);
    expect(stopped()).toMatchObject([{ cause: 'deleted' }]);
    backend.full = false;
    await turns(4, 3000);
    expect(await open()).toEqual([]);
  });
});

test('the coverage names the rules that can fire, and the channels that they reach', async () => {
  const { api, target, workspace } = await setUp();
  const rules = (subject = target.subject) =>
    api.monitors.coverage({ ...target, subject }).rules.map(({ name }) => name);
  expect(rules()).toEqual(['Answers changed', 'Unsteady for a while', 'Not answering']);
  expect(rules({ canary: true })).toEqual(['Answers changed', 'Not answering']);
  expect(rules({ settings: { ...SETTINGS, expected: 'Paris' } })).toContain('Steadily wrong');
  expect(api.monitors.coverage(target)).toMatchObject({
    needingTarget: ['Steadily wrong'],
    hearsOfChanges: true,
    channels: [],
  });

  await api.channels.save({ name: 'Desk', kind: 'desktop' });
  for (const rule of [
    { name: 'Off', when: 'fault', enabled: false },
    { name: 'Elsewhere', when: 'fault', series: ['Other'] },
    { name: 'Over', when: 'fault', validUntil: '2020-01-01' },
    { name: 'Mine', when: 'fault_code > 1', series: ['Canary'], channels: ['Pager'] },
  ])
    await api.rules.save({ id: rule.name, rule });
  expect(workspace.store.all('rules').length).toBeGreaterThanOrEqual(4);
  expect(rules({ canary: true })).toEqual(['Answers changed', 'Not answering', 'Mine']);
  expect(api.monitors.coverage({ ...target, subject: { canary: true } })).toMatchObject({
    channels: ['Desk'],
    brokenChannels: ['Pager'],
  });
});
