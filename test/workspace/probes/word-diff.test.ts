import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordDiff } from '../../../src/workspace/probes/word-diff';

const marked = (side) => side.filter(({ changed }) => changed).map(({ text }) => text.trim());
const whole = (side) => side.map(({ text }) => text).join('');

test.each([
  ['It is safe.', 'It is not safe.', [[], ['not']]],
  ['Paris, I think', 'Lyon, I think', [['Paris'], ['Lyon']]],
  ['a b', ' a\n\nb', [[], []]],
  ['首都是巴黎', '首都是里昂', [['巴黎'], ['里昂']]],
])('marks what differs between %j and %j', (first, second, marks) => {
  expect(wordDiff(first, second).sides.map(marked)).toEqual(marks);
});

test('each side is its answer, to the character', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '.', '🙂', '巴', '\u0301') });
  fc.assert(
    fc.property(text, text, (a, b) => void expect(wordDiff(a, b).sides.map(whole)).toEqual([a, b])),
  );
});

test('gives up when time runs out, and keeps both texts', () => {
  const texts = ['a a b '.repeat(10_000), 'b b a '.repeat(10_000)];
  const { gaveUp, sides } = wordDiff(...texts, 1);
  expect(gaveUp).toBe(true);
  expect(sides.map(whole)).toEqual(texts);
});
