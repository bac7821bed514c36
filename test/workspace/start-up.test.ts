import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { fromRows } from '../../src/core/episodes/columns';
import { unwatchedTask } from '../../src/core/task';
import { memoryBackend } from '../../src/io/storage/memory-backend';
import { writeSeries } from '../../src/workspace/series';
import { startCi1tApi, watchProbe } from '../support/noisy-defaults';
import { runOf } from '../support/runs';
import { watchedSeries } from '../support/watched-series';
import { startApi } from '../support/workspace';

const DAY = 86_400_000;

/** How many keys and values a start reads, with the first screens' questions, after a run a day. */
async function readsAtStart(days) {
  const disk = memoryBackend();
  const writer = await startCi1tApi({ backend: disk });
  await watchProbe(writer);
  for (let day = 0; day < days; day++) {
    const answers = day % 10 === 9 ? ['Paris', 'Lyon'] : undefined;
    await writer.api.probes.save(runOf({ time: day * DAY, answers }));
  }
  let reads = 0;
  const counting =
    (name) =>
    async (...args) => {
      const found = await disk[name](...args);
      reads += found.length ?? found;
      return found;
    };
  const names = ['read', 'keys', 'entries', 'count'];
  const backend = { ...disk, ...Object.fromEntries(names.map((name) => [name, counting(name)])) };
  const { api, catalogue } = await startApi({ backend });
  const [{ series }] = catalogue().datasets;
  expect(await api.inbox.count()).toBeGreaterThan(0);
  expect(await api.probes.history({ offset: 0, size: 20 })).toMatchObject({ total: days });
  await api.channels.fresh(catalogue().revision, 3);
  await api.episodes.row(series[0].id, 1);
  await api.comparison.options([]);
  await api.overview.view();
  return reads;
}

test('an open tab lets go of the alerts that it has gathered', async () => {
  const { api, workspace } = await startApi();
  const { append } = await watchedSeries(api);
  await api.inbox.count();
  await append(Array(2500).fill([0.9, 0.1]).flat());
  expect(await api.inbox.count()).toBeGreaterThan(0);
  expect(workspace.store.history.held('firings').length).toBeLessThan(300);
});

test('the inbox after a fresh start equals the one with all history loaded', async () => {
  const stretch = fc.tuple(
    fc.constantFrom(0.1, 0.1, 0.46, 0.9, null),
    fc.constantFrom(1, 3, 20, 70),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(stretch, { minLength: 3, maxLength: 14 }), async (stretches) => {
      const { api, backend } = await startApi();
      const { append } = await watchedSeries(api);
      await append([0.1, ...stretches.flatMap(([ci, hours]) => Array(hours).fill(ci))]);
      await api.inbox.view({ hours: 'all' });
      expect(await (await startApi({ backend })).api.inbox.view()).toEqual(await api.inbox.view());
    }),
    { numRuns: 60 },
  );
});

test('a run reads only what its series has learnt and its last chunk', async () => {
  const backend = memoryBackend();
  const first = await startCi1tApi({ backend });
  await watchProbe(first);
  const { record } = await first.api.probes.save(runOf({ time: 0 }));
  const episodes = fromRows(Array.from({ length: 200_000 }, (_, time) => ({ time, ci_out: 0 })));
  const series = first.workspace.store.get('series', record.seriesId);
  await writeSeries(first.workspace, [{ series, episodes }], unwatchedTask());

  const { api, workspace } = await startApi({ backend });
  const read = vi.spyOn(workspace.store, 'readBlobs');
  expect((await api.probes.save(runOf({ time: DAY }))).record.episode).toBe(200_002);
  expect(read.mock.calls.flat(2)).toEqual([expect.stringMatching(/^learnt-/), expect.any(String)]);
});

test('starting reads no more of a long history than of a short one', async () => {
  expect(await readsAtStart(300)).toBe(await readsAtStart(60));
});
