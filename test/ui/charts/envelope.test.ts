import { expect, test } from 'vitest';
import { envelopeOf } from '../../../src/ui/charts/envelope';

test('each pixel keeps its top and its bottom, and a gap breaks both edges', () => {
  const points = [
    [10.1, 50],
    [10.8, 5],
    [11.2, null],
    [11.6, 30],
    [12, 20],
  ].map(([x, y]) => ({ x, y }));
  const { upper, lower } = envelopeOf(points);
  expect(upper.map(({ x }) => x)).toEqual([10.5, 11.5, 11.5, 12.5]);
  expect(upper.map(({ y }) => y)).toEqual([5, null, 30, 20]);
  expect(lower.map(({ y }) => y)).toEqual([50, null, 30, 20]);
});
