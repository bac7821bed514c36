import { expect, test } from 'vitest';
import { isAutoNamed, nameFor } from '../../../src/core/rules/naming';

test.each([
  ['ci > 0.45', 'CI above 45%'],
  ['latency_ms >= 2000', 'latency_ms at least 2,000'],
  ['avg(ema, 10) < 20%', 'Average EMA over 10 episodes below 20%'],
  ['ghost', 'Ghost is confirmed'],
  ['NOT fault', 'No fault is reported'],
  ['ci >', undefined],
])('%s is named %j', (when, name) => expect(nameFor(when)).toBe(name));

test('a long condition gets a short name', () => {
  expect(nameFor(Array(20).fill('fault').join(' OR ')).length).toBeLessThanOrEqual(60);
});

test.each([
  [
    'latency / usual(latency, 1d) > 1.4 OR quality < 0.88',
    'latency above 1.4 times usual or quality below 0.88',
  ],
  ['zscore(latency, 2h) > 6 OR quality < 0.86', 'Z-score of latency above 6 or quality below 0.86'],
  [
    'avg(latency, 1h) > 900 AND avg(quality, 20) < 0.8',
    'Average latency above 900 and the average quality below 0.8',
  ],
  ['latency / usual(budget, 1d) > 1.4 OR quality < 0.88', 'Rule on latency, budget and quality'],
  [[...'abcdefgh'].map((name) => `${name} > 1`).join(' OR '), 'Rule on a, b and 6 more'],
  [`${'x'.repeat(70)} > 1`, 'Long condition'],
])('%s gets the whole name %j', (when, name) => {
  expect(nameFor(when)).toBe(name);
  expect(isAutoNamed({ rule: { name: `${name} (2)`, when } })).toBe(true);
});

test('a name that the released app cut off is still automatic', () => {
  const when = 'zscore(latency, 2h) > 6 OR quality < 0.86';
  const name = 'Z-score of latency against the 2 hours before above 6 or qu…';
  expect(isAutoNamed({ rule: { name, when } })).toBe(true);
  expect(isAutoNamed({ rule: { name, when: 'quality < 0.86' } })).toBe(false);
});
