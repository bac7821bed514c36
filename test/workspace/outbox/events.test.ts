import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { unwatchedTask } from '../../../src/core/task';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { gatherNotices, runOutbox } from '../../../src/workspace/outbox';
import { addRun } from '../../../src/workspace/probes';
import { storeSuiteRun } from '../../../src/workspace/suites';
import { suiteSeriesId } from '../../../src/core/probes/suite';
import { importInto } from '../../support/episodes';
import { startModelServer } from '../../support/model-server';
import { watchProbe, watchSuite } from '../../support/noisy-defaults';
import { runOf } from '../../support/runs';
import { sharedTabs, startApi, storedRecords } from '../../support/workspace';

const HOUR = 3_600_000;
const DOWN = { state: 'failed', retry: true, error: 'Nothing answered.' };
const REFUSED = { state: 'failed', retry: false, error: 'Refused.' };
const pass = (ms = 5000) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void vi.useRealTimers());

/** Two tabs, a Slack channel and a webhook, whose receivers answer what `faults` holds for them. */
async function setUp() {
  const [backend, newTab] = [memoryBackend(), sharedTabs()];
  const faults = {};
  const posts = { slack: [], hook: [] };
  const send = async (_workspace, { name }, notice) => {
    if (faults[name]?.state !== 'failed') posts[name].push(notice);
    return faults[name] ?? { state: 'sent' };
  };
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const [sender, started] = [
    await startApi({ backend, tabs: newTab() }),
    await startApi({ backend, tabs: newTab() }),
  ];
  const { api, workspace } = started;
  const slack = await api.channels.save({
    name: 'slack',
    kind: 'slack',
    url: 'http://127.0.0.1/s',
  });
  await api.channels.save({ name: 'hook', kind: 'webhook', url: 'http://127.0.0.1/h' });
  for (const tab of [sender, started])
    void runOutbox(tab.workspace, { signal: closing.signal, send });

  let cursor = { revision: workspace.store.revision, covered: [] };
  return {
    ...started,
    store: workspace.store,
    faults,
    posts,
    slack,
    told: (name = 'slack') => posts[name].map(({ reason, rule }) => `${reason} ${rule}`),
    info: async () => (await api.channels.list()).find(({ id }) => id === slack),
    async toasts() {
      const news = await api.channels.fresh(cursor.revision, 3, cursor.covered);
      if (news.shown.length > 0) cursor = news;
      return news.shown.map(({ notice }) => `${notice.reason} ${notice.rule}`);
    },
  };
}

/** Adds rules A and B on a watched series. `append` takes the levels of each: 1 warns, 2 is critical. */
async function withTwoRules(changes = {}) {
  const all = await setUp();
  const { api, store } = all;
  const csv = ([a, b]) => `time,m_A,m_B\n${new Date().toISOString()},${a},${b}`;
  const [id] = (await importInto(api, csv('00'))).seriesIds;
  const ids = {};
  for (const name of 'AB') {
    const rule = {
      name,
      cooldown: '1d',
      when: `m_${name} > 0`,
      criticalWhen: `m_${name} > 1`,
      ...changes[name],
    };
    ids[name] = (await api.rules.save({ id: name, rule })).record.id;
  }
  await api.watch.set(id, true);
  return {
    ...all,
    ids,
    async append(...rows) {
      for (const row of rows) {
        await pass(1000);
        await importInto(api, csv(row), { target: { kind: 'series', id } });
        await pass();
      }
    },
    snooze: (name) => api.inbox.snooze(ids[name], id, 1),
    onSlack: async (rule, reason) =>
      (await storedRecords(store, 'notices'))
        .findLast(({ notice }) => notice.rule === rule && notice.reason === reason)
        .deliveries.find(({ channel }) => channel === 'slack'),
  };
}

describe('an event', () => {
  it('is three messages and three toasts, and a post a notice under one id', async () => {
    const { append, told, toasts, posts, store, onSlack, info } = await withTwoRules();
    const shown = [];
    for (const row of ['10', '11', '12', '22', '02']) {
      await append(row);
      shown.push(...(await toasts()));
    }
    expect(await onSlack('A', 'recovered')).toMatchObject({ state: 'pending' });
    expect(await info()).toMatchObject({ waiting: 0, failed: 0 });
    await append('00');
    expect(told()).toEqual(['crossed A', 'escalated B', 'recovered B and A']);
    expect([...shown, ...(await toasts())]).toEqual(told());
    expect(await onSlack('B', 'crossed')).toMatchObject({
      state: 'sent',
      folded: { isNamed: false },
    });
    expect(posts.hook).toHaveLength(6);
    const all = [...posts.hook, ...(await storedRecords(store, 'firings'))];
    expect([...new Set(all.map(({ event }) => event))]).toEqual([expect.any(String)]);
    await append('10');
    expect(posts.hook.at(-1).event).not.toBe(all[0].event);
    expect(store.history.current('notices')).toEqual([]);
  });

  it('hides no outage that begins long after it turned critical', async () => {
    const { append, told, toasts } = await withTwoRules();
    await append(...Array(12).fill('20'));
    const shown = await toasts();
    for (const row of ['22', '22', '20']) {
      await append(row);
      shown.push(...(await toasts()));
    }
    expect([told(), shown]).toEqual(Array(2).fill(['crossed A', 'crossed B', 'recovered B']));
  });

  it('starts and ends for each channel with the rules that tell it', async () => {
    const { append, told } = await withTwoRules({ A: { channels: ['hook'] } });
    await append('10', '11', '10');
    expect(told()).toEqual(['crossed B', 'recovered B']);
  });

  it('keeps its order and its count through an outage, and counts nothing as sent meanwhile', async () => {
    const { append, told, faults, onSlack } = await withTwoRules();
    faults.slack = DOWN;
    await append('10', '11', '01', '00', '10', '00');
    expect(await onSlack('B', 'crossed')).toMatchObject({ state: 'pending' });
    delete faults.slack;
    await pass(70_000);
    expect(told()).toEqual(['crossed A', 'recovered B and A', 'crossed A', 'recovered A']);
  });

  it('is announced by the next firing if its start was refused', async () => {
    const { append, told, faults } = await withTwoRules();
    faults.slack = REFUSED;
    await append('10');
    delete faults.slack;
    await append('11');
    expect(told()).toEqual(['crossed B']);
  });

  it('spares people the reminders of a rule without a cooldown, even if they missed its start', async () => {
    const { append, told, toasts, faults } = await withTwoRules({ A: { cooldown: undefined } });
    faults.slack = REFUSED;
    await append('10');
    expect(await toasts()).toEqual(['crossed A']);
    delete faults.slack;
    for (let hour = 0; hour < 3; hour++) {
      await pass(HOUR);
      await append('10');
    }
    expect([told(), told('hook').length, await toasts()]).toEqual([['reminder A'], 4, []]);
  });

  it('tells the recoveries that waited when its last firing is stopped', async () => {
    const { append, told, api, ids } = await withTwoRules();
    await append('11', '10');
    await api.rules.remove(ids.A);
    await pass();
    expect(told()).toEqual(['crossed A and B', 'recovered B']);
  });

  it('repeats the whole message when a folded notice is sent again', async () => {
    const { append, posts, faults, api, slack, store, onSlack } = await withTwoRules();
    faults.slack = { state: 'unconfirmed' };
    await append('11');
    delete faults.slack;
    const { id } = (await storedRecords(store, 'notices')).find(
      ({ notice }) => notice.rule === 'B',
    );
    await api.channels.sendAgain([{ noticeId: id, channelId: slack }]);
    await pass();
    expect(posts.slack).toEqual([posts.slack[0], posts.slack[0]]);
    expect(await onSlack('B', 'crossed')).toMatchObject({ state: 'sent' });
  });

  it('takes in open firings from before there were events', async () => {
    const { append, told, store, posts } = await withTwoRules();
    await append('11');
    await store.transact(async (draft) => {
      for (const firing of await storedRecords(store, 'firings'))
        draft.put('firings', { ...firing, event: undefined });
      for (const record of await storedRecords(store, 'notices'))
        draft.put('notices', { ...record, notice: { ...record.notice, event: undefined } });
    });
    await append('01', '00');
    expect(told()).toEqual(['crossed A and B', 'recovered B and A']);
    expect(posts.hook[2].event).toBe(posts.hook[3].event);
  });
});

describe('a snooze', () => {
  it.each(['time', 'Restore'])('that ends by %s announces what still fires', async (how) => {
    const { append, told, toasts, snooze, api, posts } = await withTwoRules();
    const undos = [await snooze('A'), await snooze('B')];
    await append('10', '20');
    expect([told(), told('hook'), await toasts()]).toEqual([[], [], []]);
    if (how === 'time') await pass(HOUR + 60_000);
    else for (const undo of undos) await api.inbox.undo(undo);
    await pass();
    expect([told(), told('hook'), await toasts()]).toEqual(Array(3).fill(['crossed A']));
    expect(posts.slack[0].severity).toBe('critical');
    await append('00');
    expect(told('hook')).toEqual(['crossed A', 'recovered A']);
  });

  it('sends nothing of a firing that began and ended within it', async () => {
    const { append, told, toasts, snooze } = await withTwoRules();
    await snooze('A');
    await append('10', '00');
    await pass(2 * HOUR);
    expect([told(), told('hook'), await toasts()]).toEqual([[], [], []]);
  });

  it('lets the recovery of an announced firing through, but no reminder', async () => {
    const { append, told, snooze } = await withTwoRules({ A: { cooldown: 1 } });
    await append('10');
    await snooze('A');
    await append('10', '10', '00');
    expect([told(), told('hook')]).toEqual(Array(2).fill(['crossed A', 'recovered A']));
  });

  it('drops a queued reminder rather than hold the recovery behind it', async () => {
    const { append, told, snooze, faults } = await withTwoRules({ A: { cooldown: 1 } });
    await append('10');
    faults.slack = faults.hook = DOWN;
    await append('10');
    await snooze('A');
    faults.slack = faults.hook = undefined;
    await append('00');
    await pass(60_000);
    expect([told(), told('hook')]).toEqual(Array(2).fill(['crossed A', 'recovered A']));
  });

  it('drops the queued start of a firing that was stopped meanwhile', async () => {
    const { append, told, snooze, faults, api, store } = await withTwoRules();
    faults.slack = DOWN;
    await append('10');
    await snooze('A');
    delete faults.slack;
    await api.watch.set(store.all('series')[0].id, false);
    await pass(2 * HOUR);
    expect(told()).toEqual([]);
  });

  it('holds queued notices in their order, and no other rule’s', async () => {
    const { append, told, snooze, faults, info } = await withTwoRules();
    faults.slack = faults.hook = DOWN;
    await append('11');
    await snooze('A');
    delete faults.slack;
    delete faults.hook;
    await append('01', '00');
    await pass(60_000);
    expect([told(), told('hook')]).toEqual(Array(2).fill(['crossed B', 'recovered B']));
    expect(await info()).toMatchObject({ waiting: 0, snoozed: 2, error: undefined });
    await pass(HOUR);
    expect([told().slice(2), told('hook').slice(2)]).toEqual(
      Array(2).fill(['crossed A', 'recovered A']),
    );
  });
});

describe('Settings', () => {
  it('counts the failures that a retry sends, and no others', async () => {
    const { append, told, faults, info, api, slack } = await withTwoRules();
    faults.slack = REFUSED;
    await append('10');
    expect(await info()).toMatchObject({ failed: 1, error: 'Refused.' });
    delete faults.slack;
    await append('00');
    expect(await info()).toMatchObject({ failed: 0, error: undefined });
    faults.slack = REFUSED;
    await append('11', '00');
    expect(await info()).toMatchObject({ failed: 4 });
    delete faults.slack;
    await api.channels.retry(slack);
    await pass();
    expect(told().slice(1)).toEqual(['crossed A and B', 'recovered B and A']);
    expect(await info()).toMatchObject({ failed: 0, waiting: 0, error: undefined });
  });

  it('never retries an old recovery after the rule has fired again', async () => {
    const { append, told, faults, api, slack } = await withTwoRules();
    faults.slack = REFUSED;
    await append('10', '00');
    delete faults.slack;
    await append('10');
    await api.channels.retry(slack);
    await pass();
    expect(told()).toEqual(['crossed A']);
  });

  it('agrees with the inbox once a channel has caught up', async () => {
    const { append, faults, api } = await withTwoRules({ A: { cooldown: 1 } });
    faults.hook = REFUSED;
    await append('20');
    expect((await api.inbox.view()).items[0].lapses).toHaveLength(1);
    delete faults.hook;
    await append('20');
    expect((await api.inbox.view()).items[0].lapses).toEqual([]);
    expect((await api.channels.list()).map(({ failed }) => failed)).toEqual([0, 0]);
  });

  it('discards failures, which stay failed in the evidence', async () => {
    const { append, told, faults, info, api, slack, onSlack } = await withTwoRules();
    faults.slack = REFUSED;
    await append('10');
    delete faults.slack;
    await api.channels.discard(slack);
    await api.channels.retry(slack);
    await pass();
    expect([told(), (await info()).failed]).toEqual([[], 0]);
    expect(await onSlack('A', 'crossed')).toMatchObject({ state: 'failed' });
  });
});

describe('a suite', () => {
  const PROMPTS = ['France?', 'Italy?', 'Peru?'];

  /** `run` takes a character a prompt, in which `x` gets answers that differ. */
  async function withSuite() {
    const all = await setUp();
    const { api, workspace } = all;
    for (const { id } of api.rules.list()) await api.rules.remove(id);
    await api.rules.save({ id: 'rule', rule: { name: 'Split', when: 'ci > 90%' } });
    const prompts = PROMPTS.map((prompt) => ({ prompt }));
    const settings = { ...DEFAULT_SETTINGS, samples: 2 };
    const suite = api.suites.get(await api.suites.save({ name: 'Capitals', prompts, settings }));
    await watchSuite(all, suite);
    const addCells = async (runId, marks) => {
      for (const [at, mark] of [...marks].entries()) {
        const answers = ['Paris', mark === 'x' ? 'Lyon' : 'Paris'];
        const cell = runOf({ time: Date.now(), prompt: PROMPTS[at], answers });
        const seriesId = suiteSeriesId(suite, cell.endpoint);
        const inSuite = { runId, seriesId, prompts: PROMPTS.length };
        await workspace.store.transact((draft) => addRun(workspace, draft, cell, inSuite));
        await pass();
      }
    };
    const run = async (marks) => {
      await gatherNotices(workspace, marks, () => addCells(marks, marks));
      await pass();
    };
    return { ...all, addCells, run };
  }

  it('is one event over its prompts and its runs', async () => {
    const { run, told, posts, store } = await withSuite();
    for (const marks of ['..x', 'x..', '.x.', '...']) await run(marks);
    expect(told()).toEqual(['crossed Split', 'recovered Split']);
    expect(posts.hook).toHaveLength(6);
    expect(new Set((await storedRecords(store, 'firings')).map(({ event }) => event)).size).toBe(1);
  });

  it('is another event on another model', async () => {
    const all = await setUp();
    const { api, workspace, told } = all;
    const suite = {
      name: 'Capitals',
      prompts: [{ prompt: 'France?' }],
      settings: DEFAULT_SETTINGS,
    };
    const stored = api.suites.get(await api.suites.save(suite));
    for (const model of ['one', 'other']) {
      const endpoint = { ...runOf({}).endpoint, id: model, model };
      await watchSuite(all, stored, endpoint);
      for (let run = 0; run < 3; run++) {
        const cell = runOf({ time: Date.now(), prompt: 'France?', answers: ['', ''] });
        await storeSuiteRun(workspace, stored, [[{ ...cell, endpoint }]]);
        await pass();
      }
    }
    expect(told()).toEqual(Array(2).fill('crossed Not answering'));
    expect((await api.inbox.view()).items).toHaveLength(2);
  });

  it('names its prompts in one message when its run is cut short', async () => {
    const { workspace, addCells, posts, toasts } = await withSuite();
    const cutShort = gatherNotices(workspace, 'r', async () => {
      await addCells('r', 'xx');
      expect([posts.slack, posts.hook.length, await toasts()]).toEqual([[], 2, []]);
      throw new Error('Cancelled');
    });
    await expect(cutShort).rejects.toThrow('Cancelled');
    await pass();
    expect(posts.slack.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Split fires on France\?.* Also firing: Split on “Italy\?/),
    ]);
    expect(await toasts()).toEqual(['crossed Split']);
  });
});

it('tells a change of answers in words, although another firing never ends', async () => {
  const all = await setUp();
  const { api, workspace, store, posts } = all;
  await api.rules.save({ id: 'rule', rule: { name: 'Stuck', when: 'ci >= 0%' } });
  const runAs = (answer) => runOf({ time: Date.now(), answers: Array(5).fill(answer) });
  await watchProbe(all, runAs('Paris'));
  for (const answer of [...Array(10).fill('Paris'), 'Lyon', 'Lyon', 'Lyon']) {
    await store.transact((draft) => addRun(workspace, draft, runAs(answer)));
    await pass();
  }
  const sentence = 'Since run 11, Lyon rose from 0% to 100%.';
  expect(posts.slack.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Stuck fires/),
    `${sentence} Answers changed fires on Capital? (m on Local).`,
  ]);
  expect((await storedRecords(store, 'firings')).flatMap(({ change }) => change ?? [])).toEqual([
    sentence,
  ]);
});

it('tells a change in a suite once, with the sentence that covers its prompts', async () => {
  vi.useRealTimers();
  const all = await setUp();
  const { api, posts, store } = all;
  let isSwapped = false;
  const server = await startModelServer({
    reply: ({ prompt }) => (isSwapped && prompt !== 'Peru?' ? 'Lyon' : 'Paris'),
  });
  onTestFinished(server.close);
  const endpoint = { ...runOf({}).endpoint, baseUrl: server.baseUrl };
  const prompts = ['France?', 'Italy?', 'Peru?'].map((prompt) => ({ prompt }));
  const id = await api.suites.save({ name: 'Capitals', prompts, settings: DEFAULT_SETTINGS });
  await watchSuite(all, api.suites.get(id), endpoint);
  for (let run = 1; run <= 14; run++) {
    isSwapped = run > 8;
    await api.suites.run(id, [{ endpoint }], unwatchedTask());
  }
  await expect.poll(() => store.history.current('notices'), { timeout: 10_000 }).toEqual([]);
  expect(posts.slack.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Since run 9, 2 of 3 prompts changed: .* fires on Suite: Capitals/),
  ]);
  expect(new Set(posts.hook.map(({ event }) => event)).size).toBe(1);
});

it('keeps an outage in the inbox when a change is accepted', async () => {
  const all = await setUp();
  const { api, workspace, store } = all;
  const runAs = (answer) => runOf({ time: Date.now(), answers: Array(5).fill(answer) });
  await watchProbe(all, runAs('Paris'));
  for (const answer of [...Array(10).fill('Paris'), 'Lyon', 'Lyon', '', '']) {
    await store.transact((draft) => addRun(workspace, draft, runAs(answer)));
    await pass();
  }
  const [{ id }] = store.all('series');
  await api.changes.accept(id);
  await api.inbox.closeChange(id);
  expect((await api.inbox.view()).items).toMatchObject([{ rule: 'Not answering', open: true }]);
});

it('tells a second change while the first stands, and reopens its item', async () => {
  const all = await setUp();
  const { api, workspace, store, posts } = all;
  const runAs = (answer) => runOf({ time: Date.now(), answers: Array(5).fill(answer) });
  const run = async (answer, count) => {
    for (let done = 0; done < count; done++) {
      await store.transact((draft) => addRun(workspace, draft, runAs(answer)));
      await pass();
    }
  };
  await watchProbe(all, runAs('Paris'));
  await run('Paris', 10);
  await run('Lyon', 10);
  const [{ id: seriesId }] = store.all('series');
  await api.inbox.mark([
    { kind: 'acknowledged', ruleId: 'starter-changed', seriesId, through: 20 },
  ]);
  expect((await api.inbox.view()).items).toEqual([]);
  await run('Nice', 10);
  expect(posts.slack.map(({ change }) => change)).toEqual([
    'Since run 11, Lyon rose from 0% to 100%.',
    'Since run 21, Nice rose from 0% to 100%.',
  ]);
  expect((await api.inbox.view()).items).toMatchObject([{ reopened: 'acknowledged' }]);
});
