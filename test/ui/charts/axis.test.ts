import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ticksAround, ticksFor } from '../../../src/ui/charts/ticks';
import { fit } from '../../../src/ui/charts/zoom';

test.each([
  ['2026-03-01T22:30Z', '2026-03-02T01:30Z', ['23:00', '2 Mar', '01:00']],
  ['2026-03-01T10:00:01Z', '2026-03-01T10:00:16Z', ['10:00:05', '10:00:10', '10:00:15']],
  ['2026-03-01T10:00:01Z', '2026-03-01T10:00:02.900Z', ['10:00:01', '10:00:02']],
  ['2025-11-20', '2026-02-20', ['Dec 2025', 'Jan 2026', 'Feb 2026']],
])('time from %s to %s is marked %j', (from, to, labels) => {
  const ticks = ticksFor('time', { from: Date.parse(from), to: Date.parse(to) }, 4);
  expect(ticks.map(({ label }) => label)).toEqual(labels);
});

test('episodes are marked at whole numbers', () => {
  expect(ticksFor('episode', { from: 0.5, to: 3 }, 10).map(({ x }) => x)).toEqual([1, 2, 3]);
});

test.each([
  [
    { from: -5, to: 5 },
    { from: 1, to: 11 },
  ],
  [
    { from: 98, to: 108 },
    { from: 90, to: 100 },
  ],
  [
    { from: 7.2, to: 7.3 },
    { from: 7, to: 8 },
  ],
  [{ from: 0, to: 500 }, undefined],
])('%j fits into 1 to 100 as %j', (wanted, fitted) => {
  expect(fit(wanted, { from: 1, to: 100 })).toEqual(fitted);
});

test('a narrow time axis has two to four labels, however long the range', () => {
  const from = Date.parse('2026-03-02T00:00:02Z');
  for (let span = 10_000; span < 3e11; span *= 1.1) {
    const { length } = ticksFor('time', { from, to: from + span }, 3.2);
    expect([2, 3, 4], `${span}`).toContain(length);
  }
});

test.each([
  [
    [0.797, 0.972],
    [0.75, 0.8, 0.85, 0.9, 0.95, 1],
  ],
  [
    [310, 1040],
    [200, 400, 600, 800, 1000, 1200],
  ],
  [
    [0, 2],
    [0, 1, 2],
  ],
  [
    [0, 12],
    [0, 5, 10, 15],
  ],
  [
    [-0.3, 0.1],
    [-0.3, -0.2, -0.1, 0, 0.1],
  ],
  [
    [500, 500],
    [450, 475, 500, 525, 550],
  ],
])('values %j get the ticks %j', (values, ticks) => expect(ticksAround(values)).toEqual(ticks));

test('round ticks enclose any values, which fill over a third of the height', () => {
  const size = fc.integer({ min: 1, max: 9999 });
  fc.assert(
    fc.property(
      fc.integer({ min: -9999, max: 9999 }),
      size,
      fc.integer({ min: -9, max: 9 }),
      (from, width, power) => {
        const [low, high] = [from, from + width].map((digits) => Number(`${digits}e${power}`));
        const ticks = ticksAround([low, high]);
        expect(ticks[0] <= low && ticks.at(-1) >= high).toBe(true);
        expect((ticks[1] - ticks[0]).toExponential(3)).toMatch(/^(1.0|2.0|2.5|5.0)00e/);
        expect((high - low) / (ticks.at(-1) - ticks[0])).toBeGreaterThan(1 / 3);
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
