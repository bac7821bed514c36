import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { readRange, writeEnd } from '../../../src/ui/charts/range-text';
import { ticksFor } from '../../../src/ui/charts/ticks';
import {
  formatLabelledTime,
  formatTime,
  useTimeZone,
  withRunTimesInZone,
  withZone,
} from '../../../src/ui/kit/time';
import { ruleInWords } from '../../../src/ui/rules/field-wording';

function liveIn(zone) {
  vi.stubEnv('TZ', zone);
  useTimeZone.setState({ zone: 'local' });
}
afterEach(() => {
  vi.unstubAllEnvs();
  useTimeZone.setState({ zone: 'utc' });
});

const between = (from, to) => ({ from: Date.parse(from), to: Date.parse(to) });
const YEAR = between('2026-01-01', '2027-01-01');

test('times are in UTC until local time is chosen, wherever the device is', () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  expect(formatTime(Date.parse('2026-03-01T17:08:00.416Z'))).toBe('2026-03-01 17:08:00 UTC');
  expect(withZone('Time')).toBe('Time (UTC)');
});

test.each([
  ['Europe/Paris', '2026-03-01T23:30Z', '2026-03-02 00:30:00 UTC+1'],
  ['Europe/Paris', '2026-07-01T10:00:00.416Z', '2026-07-01 12:00:00.416 UTC+2'],
  ['America/St_Johns', '2026-01-01T00:00Z', '2025-12-31 20:30:00 UTC-3:30'],
  ['Europe/London', '2026-01-01T00:00Z', '2026-01-01 00:00:00 UTC'],
])('in %s, %s reads %s', (zone, time, text) => {
  liveIn(zone);
  expect(formatTime(Date.parse(time), 'exact')).toBe(text);
  expect(withZone('Time')).toBe(`Time (${zone})`);
});

test('the name of a compared run follows the zone', () => {
  liveIn('Asia/Tokyo');
  expect(withRunTimesInZone('m (2026-03-01 17:08:00 UTC) against m (before)')).toBe(
    'm (2026-03-02 02:08:00 UTC+9) against m (before)',
  );
});

test('a rule says when it ends in the chosen zone', () => {
  liveIn('Asia/Tokyo');
  const rule = { name: 'High', when: 'ci > 45%', validUntil: '2030-01-31T20:00' };
  expect(ruleInWords(rule)).toContain('Ends at 2030-02-01 05:00:00 UTC+9.');
});

test('under a heading, only the hour that comes twice names its offset', () => {
  liveIn('Europe/Paris');
  const times = [
    '2026-10-24T23:30Z',
    '2026-10-25T00:30Z',
    '2026-10-25T01:30Z',
    '2026-10-25T02:30Z',
  ];
  expect(times.map((time) => formatLabelledTime(Date.parse(time)).slice(11))).toEqual([
    '01:30:00',
    '02:30:00 UTC+2',
    '02:30:00 UTC+1',
    '03:30:00',
  ]);
});

test.each([
  ['Europe/Paris', '2026-03-01T21:30Z', '2026-03-02T00:30Z', '23:00, 2 Mar, 01:00'],
  ['Asia/Kathmandu', '2026-03-01T17:00Z', '2026-03-01T20:00Z', '23:00, 2 Mar, 01:00'],
  ['Europe/Paris', '2026-03-28T23:30Z', '2026-03-29T02:30Z', '01:00, 03:00, 04:00'],
  ['Europe/Paris', '2026-10-24T23:30Z', '2026-10-25T02:30Z', '02:00, 02:00, 03:00'],
  ['Europe/Paris', '2026-10-24T21:30Z', '2026-10-25T05:15Z', '25 Oct, 02:00, 04:00, 06:00'],
  ['Europe/Paris', '2026-03-28T22:30Z', '2026-03-29T05:30Z', '29 Mar, 04:00, 06:00'],
  ['America/Havana', '2026-03-08T03:30Z', '2026-03-08T06:30Z', '23:00, 8 Mar, 02:00'],
  ['Pacific/Auckland', '2025-11-20T00:00Z', '2026-01-31T12:00Z', 'Dec 2025, Jan 2026, Feb 2026'],
])('in %s, %s to %s is marked %s', (zone, from, to, labels) => {
  liveIn(zone);
  const ticks = ticksFor('time', between(from, to), zone === 'Pacific/Auckland' ? 3 : 4);
  expect(ticks.map(({ label }) => label).join(', ')).toBe(labels);
});

test('days are marked at local midnight on both sides of a clock change', () => {
  liveIn('Europe/Paris');
  expect(ticksFor('time', between('2026-03-27T12:00Z', '2026-03-30T12:00Z'), 4)).toEqual([
    { x: Date.parse('2026-03-27T23:00Z'), label: '28 Mar' },
    { x: Date.parse('2026-03-28T23:00Z'), label: '29 Mar' },
    { x: Date.parse('2026-03-29T22:00Z'), label: '30 Mar' },
  ]);
});

test.each([
  ['2026-03-29', '2026-03-29', '2026-03-28T23:00Z', '2026-03-29T21:59:59.999Z'],
  ['2026-03-01 9:05', '2026-03-01T10:00:00.4', '2026-03-01T08:05Z', '2026-03-01T09:00:00.400Z'],
  ['2026-03-01T10:00Z', '2026-03-01 10:00 -05:00', '2026-03-01T10:00Z', '2026-03-01T15:00Z'],
  ['2026-10-25 02:30', '2026-10-25 02:30 UTC+1', '2026-10-25T00:30Z', '2026-10-25T01:30Z'],
  ['', ' ', '2026-01-01', '2027-01-01'],
])('in Paris, "%s" to "%s" is %s to %s', (from, to, start, end) => {
  liveIn('Europe/Paris');
  expect(readRange('time', { from, to }, YEAR, YEAR)).toEqual({ range: between(start, end) });
});

test.each([
  ['2026', /Enter a date/],
  ['2026-03', /Enter a date/],
  ['2026-03-1', /Enter a date/],
  ['2026-03-01 1', /Enter a date/],
  ['2026-03-01 14:3', /Enter a date/],
  ['2026-03-01 02:30 pm', /Enter a date/],
  ['2026-03-01 14:30 CET', /Enter a date/],
  ['2026-03-01-05', /Enter a date/],
  ['01/03/2026', /Enter a date/],
  ['2026-02-30', /no such date/],
  ['2026-13-01', /no such date/],
  ['2026-03-01 25:00', /no such time/],
  ['2026-03-29 02:30', /clocks in Europe\/Paris skipped/],
  ['2028-01-01', /holds no episodes. The data runs from 2026-01-01 01:00:00 UTC\+1 to 2027/],
])('in Paris, From "%s" is refused', (from, reason) => {
  liveIn('Europe/Paris');
  expect(readRange('time', { from }, YEAR, YEAR)).toEqual({
    error: expect.stringMatching(reason),
    blamed: ['from'],
  });
});

test.each([
  [
    { to: '5,000' },
    { range: { from: 40, to: 100 }, note: expect.stringMatching(/ends at episode 100/) },
  ],
  [
    { from: '0' },
    { range: { from: 1, to: 60 }, note: expect.stringMatching(/starts at episode 1\./) },
  ],
  [{ from: '60' }, { range: { from: 60, to: 60 } }],
  [{ from: '61' }, { error: 'The start must not come after the end.' }],
  [{ from: '101', to: '200' }, { error: expect.stringMatching(/episode 1 to episode 100/) }],
  [{ to: '4,5' }, { error: 'Enter an episode number.' }],
])('%j typed over episodes 40 to 60 of 100', (typed, reading) => {
  const result = readRange('episode', typed, { from: 40, to: 60 }, { from: 1, to: 100 });
  expect(result).toMatchObject(reading);
});

test.each(['UTC', 'Europe/Paris', 'Australia/Lord_Howe', 'America/Havana'])(
  'in %s, a time reads back as written, is clipped, and leaves the other end alone',
  (zone) => {
    liveIn(zone);
    const nearChange = fc
      .tuple(
        fc.constantFrom('2026-10-25T01:00Z', '2026-04-04T15:00Z', '2026-11-01T05:00Z'),
        fc.integer({ min: -8e6, max: 8e6 }),
      )
      .map(([change, distance]) => Date.parse(change) + distance);
    const range = between('2026-02-01T10:00:00.416Z', '2026-03-01');
    const later = fc.integer({ min: range.from, max: Date.parse('2028-01-01') });
    fc.assert(
      fc.property(fc.oneof(nearChange, later), (time) => {
        expect(readRange('time', { to: writeEnd('time', time) }, range, YEAR)).toMatchObject({
          range: { from: range.from, to: Math.min(time, YEAR.to) },
        });
      }),
      { seed: 14 },
    );
  },
);
