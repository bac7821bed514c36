import { test } from '@playwright/test';
import { fromRows } from '../../src/core/episodes/columns';
import { unwatchedTask } from '../../src/core/task';
import { memoryBackend } from '../../src/io/storage/memory-backend';
import { emptySeries } from '../../src/io/storage/chunks';
import { singleTab } from '../../src/io/storage/tabs';
import { addMeasurement } from '../../src/workspace/probes/runs';
import { RuleCalls } from '../../src/workspace/rules';
import { writeSeries } from '../../src/workspace/series/writing';
import { openWorkspace } from '../../src/workspace/workspace';
import { report, timeEach } from '../support/measure';

const ADDED_A_ROUND = 50;
const MINUTE = 60_000;

/** Adds episodes as a monitor does: under the saved rules, with firings and notices, committed. */
async function adderTo(length, when) {
  const disk = memoryBackend();
  // A copy, as IndexedDB makes one, so that writing more costs more.
  const workspace = await openWorkspace(
    { ...disk, write: (writes) => disk.write(structuredClone(writes)) },
    singleTab(),
  );
  const episodes = fromRows(
    Array.from({ length }, (_, at) => ({
      time: at * MINUTE,
      ci_out: 900,
      ci_ema_out: 900,
      al_out: 0,
    })),
  );
  await writeSeries(
    workspace,
    [
      {
        series: emptySeries({ id: 's', datasetId: 'd', name: 's', position: 0, computed: [] }),
        episodes,
      },
    ],
    unwatchedTask(),
  );
  const { store } = workspace;
  if (when) await new RuleCalls(workspace).save({ id: 'cycle', rule: { name: 'Cycle', when } });
  let minutes = length;
  return async () => {
    for (let added = 0; added < ADDED_A_ROUND; added++) {
      const measured = {
        time: minutes++ * MINUTE,
        measurement: { ci: added % 10 < 5 ? 900 : 60000 },
        metrics: {},
      };
      await store.transact((draft) =>
        addMeasurement(workspace, draft, store.get('series', 's'), measured),
      );
    }
  };
}

test('one more episode, after a million and after a thousand', async () => {
  const { thousand, million } = await timeEach({
    thousand: await adderTo(1e3),
    million: await adderTo(1e6),
  });
  report('Adding an episode to a thousand', thousand / ADDED_A_ROUND, 'ms');
  report('  to a million, against that', million / thousand, 'x', { atMost: 1.5 });
});

test('one more episode under a rule with a weekly cycle, and with an hourly one', async () => {
  const { hour, week } = await timeEach({
    hour: await adderTo(1e5, 'ci - usual(ci, 1h) > 20%'),
    week: await adderTo(1e5, 'ci - usual(ci, 7d) > 20%'),
  });
  report('Adding an episode a minute under usual(ci, 1h)', hour / ADDED_A_ROUND, 'ms');
  report('  under usual(ci, 7d), against that', week / hour, 'x', { atMost: 2 });
});
