import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTypedNumber } from '../../src/core/typed-number';

test.each([
  ...[
    '29,000',
    '29 000',
    '29\u202f000',
    "29'000",
    '29_000',
    '29k',
    '29 K',
    '2.9e4',
    ' +29000 ',
  ].map((text) => [text, 29_000]),
  ['0,5', 0.5],
  ['0,125', 0.125],
  ['.5', 0.5],
  ['52.', 52],
  ['1.125', 1.125],
  ['1,1k', 1100],
  ['2M', 2e6],
  ['1.234,5', 1234.5],
  ['1.000.000', 1e6],
  ['−3', -3],
])('%j is %d', (text, value) => expect(readTypedNumber(text)).toBe(value));

test.each(
  '|-|.|29,|29,0|29,00|29.000|29 0|1,000,00|1,2,3|30m|30kk|1e|0x10|4%5|1e999|Infinity'.split('|'),
)('%j is refused', (text) => expect(readTypedNumber(text)).toBeUndefined());

test('a number reads back as the app prints it', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.integer(), (any, whole) => {
      expect(readTypedNumber(String(any))).toBe(any + 0);
      expect(readTypedNumber(whole.toLocaleString('en-US'))).toBe(whole);
    }),
  );
});
