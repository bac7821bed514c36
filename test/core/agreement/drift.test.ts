import { expect, test } from 'vitest';
import { driftOf } from '../../../src/core/agreement/drift';
import { driftFrom, isOffTarget } from '../../../src/core/probes/assessment';
import { followServed } from '../../../src/core/probes/served-changes';
import { runOf } from '../../support/runs';

const answers = (letters) => [...letters].map((letter) => (letter === 'P' ? 'Paris' : 'Lyon'));
const run = (letters) => ({ ...runOf({ answers: answers(letters) }), id: letters });
const drift = (before, after) => driftFrom(run(before), run(after));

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

test('unassessed pairs within the runs do not hide how large the drift may be', () => {
  // Two answers a run: the first and the last pair are within one.
  const pairs = { method: 'answer', normalized: [0.9, 1, 1, 1, 1, 0.9], unassessed: [0, 5] };
  expect(driftOf(pairs, 2, 2)).toMatchObject({ value: 0.1, unassessed: 0, atMost: 1 });
  expect(driftOf({ ...pairs, unassessed: [] }, 2, 2)).toMatchObject({ value: 0.1, atMost: 0.1 });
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
