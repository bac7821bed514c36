import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { removeLearnt, writeLearnt } from '../../../src/workspace/changes';
import { recordedAt } from '../../../src/workspace/series';
import { importInto } from '../../support/episodes';
import { answered, asLog, CHANGED, LYON_ROSE, PARIS_THEN_LYON } from '../../support/recorded-log';
import { startApi, storedRecords } from '../../support/workspace';

async function imported(rows) {
  const { api, workspace, backend } = await startApi();
  const { store, cache } = workspace;
  const [id] = (await importInto(api, asLog(rows))).seriesIds;
  return {
    api,
    store,
    backend,
    id,
    append: (more) => importInto(api, asLog(more), { target: { kind: 'series', id } }),
    change: () => store.get('series', id).change,
    metric: async () =>
      [...((await cache.load(id)).columns.get('answers_changed') ?? [])]
        .map((value) => (Number.isNaN(value) ? '-' : value))
        .join(''),
  };
}

test('an import gains the metric, and keeps the sentence of a change that is over', async () => {
  const { api, store, id, append, change, metric } = await imported(PARIS_THEN_LYON);
  expect([await metric(), change()]).toEqual([
    '00000000001111',
    { since: 11, sentence: LYON_ROSE },
  ]);
  await append(answered('Paris', 5, 14));
  expect(change()).toBeUndefined();
  expect((await recordedAt(store, id, [12])).get(12).change).toBe(LYON_ROSE);
  const blob = new Blob([asLog(PARIS_THEN_LYON)]);
  const { preview } = await api.imports.preview([{ blob }], {}, unwatchedTask());
  expect(preview.series[0].change).toBe(LYON_ROSE);
  expect(preview.columns).toContain('answers_changed');
});

test('nothing is stored until a prompt recurs, and then its first answers count', async () => {
  const first = answered('Paris', 1, 0, { samples: 20 });
  const { store, append, change, metric } = await imported(first);
  await append(answered('Yes', 1, 1, { prompt: 'Other?' }));
  expect([await metric(), store.all('learnt')]).toEqual(['', []]);
  await append(answered('Lyon', 2, 2));
  expect([await metric(), change().since]).toEqual(['--11', 3]);
});

test('an append reads no stored answers', async () => {
  const { store, append, change } = await imported(answered('Paris', 10));
  const [{ id }] = store.all('recorded');
  const reads = vi.spyOn(store, 'readBlobs');
  await append(answered('Lyon', 1, 10));
  expect(change().sentence).toBe(LYON_ROSE);
  expect(reads.mock.calls.flat(2)).not.toContain(id);
});

test.each([
  ['no state', removeLearnt],
  ['an unreadable state', (draft, id) => writeLearnt(draft, id, 'damaged')],
])('a series with %s learns from its stored answers', async (_, spoil) => {
  const { store, id, append, change } = await imported(answered('Paris', 10));
  await store.transact((draft) => spoil(draft, id));
  await append(answered('Lyon', 1, 10));
  expect(change().sentence).toBe(LYON_ROSE);
});

test.each([
  ['an append, then a merge', [answered('Lyon', 2, 14), answered('Paris', 1, -1)]],
  ['a merge, then an append', [answered('Paris', 1, -1), answered('Lyon', 2, 14)]],
  ['both at once', [[...answered('Paris', 1, -1), ...answered('Lyon', 2, 14)]]],
])('an accepted change stays accepted through %s', async (_, batches) => {
  const { api, id, append, change, metric } = await imported(PARIS_THEN_LYON);
  await api.changes.accept(id);
  for (const batch of batches) {
    await append(batch);
    expect(change()).toBeUndefined();
  }
  expect(await metric()).toBe('00000000000111100');
  await append(answered('Paris', 2, 16));
  expect(change().sentence).toContain('Since episode 18, Paris rose');
});

test('a merge leaves the values of a column of the same name alone', async () => {
  const { append, metric } = await imported(answered('Paris', 2, 5, { answers_changed: 7 }));
  await append(answered('Paris', 2));
  expect(await metric()).toBe('0077');
});

test('the notices of a watched series say what changed, and that it was accepted', async () => {
  const { api, store, id, append } = await imported(answered('Paris', 10));
  await api.rules.save({ id: 'changed', rule: CHANGED });
  await api.watch.set(id, true);
  await append(answered('Lyon', 2, 10));
  await api.changes.accept(id);
  await append(answered('Lyon', 1, 12));
  const messages = (await storedRecords(store, 'notices'))
    .filter(({ notice }) => notice.rule === CHANGED.name)
    .sort((a, b) => a.notice.episode - b.notice.episode)
    .map(({ notice }) => notice.message);
  expect(messages).toEqual([
    expect.stringContaining(LYON_ROSE),
    expect.stringContaining('accepted as the new normal'),
  ]);
});

test('parts in any order give what one import gives', async () => {
  const part = fc.record({
    answer: fc.constantFrom('Paris', 'Lyon'),
    length: fc.integer({ min: 3, max: 12 }),
    turn: fc.nat(3),
  });
  const property = fc.asyncProperty(fc.array(part, { minLength: 2, maxLength: 5 }), async (all) => {
    const parts = all.map(({ answer, length, turn }, index) => ({
      turn,
      rows: answered(answer, length, index * 12).map((row, at) =>
        at % 2 ? { ...row, prompt: 'Largest city?' } : row,
      ),
    }));
    const whole = await imported(parts.flatMap(({ rows }) => rows));
    const [first, ...others] = parts.toSorted((a, b) => a.turn - b.turn);
    const split = await imported(first.rows);
    for (const { rows } of others) await split.append(rows);
    expect([await split.metric(), split.change()]).toEqual([await whole.metric(), whole.change()]);
  });
  await fc.assert(property, { numRuns: 25 });
});
