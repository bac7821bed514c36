import { expect, test } from 'vitest';
import { fromRows } from '../../../src/core/episodes/columns';
import { laneOf } from '../../../src/core/rules/engine/lanes';
import { plotOf } from '../../../src/core/rules/plot';

const statesOf = (letters) => Uint8Array.from(letters, (letter) => '.pFCb'.indexOf(letter));

test.each([
  [['.pFF.b'], 1, 6, 100, ['pending 2-3', 'firing 3-5', 'blind 6-6']],
  [['.F....', '..C...'], 1, 6, 100, ['firing 2-3', 'critical 3-4']],
  [['FFFF..'], 3, 6, 100, ['firing 3-5']],
  [['..F...'], 1, 6, 1, ['firing 1-6']],
])('%j from %i to %i in %i bins is %j', (rules, from, to, bins, expected) => {
  const episodes = fromRows(Array(6).fill({ value: 0 }));
  const lane = laneOf(rules.map(statesOf), episodes, {
    axis: 'episode',
    range: { from, to },
    bins,
  });
  expect(lane.map((one) => `${one.kind} ${one.from}-${one.to}`)).toEqual(expected);
});

test.each([
  ['avg(ci, 10) > 40%', 'avg(ci, 10)', 65535, 0.4],
  ['cost > 3', 'cost', 1, 3],
  ['fault OR cost > 3', 'cost', 1, undefined],
  ['fault', 'ci', 65535, undefined],
])('%s is judged on %s', (when, expression, factor, threshold) => {
  const plot = plotOf(when, ['ci_out', 'fault', 'cost'], 'ci_out');
  expect([plot.expression, plot.factor, plot.bound?.threshold]).toEqual([
    expression,
    factor,
    threshold,
  ]);
});
