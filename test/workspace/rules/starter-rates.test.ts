/** The figures of docs/development/benchmarks.md. Runs go through scoring, the detector, storage and the engine. */
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/core/random';
import { watchProbe } from '../../support/noisy-defaults';
import { BLUE_SKY, runOf } from '../../support/runs';
import { mixOf, QUESTION, rightAt } from '../../support/simulated-models';
import { startApi, storedRecords } from '../../support/workspace';

const SEED = Number(process.env.WAVER_SEED ?? 1);
/** Set this to repeat each simulation on more seeds, and to print what it found. */
const ROUNDS = Number(process.env.WAVER_ROUNDS ?? 1);
const SLOW = 120_000 * ROUNDS;
const HOUR = 3_600_000;
const WHY = 'Why is the sky blue?';
const down = () => '';

/** A watched probe of a new workspace. `run` gives it so many runs of five samples of a model. */
async function monitored(seed, { prompt = QUESTION, expected } = {}) {
  const started = await startApi();
  const random = seededRandom(SEED * 7919 + seed);
  let runs = 0;
  const nextRun = (model) => {
    const answers = Array.from({ length: 5 }, (_, index) => model(random, index));
    return runOf({ time: runs * HOUR, prompt, expected, answers });
  };
  await watchProbe(started, nextRun(down));
  const run = async (count, model) => {
    for (let done = 0; done < count; done++, runs++) await started.api.probes.save(nextRun(model));
  };
  const firings = async () =>
    (await storedRecords(started.workspace.store, 'firings')).map(({ rule, from, to }) => ({
      name: rule.name,
      from,
      to,
    }));
  return { ...started, run, firings };
}

function report(found) {
  if (process.env.WAVER_ROUNDS) console.info(expect.getState().currentTestName, found.join(' '));
}

describe('an unchanged model', () => {
  test.each([
    [0.95, undefined],
    [0.95, 'Paris'],
    [0.9, undefined],
    [0.9, 'Paris'],
  ])(
    'right at %s, expecting %s, fires at most 5 times in 1,000 runs',
    async (share, expected) => {
      const counts = [];
      for (let seed = 0; seed < ROUNDS; seed++) {
        const { run, firings } = await monitored(seed + (expected ? 500 : 0), { expected });
        await run(1000, rightAt(share));
        counts.push((await firings()).length);
      }
      report(counts);
      expect(Math.max(...counts)).toBeLessThanOrEqual(5);
    },
    SLOW,
  );
});

describe('after 30 runs at 95%', () => {
  test.each([
    ['Unsteady for a while', 'two answers in equal shares', rightAt(0.5), 10],
    ['Unsteady for a while', 'three', mixOf({ Paris: 0.34, Lyon: 0.33, Nice: 0.33 }), 6],
    ['Steadily wrong', 'always Lyon', rightAt(0), 3],
    ['Answers changed', 'always Lyon', rightAt(0), 2],
    ['Not answering', 'no answers', down, 2],
  ])(
    '%s fires soon and once on %s, and ends with it',
    async (name, _, model, most) => {
      const waits = [];
      for (let seed = 0; seed < 10 * ROUNDS + 1; seed++) {
        const { run, firings } = await monitored(seed, { expected: 'Paris' });
        await run(30, rightAt(0.95));
        await run(30, model);
        await run(15, rightAt(1));
        const all = await firings();
        const own = all.filter((one) => one.name === name && one.from > 30);
        waits.push([
          (own[0]?.from ?? Infinity) - 30,
          own.length,
          (own.at(-1)?.to ?? Infinity) - 60,
        ]);
      }
      const medians = [0, 1, 2].map(
        (at) => waits.map((one) => one[at]).sort((a, b) => a - b)[waits.length >> 1],
      );
      report(medians);
      expect(medians[0]).toBeLessThanOrEqual(most);
      expect(medians[1]).toBe(1);
      expect(medians[2]).toBeLessThanOrEqual(8);
    },
    SLOW,
  );
});

test('one failed run fires nothing, however often it comes back', async () => {
  const { run, firings, api } = await monitored(0);
  for (let round = 0; round < 5; round++) {
    await run(3, rightAt(1));
    await run(1, down);
  }
  expect([await firings(), await api.inbox.count()]).toEqual([[], 0]);
});

describe('runs that were not assessed', () => {
  const reworded = (_, index) => BLUE_SKY[index % 3];
  const same = () => BLUE_SKY[0];

  test('fire nothing, raise no item, and do not pass for quiet', async () => {
    const { run, firings, api, workspace } = await monitored(0, { prompt: WHY });
    await run(30, reworded);
    expect(workspace.store.all('series')[0].carry.ema).toBeGreaterThan(0.45 * 65535);
    expect([await firings(), await api.inbox.count()]).toEqual([[], 0]);
    const states = Object.values(await api.rules.statuses()).map(({ state }) => state);
    expect(states).toEqual(['no-data', 'no-data', 'no-data', 'quiet']);
  });

  test('fire nothing through the EMA that they leave behind, or mixed with others', async () => {
    const { run, firings } = await monitored(0, { prompt: WHY });
    const partly = (_, index) => BLUE_SKY[index === 0 ? 1 : 0];
    for (const after of [same, partly, same]) {
      await run(12, reworded);
      await run(12, after);
    }
    expect((await firings()).filter(({ name }) => name !== 'Answers changed')).toEqual([]);
  });
});
