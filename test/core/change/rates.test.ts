import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/core/random';
import { FIVE_ANSWERS, rightAt, runOf, Simulation } from '../../support/simulated-models';

const suiteOf = (shareAt) => Array.from({ length: 20 }, (_, index) => rightAt(shareAt(index)));
const trials = (count) =>
  Array.from({ length: count }, (_, seed) => new Simulation(seededRandom(seed * 7919 + 5)));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

describe('an unchanged model, at five samples a run', () => {
  it.each([
    ['right 95% of the time', [rightAt(0.95)], 10],
    ['right 90% of the time', [rightAt(0.9)], 10],
    ['right 80% of the time', [rightAt(0.8)], 10],
    ['right half the time', [rightAt(0.5)], 10],
    ['with five common answers', [FIVE_ANSWERS], 10],
    ['with a hundred equally likely answers', [(random) => `${Math.floor(random() * 100)}`], 1],
    ['on a suite of 20 prompts', suiteOf(() => 0.9), 2],
  ])(
    'fires at most twice in 1,000 runs: %s',
    (_, models, thousands) => {
      const simulations = trials(thousands);
      for (const simulation of simulations) simulation.run(1000, ...models);
      const firings = simulations.reduce((sum, each) => sum + each.firings, 0);
      expect(firings / thousands).toBeLessThanOrEqual(2);
    },
    60_000,
  );

  it('fires at most twice in 1,000 runs on a suite and the series of its 20 prompts together', () => {
    const models = suiteOf(() => 0.9);
    let firings = 0;
    for (const suite of trials(2)) {
      const own = models.map(() => new Simulation(suite.random, { sharedBy: models.length }));
      for (let run = 0; run < 1000; run++) {
        const observations = runOf(models, suite.random);
        suite.observe(observations);
        own.forEach((series, prompt) => series.observe([observations[prompt]]));
      }
      firings += [suite, ...own].reduce((sum, each) => sum + each.firings, 0);
    }
    expect(firings / 2).toBeLessThanOrEqual(2);
  }, 120_000);

  it('stays quiet on a classifier with a confidence and a summary in ever other words', () => {
    const pick = (random, items) => items[Math.floor(random() * items.length)];
    const ticket = (random) =>
      JSON.stringify({
        urgency: random() < 0.08 ? 'low' : 'high',
        confidence: +(0.85 + random() / 10).toFixed(2),
        summary:
          pick(random, ['Customer was charged twice', 'Duplicate charge', 'Double billing']) +
          pick(random, [' and wants a refund.', ' for the March invoice.', ' this month.']),
      });
    const simulations = trials(30);
    for (const simulation of simulations) simulation.run(100, ticket);
    expect(simulations.reduce((sum, each) => sum + each.firings, 0) / 3).toBeLessThanOrEqual(1);
  }, 60_000);

  it('stays quiet where each whole run goes to one of two backends', () => {
    const simulations = trials(5);
    for (const simulation of simulations) {
      for (let run = 0; run < 1000; run++) {
        const answer = rightAt(0.8)(simulation.random);
        simulation.run(1, () => answer);
      }
    }
    expect(simulations.reduce((sum, each) => sum + each.firings, 0) / 5).toBeLessThanOrEqual(2);
  });
});

describe('a change after 30 steady runs', () => {
  it.each([
    ['a clean swap', [rightAt(1)], [rightAt(0)], 2],
    ['90% to 50%', [rightAt(0.9)], [rightAt(0.5)], 6],
    ['90% to 60%', [rightAt(0.9)], [rightAt(0.6)], 9],
    [
      'three of 20 prompts from 90% to 30%',
      suiteOf(() => 0.9),
      suiteOf((index) => (index < 3 ? 0.3 : 0.9)),
      6,
    ],
  ])(
    'is found soon, and so is its end: %s',
    (_, before, after, most) => {
      const waits = trials(before.length > 1 ? 21 : 101).map((simulation) => {
        simulation.run(30, ...before);
        return [simulation.runsUntilFlip(...after), simulation.runsUntilFlip(...before)];
      });
      expect(median(waits.map(([found]) => found))).toBeLessThanOrEqual(most);
      expect(median(waits.map(([, ended]) => ended))).toBeLessThanOrEqual(2 * most);
    },
    60_000,
  );
});
