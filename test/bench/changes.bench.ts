import { test } from '@playwright/test';
import { seededRandom } from '../../src/core/random';
import { report } from '../support/measure';
import { publicData } from '../support/public-data';
import { FIVE_ANSWERS, rightAt, runOf, Simulation } from '../support/simulated-models';

const BUDGET = { atMost: 2 };
const suiteOf = (shareAt) => Array.from({ length: 20 }, (_, index) => rightAt(shareAt(index)));
const trials = (count) =>
  Array.from({ length: count }, (_, seed) => new Simulation(seededRandom(seed * 104_729 + 11)));
const firingsOf = (series) => series.reduce((sum, { firings }) => sum + firings, 0);

test('firings in 1,000 runs of a model that does not change', () => {
  const models = {
    '95%': rightAt(0.95),
    '90%': rightAt(0.9),
    '80%': rightAt(0.8),
    '50%': rightAt(0.5),
    'five answers': FIVE_ANSWERS,
  };
  for (const [name, model] of Object.entries(models)) {
    const series = trials(50);
    for (const one of series) one.run(1000, model);
    report(name, firingsOf(series) / series.length, 'firings', BUDGET);
  }
  const [suites, prompts] = [trials(10), suiteOf(() => 0.9)];
  const own = suites.flatMap((suite) => {
    const series = prompts.map(() => new Simulation(suite.random, { sharedBy: prompts.length }));
    for (let run = 0; run < 1000; run++) {
      const observations = runOf(prompts, suite.random);
      suite.observe(observations);
      series.forEach((one, at) => one.observe([observations[at]]));
    }
    return series;
  });
  report('a suite', firingsOf(suites) / suites.length, 'firings', BUDGET);
  report('with its prompts', firingsOf([...suites, ...own]) / suites.length, 'firings', BUDGET);
});

test('runs until a change is found, after 30 steady ones', () => {
  for (const [name, before, after] of [
    ['a clean swap', [rightAt(1)], [rightAt(0)]],
    ['90% to 50%', [rightAt(0.9)], [rightAt(0.5)]],
    ['90% to 60%', [rightAt(0.9)], [rightAt(0.6)]],
    ['3 of 20 prompts', suiteOf(() => 0.9), suiteOf((index) => (index < 3 ? 0.3 : 0.9))],
  ]) {
    const waits = trials(201).flatMap((series) =>
      series.run(30, ...before).at(-1) ? [] : series.runsUntilFlip(...after),
    );
    waits.sort((a, b) => a - b);
    const [median, ninthDecile] = [0.5, 0.9].map(
      (share) => waits[Math.floor(waits.length * share)],
    );
    report(`${name}, median`, median, 'runs');
    report(`${name}, nine in ten`, ninthDecile, 'runs');
  }
});

for (const file of ['hotpotqa', 'gsm8k', 'gpt4o-temperature-0']) {
  test(`firings in 1,000 runs drawn from the recorded answers of ${file}`, () => {
    const rows = publicData(file);
    const series = rows
      .filter(({ responses }) => new Set(responses).size > 1)
      .slice(0, 100)
      .map(({ prompt, responses }, index) => {
        const one = new Simulation(seededRandom(index + 1), { prompt });
        one.run(100, (random) => responses[Math.floor(random() * responses.length)]);
        return one;
      });
    report(
      `${file}, ${series.length} prompts`,
      (firingsOf(series) * 10) / series.length,
      'firings',
      BUDGET,
    );
  });
}
