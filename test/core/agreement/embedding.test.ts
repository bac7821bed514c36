import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areComparable, cosine } from '../../../src/core/agreement/embedding';

test.each([
  [[3, 4], [6, 8], 1],
  [[1, 0], [3, 4], 0.6],
  [[1, 0], [0, 1], 0],
  [[1, 0], [-1, 0], 0],
  [[1e-300, 0], [3e300, 4e300], 0.6],
])('the cosine of %j and %j is %d', (a, b, expected) => {
  expect(cosine(a, b)).toBeCloseTo(expected, 12);
});

test('the cosine of comparable vectors is symmetric and from 0 to 1', () => {
  const vector = fc.array(fc.double(), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(vector, vector, (a, b) => {
      fc.pre(areComparable([a, b]));
      expect(cosine(a, b)).toBe(cosine(b, a));
      expect(cosine(a, b)).toSatisfy((value) => value >= 0 && value <= 1);
      expect(cosine(a, a)).toBeCloseTo(1, 12);
    }),
  );
});

test.each([[undefined], ['AAAA'], [[]], [[1]], [[0, 0]], [[1, null]], [[1, '2']], [[[1], [2]]]])(
  '%j cannot be compared',
  (bad) => {
    expect([areComparable([bad, [1, 2]]), areComparable([[1, 2], bad])]).toEqual([false, false]);
  },
);
