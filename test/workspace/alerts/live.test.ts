import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { putVersion, savedRules } from '../../../src/workspace/rules/saved-rules';
import { importInto } from '../../support/episodes';
import { addSampleFleets } from '../../support/fleet';
import { startCi1tApi } from '../../support/noisy-defaults';
import { startApi, storedRecords } from '../../support/workspace';

const MINUTE = 60_000;
const START = Date.UTC(2026, 0, 1);

/** A watched series under one rule. Every append goes through a fresh worker, as after a reload. */
async function watched(rule, backend = memoryBackend()) {
  const open = () => startApi({ backend, now: () => START });
  const edit = async (changes) => {
    const { store } = (await open()).workspace;
    const [current] = savedRules(store);
    await store.transact((draft) =>
      putVersion({ store, now: () => 0 }, draft, current, { name: 'Cost', ...rule, ...changes }),
    );
  };
  await edit();
  const { api } = await open();
  const [id] = (await importInto(api, `time,cost\n${START},99`)).seriesIds;
  await api.watch.set(id, true);
  let minute = 0;
  const append = async (...values) => {
    const rows = values.map((value) => `${START + ++minute * MINUTE},${value ?? ''},0`);
    await importInto((await open()).api, `time,cost,other\n${rows.join('\n')}`, {
      target: { kind: 'series', id },
    });
  };
  const stored = async (collection) => storedRecords((await open()).workspace.store, collection);
  const told = async () =>
    (await stored('notices'))
      .map(({ notice }) => notice)
      .sort((a, b) => a.episode - b.episode)
      .map(({ reason, episode }) => `${reason} ${episode}`);
  return { id, open, edit, append, stored, told };
}

test('a reload in each state keeps the state and repeats no notice', async () => {
  const { append, stored, told } = await watched({
    when: 'cost > 5',
    for: 2,
    cooldown: '2m',
    criticalWhen: 'cost > 50',
  });
  for (const value of [1, 6, 7, 9, 8, 60, 1, 1]) await append(value);
  expect(await told()).toEqual(['crossed 4', 'reminder 6', 'escalated 7', 'recovered 8']);
  expect(await stored('firings')).toMatchObject([
    {
      pendingFrom: 3,
      from: 4,
      criticalFrom: 7,
      to: 8,
      peak: { value: 60, episode: 7, threshold: 5 },
    },
  ]);
  expect(await stored('spells')).toMatchObject([{ kind: 'pending', from: 3, to: 4 }]);
});

test('episodes raise the same however they are split into appends', async () => {
  const values = fc.array(fc.constantFrom(1, 9, 20, undefined), { minLength: 2, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(values, async (all) => {
      const outcomes = [];
      for (const pieces of [[all], all.map((value) => [value])]) {
        const { append, stored, told } = await watched({
          when: 'avg(cost, 3m) > 8',
          for: 2,
          cooldown: 2,
        });
        for (const piece of pieces) await append(...piece);
        const stretches = [...(await stored('firings')), ...(await stored('spells'))];
        outcomes.push([
          await told(),
          stretches
            .map(({ kind, from, to, peak }) => `${kind} ${from} ${to} ${peak?.episode}`)
            .sort(),
        ]);
      }
      expect(outcomes[1]).toEqual(outcomes[0]);
    }),
    { numRuns: 25 },
  );
});

test('missing values are a blind spot, not a recovery', async () => {
  const { append, stored, told } = await watched({ when: 'cost > 5' });
  await append(9, undefined, undefined, undefined);
  expect(await told()).toEqual(['crossed 2']);
  expect((await stored('firings'))[0].to).toBeUndefined();
  expect(await stored('spells')).toMatchObject([{ kind: 'blind', from: 5 }]);
});

test('an open firing keeps the version that raised it, and resolves under the new one', async () => {
  const { edit, append, stored, told } = await watched({ when: 'cost > 5' });
  await append(9);
  await edit({ when: 'cost > 20' });
  await append(9);
  expect(await told()).toEqual(['crossed 2', 'recovered 3']);
  expect(await stored('firings')).toMatchObject([
    { rule: { when: 'cost > 5' }, version: 2, to: 3 },
  ]);
});

test.each([[{ enabled: false }], [{ validUntil: '2026-01-01T00:02:00Z' }]])(
  '%j stops an open firing without a recovery',
  async (changes) => {
    const { edit, append, stored, told } = await watched({ when: 'cost > 5' });
    await append(9);
    await edit(changes);
    await append(9);
    expect(await told()).toEqual(['crossed 2']);
    expect(await stored('firings')).toMatchObject([{ to: 3, stopped: true }]);
  },
);

test.each([
  [{ triggerLimit: 1 }, ['not-configured', 'not-configured']],
  [{ snoozedUntil: '2026-01-01T00:02:30Z' }, ['suppressed', 'suppressed', 'not-configured']],
])('with %j the deliveries are %j', async (changes, states) => {
  const { append, stored } = await watched({ when: 'cost > 5', ...changes });
  await append(9, 1, 9);
  expect((await stored('notices')).map(({ deliveries }) => deliveries[0].state)).toEqual(states);
});

test('an episode, its firing and its notice are one write', async () => {
  const disk = memoryBackend();
  const writes = [];
  const write = (batch) => {
    writes.push([...batch.keys()].map((key) => key.split('/')[1]));
    return disk.write(batch);
  };
  await (await watched({ when: 'cost > 5' }, { ...disk, write })).append(9);
  expect(writes.at(-1)).toEqual(expect.arrayContaining(['series', 'firings', 'notices']));
});

test('a watched series refuses episodes from before its last one', async () => {
  const { id, open } = await watched({ when: 'cost > 5' });
  const backDated = importInto((await open()).api, 'time,cost\n2025-01-01,9', {
    target: { kind: 'series', id },
  });
  await expect(backDated).rejects.toThrow(/is watched/);
});

test('an earlier sample has a missed firing, a flapping rule and a blind one, and pages nobody', async () => {
  const { workspace } = await startCi1tApi();
  const { store } = workspace;
  await store.transact((draft) =>
    draft.put('channels', { id: 'c', name: 'Team', kind: 'desktop', createdAt: 0 }),
  );
  await addSampleFleets(workspace);
  const stored = {
    firings: await storedRecords(store, 'firings'),
    spells: await storedRecords(store, 'spells'),
  };
  const on = (name, collection) =>
    stored[collection].filter(({ seriesId }) => store.get('series', seriesId).name === name);
  expect(on('checkout-assistant', 'firings').some(({ criticalFrom }) => criticalFrom)).toBe(true);
  expect(on('faq-bot', 'firings').filter(({ from, to }) => to - from === 1).length).toBeGreaterThan(
    2,
  );
  expect(on('translator', 'spells').some(({ kind, to }) => kind === 'blind' && !to)).toBe(true);
  expect([
    ...new Set(
      (await storedRecords(store, 'notices')).flatMap(({ deliveries }) =>
        deliveries.map(({ state }) => state),
      ),
    ),
  ]).toEqual(['not-configured']);
});

test('an escalation that reached nobody is in the inbox, although the warning was sent', async () => {
  const { open, append } = await watched({ when: 'cost > 5', criticalWhen: 'cost > 50' });
  await append(6, 6, 99, 1);
  const {
    api,
    workspace: { store },
  } = await open();
  const crossed = (await storedRecords(store, 'notices')).find(
    ({ notice }) => notice.reason === 'crossed',
  );
  await store.transact((draft) =>
    draft.put('notices', {
      ...crossed,
      deliveries: [{ channel: 'Team', state: 'sent', attempts: 1 }],
    }),
  );
  expect(await api.inbox.count()).toBe(1);
});

test('deleting a rule ends its open firing at once', async () => {
  const { open, append, stored } = await watched({ when: 'cost > 5' });
  await append(9);
  await (await open()).api.rules.remove('starter-changed');
  expect(await stored('firings')).toMatchObject([{ to: 3, stopped: true }]);
});
