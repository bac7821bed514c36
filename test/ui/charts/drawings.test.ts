import { expect, test } from 'vitest';
import { panelsOf } from '../../../src/core/rules/panels';
import { fitPanels, linesOf } from '../../../src/ui/charts/drawings';

test.each([
  [8, undefined],
  [10, 'The chart leaves out 2 more lines.'],
])('a chart of %i metrics draws eight, and owns up to any others', (count, omission) => {
  const metrics = Array.from({ length: count }, (_, index) => `metric${index}`);
  const when = metrics.map((name) => `${name} > 1`).join(' OR ');
  const fitted = fitPanels(panelsOf(when, metrics, ''));
  expect(fitted.drawings.map(({ expression }) => expression)).toEqual(metrics.slice(0, 8));
  expect(fitted.omission).toBe(omission);
});

test('a metric is drawn over its usual level', () => {
  const [{ drawing }] = panelsOf('latency / usual(latency, 1d) > 2', ['latency'], '');
  const lines = linesOf({ drawing, points: [{ x: 0, y: 2 }], levels: [[{ x: 0, y: 1 }]] });
  expect(lines.map(({ id, points }) => [id, points[0].y])).toEqual([
    ['usual(latency, 1d)', 1],
    ['latency', 2],
  ]);
});
