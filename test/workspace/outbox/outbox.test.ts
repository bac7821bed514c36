import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { testNotice } from '../../../src/core/alerts/messages';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { singleTab } from '../../../src/io/storage/tabs';
import { bySendingOrder, runOutbox } from '../../../src/workspace/outbox';
import { savedRules } from '../../../src/workspace/rules/saved-rules';
import { startApi, storedRecords } from '../../support/workspace';

const DOWN = { state: 'failed', retry: true, error: 'Nothing answered.' };
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A workspace with these channels, whose receivers answer what `faults` holds for them. */
async function setUp(kinds = { hook: 'webhook' }) {
  const backend = memoryBackend();
  const listeners = [];
  const tabs = {
    ...singleTab(),
    announce: (write) => listeners.forEach((listener) => listener(write)),
    onAnnouncement: (listener) => listeners.push(listener),
  };
  const faults = {};
  const tries = [];
  const send = async (_workspace, { name, readable }, { id }) => {
    tries.push({ name, id, readable, at: Date.now(), arrived: !faults[name] });
    return faults[name] ?? { state: 'sent' };
  };
  const openTab = async () => {
    const { workspace } = await startApi({ backend, tabs });
    const closing = new AbortController();
    void runOutbox(workspace, { signal: closing.signal, send });
    onTestFinished(() => closing.abort());
    return () => closing.abort();
  };
  const { api, workspace } = await startApi({ backend, tabs });
  const { store } = workspace;
  const ids = {};
  for (const [name, kind] of Object.entries(kinds))
    ids[name] = await api.channels.save({ name, kind, url: `http://127.0.0.1/${name}` });
  const raise = (id, { state = 'pending', firingId = id, seriesId = 's', ...notice } = {}) =>
    store.transact((draft) =>
      draft.put('notices', {
        id,
        firingId,
        seriesId,
        order: [store.revision + 1, 0],
        storedAt: Date.now(),
        notice: { ...testNotice(id, 0), ...notice },
        deliveries: Object.entries(ids).map(([channel, channelId]) => ({
          channel,
          channelId,
          state,
          attempts: 0,
          dueAt: state === 'pending' ? Date.now() : undefined,
        })),
      }),
    );
  const arrived = (channel = 'hook') =>
    tries.filter((one) => one.arrived && one.name === channel).map(({ id }) => id);
  const states = async () =>
    (await storedRecords(store, 'notices'))
      .sort(bySendingOrder)
      .map(({ deliveries }) => deliveries[0].state);
  return {
    channels: api.channels,
    store,
    backend,
    ids,
    faults,
    tries,
    openTab,
    raise,
    arrived,
    states,
  };
}

it('delivers a breach that came and went during an outage, in order, and holds no other channel back', async () => {
  const { faults, tries, openTab, raise, arrived, states, channels } = await setUp({
    hook: 'webhook',
    other: 'webhook',
  });
  await openTab();
  faults.hook = DOWN;
  await raise('crossed');
  await raise('recovered');
  await pass(3_600_000);
  expect(arrived('other')).toEqual(['crossed', 'recovered']);
  expect(await states()).toEqual(['failed', 'pending']);
  expect((await channels.list())[0]).toMatchObject({ waiting: 2, failed: 0, error: DOWN.error });
  const times = tries.filter(({ name }) => name === 'hook').map(({ at }) => at);
  expect(times.slice(1, 9).map((at, index) => Math.round((at - times[index]) / 1000))).toEqual([
    1, 2, 4, 8, 16, 32, 60, 60,
  ]);

  delete faults.hook;
  await pass(61_000);
  expect(arrived()).toEqual(['crossed', 'recovered']);
  expect(await states()).toEqual(['sent', 'sent']);
});

it('sends once from two tabs, and the second takes over with the same backoff', async () => {
  const { faults, tries, openTab, raise, arrived } = await setUp();
  const closeFirst = await openTab();
  await openTab();
  await raise('a');
  await pass(100);
  faults.hook = { ...DOWN, retryAfterMs: 90_000 };
  await raise('b');
  await pass(100);
  closeFirst();
  delete faults.hook;
  await pass(80_000);
  expect(tries).toHaveLength(2);
  await pass(11_000);
  expect(arrived()).toEqual(['a', 'b']);
});

it.each([
  [{ state: 'unconfirmed' }, 2, []],
  [{ state: 'failed', retry: false }, 2, ['a', 'b']],
  [{ state: 'failed', retry: false, gone: true }, 1, ['a', 'b']],
])('settles %j, and repeats only a failure, by hand', async (fault, calls, resent) => {
  const { faults, tries, openTab, raise, arrived, states, channels, ids } = await setUp({
    hook: 'discord',
  });
  await openTab();
  faults.hook = fault;
  await raise('a');
  await raise('b');
  await pass(600_000);
  expect(tries).toHaveLength(calls);
  expect(await states()).toEqual([fault.state, fault.state]);
  delete faults.hook;
  await channels.retry(ids.hook);
  await pass(2000);
  expect(arrived()).toEqual(resent);
});

it('sends Slack one message a second', async () => {
  const { openTab, raise, arrived } = await setUp({ hook: 'slack' });
  for (const id of 'abcd') await raise(id);
  await openTab();
  await pass(2500);
  expect(arrived()).toEqual(['a', 'b', 'c']);
});

it('does not send again while the outcome cannot be saved', async () => {
  const { openTab, raise, arrived, states, backend } = await setUp();
  await raise('a');
  const write = vi.spyOn(backend, 'write').mockRejectedValue(new Error('Full'));
  await openTab();
  await pass(60_000);
  write.mockRestore();
  await pass(6000);
  expect([arrived(), await states()]).toEqual([['a'], ['sent']]);
});

it('goes on when the clock is put back', async () => {
  const { faults, openTab, raise, arrived } = await setUp();
  faults.hook = DOWN;
  await raise('a');
  await openTab();
  await pass(100);
  delete faults.hook;
  vi.setSystemTime(Date.now() - 36_000_000);
  await pass(2000);
  expect(arrived()).toEqual(['a']);
});

it('keeps a failure a failure when its channel is deleted, and tries nothing more', async () => {
  const { faults, tries, openTab, raise, states, channels, ids, store } = await setUp();
  await openTab();
  await raise('a');
  await pass(100);
  faults.hook = DOWN;
  await raise('b');
  await raise('c');
  await pass(100);
  await channels.remove(ids.hook);
  await pass(5000);
  expect(await states()).toEqual(['sent', 'failed', 'not-configured']);
  expect((await store.history.get('notices', 'b')).deliveries[0]).toMatchObject({
    dueAt: undefined,
    error: 'Nothing answered. The channel has since been deleted.',
  });
  expect(tries).toHaveLength(2);
});

it('remembers that a receiver is readable through a reload and a rename, but not a new URL', async () => {
  const { faults, tries, openTab, raise, channels, ids } = await setUp();
  const close = await openTab();
  faults.hook = { ...DOWN, traits: { readable: true } };
  await raise('a');
  await pass(100);
  close();
  faults.hook = faults.Ops = DOWN;
  await openTab();
  await pass(1000);
  await channels.save({ id: ids.hook, name: 'Ops', kind: 'webhook', url: 'http://127.0.0.1/hook' });
  await pass(2000);
  await channels.save({ id: ids.hook, name: 'Ops', kind: 'webhook', url: 'http://127.0.0.1/new' });
  await pass(100);
  expect(tries.map(({ readable }) => readable)).toEqual([undefined, true, true, undefined]);
});

it('sends again only the unconfirmed deliveries that were asked for, in their order', async () => {
  const { faults, openTab, raise, arrived, states, channels, ids } = await setUp({
    hook: 'webhook',
    other: 'webhook',
  });
  await openTab();
  await raise('sent');
  await pass(100);
  faults.hook = faults.other = { state: 'unconfirmed' };
  for (const id of 'abc') await raise(id);
  await pass(100);
  delete faults.hook;
  delete faults.other;
  const on = (channel, noticeId) => ({ noticeId, channelId: ids[channel] });
  await channels.sendAgain([
    on('hook', 'c'),
    on('hook', 'a'),
    on('hook', 'sent'),
    on('other', 'a'),
  ]);
  await pass(100);
  expect(arrived()).toEqual(['sent', 'a', 'c']);
  expect(arrived('other')).toEqual(['sent', 'a']);
  expect(await states()).toEqual(['sent', 'sent', 'unconfirmed', 'sent']);
  await channels.remove(ids.hook);
  await expect(channels.sendAgain([on('hook', 'b')])).rejects.toThrow('has been deleted');
});

it('keeps the URL from the page, refuses twins, and lets rules follow a rename', async () => {
  const { channels, store, ids } = await setUp();
  const [first] = savedRules(store);
  await store.transact((draft) =>
    draft.put('rules', { ...first, rule: { ...first.rule, channels: ['hook'] } }),
  );
  await channels.save({ id: ids.hook, name: 'Ops', kind: 'webhook', url: '' });
  expect(savedRules(store)[0].rule.channels).toEqual(['Ops']);
  expect(JSON.stringify(await channels.list())).not.toContain('/hook');
  await expect(channels.save({ name: 'Ops', kind: 'desktop' })).rejects.toThrow('has that name');
  await expect(
    channels.save({ name: 'B', kind: 'webhook', url: 'http://127.0.0.1/hook' }),
  ).rejects.toThrow('twice');
  await expect(channels.save({ name: 'B', kind: 'slack', url: 'hooks' })).rejects.toThrow(
    'https://',
  );
});

it('offers the page only new, unsuppressed notices, one a firing', async () => {
  const { channels, store, raise } = await setUp();
  await raise('old');
  const { revision } = store;
  await raise('snoozed', { state: 'suppressed' });
  await raise('crossed', { firingId: 'f' });
  await raise('recovered', { firingId: 'f', reason: 'recovered', episode: 2 });
  expect((await channels.fresh(revision, 3)).shown.map(({ notice }) => notice.id)).toEqual([
    'recovered',
  ]);
  for (const id of 'abcd') await raise(id);
  expect(await channels.fresh(revision, 3)).toMatchObject({
    shown: [{ firingId: 'c' }, { firingId: 'd' }],
    more: 3,
  });
});
