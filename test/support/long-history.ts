import { concatenate } from '../../src/core/episodes/columns';
import { TIME } from '../../src/core/episodes/fields';
import { seededRandom } from '../../src/core/random';
import { unwatchedTask } from '../../src/core/task';
import { extendManifest, splitIntoChunks } from '../../src/io/storage/chunks';
import { HISTORY_COLLECTIONS } from '../../src/io/storage/indexes';
import { migrate } from '../../src/io/storage/migrations/migrate';
import { readRun } from '../../src/workspace/probes';
import { storeSuiteRun } from '../../src/workspace/suites';
import { runOf } from './runs';
import { startApi, storedRecords } from './workspace';
import { startCi1tApi, watchSuite } from './noisy-defaults';

const PROMPTS = 50;
const ROUNDS = 20;
const EVERY_MS = 300_000;
const UNSTEADY = [
  'It can be returned within 30 days of delivery, as long as it is unused and in its box.',
  'Sadly sale items are final, so we cannot take this one back or offer any refund.',
  'Please contact our support team, who will look at the order and advise you further.',
  'Only an exchange for store credit is possible now that the season has ended.',
  'The warranty covers repairs for two years, and the maker pays for the postage.',
];
const START = Date.UTC(2026, 0, 1);

/** 1,000 runs of a 50-prompt suite, made by the real code. One in fifty raises CI-1T's rules. */
async function twentyRounds() {
  const clock = { time: START };
  const opened = await startCi1tApi({ now: () => clock.time });
  const random = seededRandom(5);
  const prompts = Array.from({ length: PROMPTS }, (_, index) => ({
    prompt: `A customer asks whether order ${4100 + index} can still be returned. What do you tell them?`,
  }));
  const { settings } = runOf({ answers: Array(5).fill('') });
  const { suites } = opened.api;
  const suite = suites.get(await suites.save({ name: 'Returns', prompts, settings }));
  await watchSuite(opened, suite);
  for (let round = 0; round < ROUNDS; round++, clock.time += EVERY_MS) {
    const runs = prompts.map(({ prompt }) => {
      // The last rounds are quiet, so that no firing is open where the history repeats.
      const wobbles = round < ROUNDS - 8 && random() < 1 / 30;
      const answers = wobbles ? UNSTEADY : Array(5).fill(UNSTEADY[0]);
      return runOf({ time: clock.time, prompt, answers, servedModel: 'm-2026-01' });
    });
    await storeSuiteRun(opened.workspace, suite, [runs]);
  }
  return opened;
}

/** A record as it would be `repeat` times twenty rounds later. */
function later(collection, record, repeat) {
  const shifts = new Map([
    ...['episode', 'from', 'to', 'pendingFrom', 'criticalFrom'].map((key) => [key, ROUNDS]),
    ...['time', 'fromTime', 'toTime', 'criticalTime', 'storedAt'].map((key) => [
      key,
      ROUNDS * EVERY_MS,
    ]),
  ]);
  const newId = (id) =>
    collection === 'runs' || collection === 'suiteRuns'
      ? `${id}${repeat}`
      : id.replace(/\.(\d+)(?=\.|$)/g, (all, episode) =>
          episode.length > 9 ? all : `.${Number(episode) + repeat * ROUNDS}`,
        );
  return JSON.parse(JSON.stringify(record), (key, value) => {
    if (key === 'id' || key === 'firingId') return newId(value);
    if (key === 'runIds') return value.map(newId);
    return shifts.has(key) ? value + repeat * shifts.get(key) : value;
  });
}

/** The bytes of a backup with that many runs, in thousands, with their grids, firings and notices. */
export async function backupOfLongHistory(thousands) {
  const { backend, workspace } = await twentyRounds();
  const { store, cache } = workspace;
  const writes = new Map([['log', undefined]]);
  for (const collection of HISTORY_COLLECTIONS) {
    for (const record of await storedRecords(store, collection)) {
      const run = collection === 'runs' && (await readRun(store, record.id));
      for (let repeat = 1; repeat < thousands; repeat++) {
        const copy = later(collection, record, repeat);
        writes.set(`record/${collection}/${copy.id}`, copy);
        if (run) writes.set(`blob/${copy.id}`, { ...run, id: copy.id, time: copy.time });
      }
    }
  }
  for (const series of store.all('series')) {
    const episodes = concatenate(Array(thousands).fill(await cache.load(series.id)));
    episodes.columns.set(
      TIME,
      Float64Array.from({ length: episodes.length }, (_, at) => START + at * EVERY_MS),
    );
    const chunks = [...splitIntoChunks(episodes)];
    for (const { ref, blob } of chunks) writes.set(`blob/${ref.id}`, blob);
    const refs = chunks.map(({ ref }) => ref);
    writes.set(
      `record/series/${series.id}`,
      extendManifest({ ...series, length: 0 }, episodes, refs),
    );
  }
  for (const watch of store.all('watches')) {
    const seen = thousands * ROUNDS;
    const state = { ...watch.state, seen, lastTime: START + (seen - 1) * EVERY_MS };
    writes.set(`record/watches/${watch.id}`, { ...watch, state });
  }
  await backend.write(writes);
  await migrate(backend, 3);
  const { file } = await (await startApi({ backend })).api.backup.write(unwatchedTask());
  return Buffer.from(await file.arrayBuffer());
}
