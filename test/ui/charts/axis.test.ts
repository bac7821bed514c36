import { expect, test } from 'vitest';
import { ticksFor } from '../../../src/ui/charts/ticks';
import { fit } from '../../../src/ui/charts/zoom';

test.each([
  ['2026-03-01T22:30Z', '2026-03-02T01:30Z', ['23:00', '2 Mar', '01:00']],
  ['2026-03-01T10:00:01Z', '2026-03-01T10:00:16Z', ['10:00:05', '10:00:10', '10:00:15']],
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
