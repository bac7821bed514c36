import { expect, test } from 'vitest';
import { minute, runs, told } from './runs';

const SLOW = { name: 'Slow', when: 'latency > 1500' };
const day = (at, cell) => `time,latency\n${minute(at)},${cell}\n`;

test('a slow day in seconds does not resolve a rule on milliseconds', async () => {
  const { run } = runs([SLOW]);
  expect(told((await run(day(0, '1600 ms'))).notices)).toEqual(['1 crossed']);
  const { code, notices, stderr } = await run(day(1, '2.4 s'));
  expect([code, notices]).toEqual([2, []]);
  expect(stderr).toContain('is in s, and was in ms in earlier runs. It was converted.');
  expect((await run(day(2, '0.9 s'))).code).toBe(0);
});

test.each(['2400', '2400 kB'])('%s after milliseconds is kept, with a warning', async (cell) => {
  const { run } = runs([SLOW]);
  await run(day(0, '900 ms'));
  const { code, stderr } = await run(day(1, cell));
  expect(code).toBe(2);
  expect(stderr).toContain('Its numbers were kept as they are');
});
