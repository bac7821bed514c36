import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupAnswers, wilsonInterval } from '../../../src/core/agreement/groups';
import { asMatrix, pairsOf } from '../../../src/core/agreement/pairs';

test.each([
  ['largest first', [1, 1, 0], 3, [[1, 2], [0]]],
  ['no chain through an answer that fits both', [0, 0, 1], 3, [[0, 1], [2]]],
  ['an answer that fits both joins the majority', [0, 0, 0, 1, 1, 0], 4, [[0, 2, 3], [1]]],
  ['the threshold itself agrees', [0.15], 2, [[0, 1]]],
  ['an unscored pair does not agree', [null], 2, [[0], [1]]],
  ['no answers', [], 0, []],
])('groups: %s', (_, normalized, count, groups) => {
  expect(groupAnswers({ normalized }, count)).toEqual(groups);
});

test('every answer is in one group, with none that it disagrees with', () => {
  const scores = fc.array(fc.constantFrom(0, 0, 0.1, 0.5, null), { minLength: 28, maxLength: 28 });
  fc.assert(
    fc.property(scores, (normalized) => {
      const groups = groupAnswers({ normalized }, 8);
      const matrix = asMatrix({ normalized }, 8);
      expect(groups.flat().sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
      for (const [a, b] of groups.flatMap(pairsOf)) expect([0, 0.1]).toContain(matrix[a][b]);
    }),
  );
});

// The last three are Newcombe's (1998) worked examples.
test.each([
  [5, 5, 0.5655, 1],
  [4, 5, 0.3755, 0.9638],
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('the Wilson interval of %i in %i', (count, total, low, high) => {
  expect(wilsonInterval(count, total)).toEqual({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});
