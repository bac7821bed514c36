import { expect, test } from 'vitest';
import { memoryBackend } from '../../src/io/storage/memory-backend';
import { runOf } from '../support/runs';
import { startApi } from '../support/workspace';

const DAY = 86_400_000;

/** How many keys and values a start reads, with the first screens' questions, after a run a day. */
async function readsAtStart(days) {
  const disk = memoryBackend();
  const writer = await startApi({ backend: disk });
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
  return reads;
}

test('starting reads no more of a long history than of a short one', async () => {
  expect(await readsAtStart(300)).toBe(await readsAtStart(60));
});
