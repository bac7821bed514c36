import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rangesInView, outside, trackOf } from '../../../src/core/timeline/stretches';

const placed = (from, to) => ({ from, to, fromTime: from * 10, toTime: to && to * 10 });

test('marks cover all that is in view, and number at most one a pixel', () => {
  const steps = fc.array(
    fc.tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9 })),
    { size: 'large' },
  );
  fc.assert(
    fc.property(
      steps,
      fc.nat(500),
      fc.integer({ min: 1, max: 3000 }),
      fc.integer({ min: 1, max: 50 }),
      (all, from, length, bins) => {
        let at = 0;
        const stretches = all.map(([gap, size]) => placed((at += gap), (at += size)));
        const range = { from, to: from + length };
        const marks = rangesInView(
          trackOf(stretches).episode,
          { range, bins },
          { from: 0, to: Infinity },
        );
        expect(marks.length).toBeLessThanOrEqual(bins + 1);
        const inView = stretches
          .filter((one) => one.to > range.from && one.from <= range.to)
          .map((one) => ({ from: Math.max(one.from, range.from), to: Math.min(one.to, range.to) }));
        expect(
          inView.filter((one) => !marks.some((mark) => mark.from <= one.from && mark.to >= one.to)),
        ).toEqual([]);
        expect(marks.filter((mark) => !inView.some((one) => one.from === mark.from))).toEqual([]);
      },
    ),
  );
});

test('an open stretch ends with its series', () => {
  const { time } = trackOf([placed(2)]);
  const extent = { from: 10, to: 50 };
  expect(rangesInView(time, { range: { from: 0, to: 100 }, bins: 100 }, extent)).toEqual([
    { from: 20, to: 50 },
  ]);
  expect(rangesInView(time, { range: { from: 60, to: 100 }, bins: 100 }, extent)).toEqual([]);
});

test.each([
  [[], [[-Infinity, undefined]]],
  [[[3]], [[-Infinity, 3]]],
  [
    [
      [2, 9],
      [4, 6],
      [12, 14],
    ],
    [
      [-Infinity, 2],
      [9, 12],
      [14, undefined],
    ],
  ],
])('outside %j', (stretches, expected) => {
  const rest = outside(stretches.map(([from, to]) => placed(from, to)));
  expect(rest.map(({ from, to }) => [from, to])).toEqual(expected);
});
