import { expect, test } from '@playwright/test';
import { seededRandom } from '../../src/core/random';
import { compareRows, suiteRun } from '../support/compared';
import { report } from '../support/measure';
import { publicData } from '../support/public-data';
import { FIVE_ANSWERS, rightAt } from '../support/simulated-models';

const TRIALS = 400;
const twenty = (model, first = model) => [first, ...Array(19).fill(model)];

async function percentOf(holds, before, after, expected) {
  const random = seededRandom(7);
  let count = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const runs = [before, after].map((models) => suiteRun(models, random, expected));
    count += Number(holds(await compareRows(...runs)));
  }
  return (100 * count) / TRIALS;
}

test('how often a model fails against itself', async () => {
  const fails = ({ decision }) => !['same', 'better'].includes(decision);
  for (const [name, model, expected] of [
    ['90%', rightAt(0.9), 'Paris'],
    ['50%', rightAt(0.5), 'Paris'],
    ['five answers', FIVE_ANSWERS, 'Paris'],
    ['90%, nothing expected', rightAt(0.9)],
    ['five answers, nothing expected', FIVE_ANSWERS],
  ])
    report(name, await percentOf(fails, twenty(model), twenty(model), expected), '%', {
      atMost: 5,
    });
});

test('how often a real difference is found', async () => {
  const isWorse = ({ decision }) => decision === 'worse';
  const names =
    (way) =>
    ({ decision, prompts: [first] }) =>
      decision === way && first.decision === way && first.prompt.endsWith('(1)');
  const [always, never, mostly] = [1, 0, 0.9].map(rightAt);
  for (const [name, holds, before, after, expected, target] of [
    ['90% to 70%', isWorse, twenty(mostly), twenty(rightAt(0.7)), 'Paris', { atLeast: 80 }],
    ['90% to 80%', isWorse, twenty(mostly), twenty(rightAt(0.8)), 'Paris'],
    [
      'one broke, among 90%',
      names('worse'),
      twenty(mostly, always),
      twenty(mostly, never),
      'Paris',
    ],
    [
      'one broke, among 70%',
      names('worse'),
      twenty(rightAt(0.7), always),
      twenty(rightAt(0.7), never),
      'Paris',
    ],
    [
      'one broke, among 50%',
      names('worse'),
      twenty(rightAt(0.5), always),
      twenty(rightAt(0.5), never),
      'Paris',
    ],
    [
      'one swapped, nothing expected',
      names('changed'),
      twenty(mostly, always),
      twenty(mostly, never),
    ],
  ])
    report(name, await percentOf(holds, before, after, expected), '%', target);
});

test('the primes of March and June', async () => {
  const rows = publicData('gpt4-primes-march-june');
  const [march, june] = ['gpt-4-0314', 'gpt-4-0613'].map((name) =>
    rows.filter(({ model }) => model === name),
  );
  const { decision, finding } = await compareRows(march, june);
  console.log(finding);
  expect(decision).toBe('worse');
});
