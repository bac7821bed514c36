import { expect, test } from 'vitest';
import { needsALook, worstFirst } from '../../../src/core/episodes/ranking';

test('a series whose answers agree and may be wrong comes first, and needs a look', () => {
  const stable = { latest: { ci: 100, fault: false, ghost: false } };
  const suspect = { latest: { ...stable.latest, ci: 0, suspect: true } };
  expect(worstFirst([stable, suspect])).toEqual([suspect, stable]);
  expect([stable, suspect].map(needsALook)).toEqual([false, true]);
});
