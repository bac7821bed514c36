import { expect, test } from 'vitest';
import { driftBetween } from '../../../src/core/agreement/drift';
import { isOffTarget } from '../../../src/core/probes/assessment';
import { followServed } from '../../../src/core/probes/served-changes';

const answers = (letters) => [...letters].map((letter) => (letter === 'P' ? 'Paris' : 'Lyon'));
const drift = (before, after) => driftBetween(answers(before), answers(after), '', 'jaccard');

// The exact p of a clean swap of five is 2 of the 252 ways to split ten answers.
test.each([
  ['PPPPP', 'LLLLL', 1, 2 / 252, 1],
  ['PPP', 'LLL', 1, 2 / 20, 1],
  ['PPPPP', 'PPPPP', 0, 1, 0],
  ['PPLLP', 'LPPLP', 0, 1, 0],
  ['PPPPP', 'PLLLL', 0.6, 12 / 252, 0.8],
])('%s then %s drifts by %f', (before, after, value, p, departed) => {
  const found = drift(before, after);
  expect(found).toMatchObject({ value, departed });
  expect(Math.abs(found.p - p)).toBeLessThan(0.015);
  expect(drift(before, after)).toEqual(found);
});

test('without an answer there is no drift, rather than none', () => {
  expect(drift('PPP', '')).toBeUndefined();
});

test.each([
  [undefined, undefined, undefined],
  [0.5, undefined, false],
  [0.4, 0, true],
  [1, 0.6, true],
])('correct %s and departed %s is off target: %s', (correct, departed, expected) => {
  expect(isOffTarget(correct, departed)).toBe(expected);
});

test('a change of served model is found across a run that failed', () => {
  const afterFailure = followServed({ servedModel: 'a' }, {});
  expect(afterFailure.change).toBeUndefined();
  expect(followServed(afterFailure.served, { servedModel: 'b' }).change).toBe(
    'The served model changed from a to b.',
  );
});
