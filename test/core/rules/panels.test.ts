import { expect, test } from 'vitest';
import { panelsOf, withThreshold } from '../../../src/core/rules/panels';

const panels = (when) => panelsOf(when, ['ci_out', 'fault', 'x', 'q'], 'ci_out');
const inWords = ({ drawing, thresholds }) =>
  [
    drawing.expression,
    ...drawing.levels.map((level) => `with ${level}`),
    ...thresholds.map(({ direction, value }) => `${direction} ${value}`),
  ].join(' ');
const USUAL = 'x with usual(x, 1d)';

test.each([
  ['x > 5', ['x above 5']],
  ['fault', ['ci']],
  ['fault OR 5 > x', ['fault', 'x below 5']],
  ['x > 5 OR NOT x > 1', ['x above 5 below 1']],
  ['x > q', ['x with q']],
  ['usual(x, 1d) < x', [USUAL]],
  ['x > usual(x, 1d) * 1.5', [USUAL, 'x / usual(x, 1d) multiple 1.5']],
  ['usual(x, 1d) - 9 > x', [USUAL, 'x - usual(x, 1d) below -9']],
  ['x - usual(x, 1d) > 200 OR q < 0.86', [USUAL, 'x - usual(x, 1d) above 200', 'q below 0.86']],
  ['avg(x / usual(x, 1d), 6) > 1.3', [USUAL, 'avg(x / usual(x, 1d), 6) above 1.3']],
  ['abs(x - ago(x, 1d)) > 300', ['x with ago(x, 1d)', 'abs(x - ago(x, 1d)) above 300']],
  ['x > usual(x, 1d) AND x > 4', [`${USUAL} above 4`]],
])('%s is drawn as %j', (when, expected) => {
  expect(panels(when).map(inWords)).toEqual(expected);
});

const PROBED = ['ci_out', 'fault', 'fault_code', 'ghost_suspect', 'ghost_confirmed', 'failed'];

test.each([
  ['not_answering', PROBED, 'failed'],
  ['fault', PROBED, 'failed'],
  ['ghost', [...PROBED, 'correct'], 'correct'],
  ['ghost_suspect', [...PROBED, 'drift'], 'drift'],
  ['ghost', PROBED, 'ci'],
  ['fault', ['ci_out', 'fault', 'failed'], 'ci'],
])('the flag %s among %j is drawn on %s', (when, columns, expression) => {
  expect(panelsOf(when, columns, 'ci_out').map(inWords)).toEqual([expression]);
});

test('a score keeps its scale, and its departure is in per cent', () => {
  expect(panels('ci - usual(ci, 1d) > 0.2').map(({ drawing }) => drawing)).toMatchObject([
    { scale: 'ci_out', factor: 65535, quantity: 'share' },
    { scale: '', factor: 1, quantity: 'share' },
  ]);
});

test.each([
  ['(x>5)  or (q < (0.9))', 1, 0.8, '(x>5)  or (q < (0.8))'],
  ['x > (1 + 2) * 3 OR fault', 0, 4, 'x > 4 OR fault'],
  ['x > 5 OR x > 5', 1, 6, 'x > 5 OR x > 6'],
  ['fault OR ci > 45%', 0, 0.5, 'fault OR ci > 50%'],
  ['x > 1.5 * usual(x, 1d)', 0, 2, 'x > 2 * usual(x, 1d)'],
  ['x < usual(x, 1d) - 9', 0, -20, 'x < usual(x, 1d) - 20'],
  ['x < usual(x, 1d) - 9', 0, 3, 'x < usual(x, 1d) - -3'],
  ['ci > usual(ci, 1d) + 10%', 0, 0.25, 'ci > usual(ci, 1d) + 25%'],
  ['x > 200 * 80%', 0, 100, 'x > 200 * 50%'],
])('in %s, threshold %i is moved to %d', (when, index, value, expected) => {
  const thresholdsOf = (text) =>
    panels(text).flatMap(({ drawing, thresholds }) => thresholds.map((one) => [drawing, one]));
  const moved = withThreshold(when, ...thresholdsOf(when)[index], value);
  expect(moved).toBe(expected);
  expect(thresholdsOf(moved)[index][1].value).toBe(value);
});
