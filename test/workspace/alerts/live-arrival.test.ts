import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { fromRows, viewOf } from '../../../src/core/episodes/columns';
import { advance, initialState } from '../../../src/core/rules/engine/advance';
import { compileRule } from '../../../src/core/rules/rule';
import { emptySeries, extendManifest, splitIntoChunks } from '../../../src/io/storage/chunks';
import { loadArrivalFrame } from '../../../src/workspace/alerts/arrival';
import { labelOf } from '../../../src/workspace/series/labels';
import { startApi } from '../../support/workspace';

/** Stores a series with each episode in a chunk of its own, so that any end of it can be read alone. */
function putInChunks(draft, name, episodes) {
  const series = emptySeries({ id: name, datasetId: 'd', name, position: 0, computed: [] });
  const refs = Array.from({ length: episodes.length }, (_, start) => {
    const [{ ref, blob }] = splitIntoChunks(viewOf(episodes, { start, end: start + 1 }));
    draft.putBlob(ref.id, blob);
    return ref;
  });
  const manifest = episodes.length > 0 ? extendManifest(series, episodes, refs) : series;
  draft.put('series', manifest);
  return manifest;
}

/** The frame of the first of two series that gain episodes together, after `known` each. */
async function frameAfter(rule, both, known) {
  const { workspace } = await startApi();
  const arrivals = await workspace.store.transact((draft) =>
    both.map((episodes, index) => ({
      series: putInChunks(draft, 'ab'[index], viewOf(episodes, { start: 0, end: known })),
      added: viewOf(episodes, { start: known, end: episodes.length }),
    })),
  );
  const read = vi.spyOn(workspace.store, 'readBlobs');
  const frame = await loadArrivalFrame(workspace, rule, arrivals[0], arrivals);
  return { ...frame, chunksRead: read.mock.calls.flat(2).length };
}

const episodesOf = (costs, timed, lag = 0) =>
  fromRows(costs.map((cost, at) => (timed ? { cost, time: at * 60_000 + lag } : { cost })));

test.each([true, false])('a named series is cut to what is read (times: %s)', async (timed) => {
  const rule = compileRule({ name: 'Gap', when: 'avg(cost - cost(b), 3) > 0' });
  const long = episodesOf(Array(1000).fill(1), timed);
  const frame = await frameAfter(rule, [long, long], 999);
  expect(frame.others.get('b')).toMatchObject({ offset: 997, episodes: { length: 3 } });
});

test('only the end of a long series is read from storage', async () => {
  const rule = compileRule({ name: 'High', when: 'avg(cost, 5m) > 0' });
  const frame = await frameAfter(rule, [episodesOf(Array(1000).fill(1), true)], 999);
  expect(frame.chunksRead).toBeLessThan(20);
});

test('a rule with a cycle gets its five periods, and no more', async () => {
  const rule = compileRule({ name: 'High', when: 'cost > usual(cost, 1h)' });
  // The last episode is above the median of five periods, and below that of fewer.
  const costs = Array.from({ length: 1000 }, (_, at) => (at === 999 ? 5 : at >= 879 ? 9 : 1));
  const frame = await frameAfter(rule, [episodesOf(costs, true)], 999);
  expect(advance(rule, initialState(999), frame).state.firingFrom).toBe(1000);
  expect(frame.episodes.length).toBeLessThan(5 * 60 + 35);
});

test('a long history is not read from storage again for each episode', async () => {
  const { workspace } = await startApi();
  const { store } = workspace;
  const rule = compileRule({ name: 'High', when: 'cost > usual(cost, 1w)' });
  const all = episodesOf(Array(20_000).fill(1), true);
  const part = (start, end) => viewOf(all, { start, end });
  let series = emptySeries({ id: 'a', datasetId: 'd', name: 'a', position: 0, computed: [] });
  const append = (added) =>
    store.transact((draft) => {
      const [{ ref, blob }] = splitIntoChunks(added);
      draft.putBlob(ref.id, blob);
      draft.put('series', (series = extendManifest(series, added, [...series.chunks, ref])));
    });
  const arrive = (added) => loadArrivalFrame(workspace, rule, { series, added }, []);
  for (let start = 0; start < 19_000; start += 1000) await append(part(start, start + 1000));
  await arrive(part(19_000, 19_001));
  await append(part(19_000, 19_001));
  const read = vi.spyOn(store, 'readBlobs');
  expect((await arrive(part(19_001, 19_002))).episodes.length).toBe(19_002);
  expect(read.mock.calls.flat(2)).toHaveLength(1);
});

test('the cut changes no result', async () => {
  const costs = fc.array(fc.nat(9), { minLength: 12, maxLength: 12 });
  const whens = fc.constantFrom(
    'cost > cost(b)',
    'avg(cost(b), 3) > 4',
    'max(cost(b), 2m) > cost',
    'zscore(cost, 4) > 0',
    'cost > usual(cost, 2m)',
    'ago(cost(b), 3) > cost',
    'avg(delta(cost, 2), 3m) > 0',
  );
  const lags = fc.constantFrom(0, -90_000, 150_000);
  await fc.assert(
    fc.asyncProperty(
      costs,
      costs,
      whens,
      fc.boolean(),
      lags,
      fc.nat(11),
      async (a, b, when, timed, lag, known) => {
        const rule = compileRule({ name: 'Gap', when });
        const [own, other] = [episodesOf(a, timed), episodesOf(b, timed, lag)];
        const others = new Map([['b', { episodes: other, offset: 0 }]]);
        const statesOn = (frame) => advance(rule, initialState(known), frame).replay.states;
        expect(statesOn(await frameAfter(rule, [own, other], known))).toEqual(
          statesOn({ episodes: own, offset: 0, others }),
        );
      },
    ),
  );
});

test.each([
  ['probe', 'Capital? (llama)'],
  ['import', 'Capital?'],
])('a series from a %s is called %s', async (origin, label) => {
  const { store } = (await startApi()).workspace;
  await store.transact((draft) =>
    draft.put('datasets', { id: 'd', name: 'llama', origin, createdAt: 0 }),
  );
  expect(labelOf(store, { name: 'Capital?', datasetId: 'd' })).toBe(label);
});
