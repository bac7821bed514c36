import { expect, test } from 'vitest';
import { wallClockIn } from '../../../src/core/formats/cells/zones';

test.each([
  ['Europe/Paris', '2026-03-29T01:59:59', '2026-03-29T00:59:59'],
  ['Europe/Paris', '2026-03-29T02:30:00', '2026-03-29T01:30:00'],
  ['Europe/Paris', '2026-03-29T03:00:00', '2026-03-29T01:00:00'],
  ['Europe/Paris', '2026-10-25T02:59:59', '2026-10-25T00:59:59'],
  ['Europe/Paris', '2026-10-25T03:00:00', '2026-10-25T02:00:00'],
  ['America/Sao_Paulo', '2018-02-17T23:30:00', '2018-02-18T01:30:00'],
  ['America/Sao_Paulo', '2018-02-18T00:00:00', '2018-02-18T03:00:00'],
  ['Australia/Lord_Howe', '2026-10-04T02:30:00', '2026-10-03T15:30:00'],
  [' europe/paris ', '2026-07-01T12:00:00', '2026-07-01T10:00:00'],
  ['JST', '2026-07-01T12:00:00', '2026-07-01T03:00:00'],
  ['GMT-5', '2026-07-01T12:00:00', '2026-07-01T17:00:00'],
])('in %s, %s is %s in UTC', (zone, wall, utc) => {
  expect(wallClockIn(zone)(Date.parse(`${wall}Z`))).toBe(Date.parse(`${utc}Z`));
});

test('refuses a zone that does not exist', () => {
  expect(() => wallClockIn('Europe/Atlantis')).toThrow('is not a time zone');
});
