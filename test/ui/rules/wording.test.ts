import { expect, test } from 'vitest';
import { formatDelay } from '../../../src/ui/rules/tuning/wording';

test.each([
  [60_020, '1 min after the start'],
  [59_980, '1 min after the start'],
  [-59_000, '59 s early'],
  [400, '0.4 s after the start'],
])('a delay of %i ms reads %s', (ms, words) => {
  expect(formatDelay({ episodes: 1, ms }, 'episode')).toBe(words);
});
