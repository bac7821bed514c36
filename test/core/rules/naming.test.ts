import { expect, test } from 'vitest';
import { nameFor } from '../../../src/core/rules/naming';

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
